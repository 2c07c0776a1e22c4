// Shows markup made in Python, and reports what the reader does with it.

const FOCUSABLE = "button:not(:disabled), input, select, textarea, a[href], summary, [tabindex]";
const LARGEST_UPLOAD = 8 * 2 ** 20; // Jupyter drops a message above 10 MB.
const CHROME = 170; // Pixels of a window's height that JupyterLab's bars take.
const SMALLEST_TYPE = 14; // Pixels.
const TEXT_BOX = "input:not([type=range], [type=file]), textarea";
const TYPING_PAUSE = 1000; // Milliseconds without a key, after which long text is sent to be saved.
const LONGEST_UNSAVED = 10000; // Milliseconds after which it is sent even with no pause.

// A node is made anew when this changes, which also starts its motion.
const identity = ({ nodeName, dataset, attributes }) =>
  `${nodeName} ${dataset?.act} ${dataset?.value} ${dataset?.key} ${dataset?.motion} ${attributes?.tabindex?.value}`;

// Change only what differs, so that focus, typing and a dragged slider survive a redraw.
function morph(old, fresh, typing) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, index) => {
    const current = old.childNodes[index];
    if (!current) old.append(node);
    else if (identity(current) !== identity(node)) current.replaceWith(node);
    else if (node.nodeType !== Node.ELEMENT_NODE) current.nodeValue = node.nodeValue;
    else update(current, node, typing);
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function update(current, node, typing) {
  const isField = node.matches("input:not([type=file]), select, textarea");
  const value = node.value;
  const keepsText = current.matches(TEXT_BOX) && mustKeepText(current, value, typing);
  for (const name of current.getAttributeNames()) {
    if (!node.hasAttribute(name) && name !== "open") current.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (current.getAttribute(name) !== value) current.setAttribute(name, value);
  }
  morph(current, node, typing);
  const inUse = current === document.activeElement && (node.type === "range" || (typing && node.options));
  if (isField && !inUse && !keepsText) Object.assign(current, { value, sent: undefined, typedIn: false });
}

// A box is not rewritten under the cursor, nor while what it sent is still on its way to Python.
function mustKeepText(box, newText, unheard) {
  if (box !== document.activeElement) return unheard && box.sent !== undefined;
  const isSubmitted = box.dataset.submit && box.sent === box.value && !unheard;
  if (isSubmitted && newText === "") return false; // Enter has used the text, so the box is emptied.
  return box.typedIn || document.hasFocus();
}

// A box is made anew if something appears before it. Its text and cursor then move to the new one.
function carryOverTyping(old, page, selection) {
  const box = [...page.querySelectorAll(TEXT_BOX)].find((node) => identity(node) === identity(old));
  if (!box) return false;
  const keepsText = old.typedIn && !(old.dataset.submit && old.sent === old.value && box.value === "");
  if (keepsText) Object.assign(box, { value: old.value, sent: old.sent, typedIn: true });
  box.focus({ preventScroll: true });
  if (selection[0] !== null) box.setSelectionRange(...selection);
  return true;
}

// The folding sections by their headings, less any number, since a count in one may change.
function sectionsIn(root) {
  const sections = new Map();
  for (const section of root.querySelectorAll("details")) {
    let name = section.firstElementChild.textContent.replace(/[\d,]+/g, "");
    while (sections.has(name)) name += " again";
    sections.set(name, section);
  }
  return sections;
}

const openSectionsIn = (root) => new Map([...sectionsIn(root)].map(([name, section]) => [name, section.open]));

function render({ model, el }) {
  el.classList.add("bl-host");
  el.innerHTML = `<div></div><div class="bl-busy" hidden><span></span><progress></progress></div>
    <div class="bl-speech" aria-live="polite"></div>`;
  const [page, busy, speech] = el.children;
  // A click on plain text leaves the focus here too, and not on the notebook's cell.
  page.tabIndex = -1;
  page.dataset.lmSuppressShortcuts = "true";
  const largest = model.largestUpload ?? LARGEST_UPLOAD;
  let turn, spoken, pause, timer;
  let unsavedSince; // When the first key was pressed that Python has not been sent.
  let openedByPython = new Map();
  let redrawing = false; // A box that a redraw removes reports a change, which is not the reader's.
  let waiting = false; // A slider sends one value at a time, and then only its latest.
  let latest = null;
  let edited = 0; // When a box or menu last changed. The page says when Python has heard of it.
  let wanted = null; // A download that waits for that, since its file is about to change.

  const send = (control, more = {}, buffers = []) => {
    const { act, value, key } = control.dataset;
    control.sent = control.value;
    model.send({ act, value: value ?? (key ? `${key} ${control.value}` : control.value), seen: turn, has_timer: true, ...more }, undefined, buffers);
  };

  const unheard = () => model.get("page").heard < edited;
  const refuse = (problem) => model.send({ problem });

  function sendText(control) {
    pause = unsavedSince = void clearTimeout(pause);
    const tooLarge = new Blob([control.value]).size > largest;
    if (tooLarge) refuse(`The text is over ${largest >> 20} MB.`);
    else if (control.isConnected && control.sent !== control.value) send(control, { edited: (edited = Date.now()) });
  }

  function draw() {
    const focused = page.contains(document.activeElement) ? document.activeElement : null;
    const told = page.querySelector(".bl-problem")?.textContent;
    const fresh = document.createElement("template");
    ({ html: fresh.innerHTML, turn } = model.get("page"));
    // Without this, typing "d d" on a button would delete the notebook's cell.
    for (const node of fresh.content.querySelectorAll(FOCUSABLE)) {
      node.dataset.lmSuppressShortcuts = "true";
    }
    const selection = [focused?.selectionStart ?? null, focused?.selectionEnd];
    const wasOpen = openSectionsIn(page);
    const wasOpenedByPython = openedByPython;
    openedByPython = openSectionsIn(fresh.content);
    redrawing = true;
    morph(page, fresh.content, unheard());
    redrawing = false;
    for (const [name, section] of sectionsIn(page)) {
      const newlyOpened = openedByPython.get(name) && !wasOpenedByPython.get(name);
      if (wasOpen.has(name)) section.open = wasOpen.get(name) || newlyOpened;
    }
    fit();
    const moved = focused && !focused.isConnected && focused.matches(TEXT_BOX) && carryOverTyping(focused, page, selection);
    if (focused && !moved && (!focused.isConnected || focused.disabled)) {
      const controls = [...page.querySelectorAll(FOCUSABLE)];
      const next =
        page.querySelector("[data-focus]") ??
        controls.find((node) => node.dataset.act && identity(node) === identity(focused)) ??
        controls.find((node) => "primary" in node.dataset) ??
        controls[0];
      next?.focus({ preventScroll: true });
      next?.scrollIntoView({ block: "nearest" });
    }
    if (wanted && !unheard()) {
      const links = [...page.querySelectorAll("a[download]")];
      if (!model.get("page").problem) links.find((link) => link.textContent === wanted)?.click();
      wanted = null;
    }
    const problem = page.querySelector(".bl-problem");
    if (focused && problem?.textContent !== told) problem?.scrollIntoView({ block: "nearest" });
    const news = [...page.querySelectorAll("[data-announce]")].map(inWords);
    if (spoken) speech.textContent = news.filter((line) => !spoken.includes(line)).join(" ");
    spoken = news;
    startTimer();
  }

  function startTimer() {
    clearTimeout(timer);
    const control = page.querySelector("[data-after]");
    if (control && !model.get("page").problem) timer = setTimeout(() => el.isConnected && send(control), control.dataset.after);
  }

  function inWords(node) {
    const copy = node.cloneNode(true);
    for (const card of copy.querySelectorAll("[role=img]")) card.replaceWith(` ${card.ariaLabel} `);
    for (const block of copy.querySelectorAll("div")) block.append(" ");
    return copy.textContent;
  }

  async function openLink(link) {
    const [path, anchor] = link.getAttribute("href").split("#");
    const lab = model.widget_manager?.rendermime;
    if (!lab?.linkHandler || !lab.resolver) return window.open(link.href, "_blank");
    const proxy = el.appendChild(document.createElement("span"));
    const target = decodeURIComponent(await lab.resolver.resolveUrl(path));
    lab.linkHandler.handleLink(proxy, target, anchor ? `#${anchor}` : "");
    proxy.click();
    proxy.remove();
  }

  page.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link && !link.download) {
      if (model.followsLinks) return;
      event.preventDefault();
      return openLink(link);
    }
    if (link && "fresh" in link.dataset && event.detail < 2 && !wanted) {
      model.send({ edited: (edited = Date.now()) });
    }
    if (link && (unheard() || event.detail > 1)) {
      if (unheard()) wanted = link.textContent;
      return event.preventDefault();
    }
    if (event.detail < 2 && event.target.closest("[data-fullscreen]")) {
      return document.fullscreenElement ? document.exitFullscreen() : el.requestFullscreen();
    }
    const button = event.target.closest("button[data-act]");
    if (!button) return;
    const repeats = "repeat" in button.dataset;
    if (event.detail > 1 && !repeats) return; // The second half of a double click.
    send(button, repeats || button.hasAttribute("aria-pressed") ? {} : { once: true });
  });

  function sendAtNextPause(box) {
    unsavedSince ??= Date.now();
    clearTimeout(pause);
    const delay = Math.min(TYPING_PAUSE, unsavedSince + LONGEST_UNSAVED - Date.now());
    const current = () => [...page.querySelectorAll("textarea")].find((node) => identity(node) === identity(box));
    pause = setTimeout(() => sendText(current() ?? box), delay);
  }

  // Once the cursor has left a box, it shows the text as Python has it.
  page.addEventListener("focusout", ({ target }) => {
    if (redrawing || !target.matches(TEXT_BOX) || target === document.activeElement) return;
    if (target.typedIn && target.sent !== target.value) sendText(target);
    else if (!unheard()) Object.assign(target, { value: target.defaultValue, sent: undefined, typedIn: false });
  });

  page.addEventListener("input", ({ target }) => {
    if (target.matches(TEXT_BOX)) target.typedIn = true;
    if (target.type === "textarea") sendAtNextPause(target);
    if (target.type !== "range") return;
    if (waiting) latest = target;
    else send(target);
    waiting = true;
  });

  page.addEventListener("change", async ({ target }) => {
    if (redrawing || target.type === "range") return;
    if (target.type !== "file") return sendText(target);
    const problems = []; // Told last, so that a good file of the batch cannot hide them.
    for (const file of [...target.files]) {
      try {
        if (file.size <= largest) send(target, { value: file.name }, [await file.arrayBuffer()]);
        else problems.push(`${file.name} is over ${largest >> 20} MB.`);
      } catch {
        problems.push(`${file.name} could not be read. Copy it to this computer, and choose it again.`);
      }
    }
    if (problems.length) refuse(problems.join(" "));
    target.value = "";
  });

  page.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Enter" && event.repeat && !("repeat" in target.dataset)) event.preventDefault();
    else if (key === "Enter" && target.dataset.submit) {
      send(target, { edited: (edited = Date.now()) });
      model.send({ act: target.dataset.submit, value: "", seen: turn, once: true });
    }
    const grid = target.closest("[data-grid]");
    const across = Number(grid?.dataset.grid);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[key];
    if (grid && step) {
      const cells = [...grid.querySelectorAll("button")];
      cells[cells.indexOf(target) + step]?.focus();
      event.preventDefault();
    }
    const typing = target.matches(TEXT_BOX);
    if (!(typing || event.ctrlKey || event.metaKey || event.altKey)) pressByKey(event);
    if (key !== "Escape") event.stopPropagation();
  });

  // A clicker's keys never reach a menu, which would jump by a page of its options. Nor does a
  // letter, in a widget that has letter keys: F at the table would choose "fixed limit".
  function pressByKey(event) {
    const clicker = page.querySelector("[data-fit]") && /^(Page|ArrowLeft|ArrowRight)/.test(event.key);
    const inMenu = event.target.matches("select");
    const letterKey = /^\w$/.test(event.key) && page.querySelector("[aria-keyshortcuts]");
    if (inMenu && !clicker && !letterKey) return;
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const keyed = page.querySelector(`[data-keys~="${CSS.escape(key)}"]`);
    if (keyed || clicker || inMenu) event.preventDefault();
    if (keyed && !event.repeat) keyed.click();
  }

  // Tabbing to a table's buttons brings the whole table into view, and not those alone.
  page.addEventListener("keyup", ({ target, key }) => {
    if (key !== "Tab" || !target.closest(".bl-moves")) return;
    page.querySelector(".bl-felt")?.scrollIntoView({ block: "nearest" });
  });

  // A slide takes the largest type at which the whole widget is in view.
  function fit() {
    const slide = page.querySelector("[data-fit]");
    if (!slide || !el.offsetWidth) return;
    const room = innerHeight - (document.fullscreenElement === el ? 0 : (model.chrome ?? CHROME));
    let size = Math.min(el.offsetWidth / 26, innerHeight / 15);
    do slide.style.fontSize = `${Math.max(size, SMALLEST_TYPE)}px`;
    while (page.offsetHeight > room && (size *= 0.96) > SMALLEST_TYPE);
  }
  const sizes = new ResizeObserver(() => (requestAnimationFrame(fit), startTimer()));
  sizes.observe(el);

  function hear({ label, share }) {
    busy.hidden = label === undefined;
    if (label !== undefined) {
      busy.firstChild.textContent = busy.lastChild.ariaLabel = label;
      if (share === undefined) busy.lastChild.removeAttribute("value");
      else busy.lastChild.value = share;
      return;
    }
    if (latest) send(latest);
    waiting = latest !== null;
    latest = null;
  }

  model.on("change:page", draw);
  model.on("msg:custom", hear);
  draw();
  return () => {
    sizes.disconnect();
    clearTimeout(timer);
    model.off("change:page", draw);
    model.off("msg:custom", hear);
  };
}

export default { render };
