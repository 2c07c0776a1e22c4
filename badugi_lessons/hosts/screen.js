// Shows markup made in Python, and reports what the reader does with it.

const FOCUSABLE = "button:not(:disabled), input, select, textarea, a[href], summary, [tabindex]";
const LARGEST_UPLOAD = 8 * 2 ** 20; // Jupyter drops a message above 10 MB.
const CHROME = 170; // Pixels of a window's height that JupyterLab's bars take.
const SMALLEST_TYPE = 14; // Pixels.

// A node is made anew when this changes, which also starts its motion.
const identity = ({ nodeName, dataset }) => `${nodeName} ${dataset?.act} ${dataset?.value} ${dataset?.motion}`;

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
  // An echo of what was sent must not wipe out what has been typed since.
  const changedByPython = isField && current.defaultValue !== node.defaultValue && current.sent !== value;
  for (const name of current.getAttributeNames()) {
    if (!node.hasAttribute(name) && name !== "open") current.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (current.getAttribute(name) !== value) current.setAttribute(name, value);
  }
  morph(current, node, typing);
  const kept = node.type === "range" || typing || !(changedByPython || node.options);
  const inUse = current === document.activeElement && kept;
  if (isField && !inUse) Object.assign(current, { value, sent: undefined });
}

function render({ model, el }) {
  el.classList.add("bl-host");
  el.innerHTML = `<div></div><div class="bl-busy" hidden><span></span><progress></progress></div>
    <div class="bl-speech" aria-live="polite"></div>`;
  const [page, busy, speech] = el.children;
  // A click on plain text leaves the focus here too, and not on the notebook's cell.
  page.tabIndex = -1;
  page.dataset.lmSuppressShortcuts = "true";
  const largest = model.largestUpload ?? LARGEST_UPLOAD;
  let turn, spoken, pause;
  let waiting = false; // A slider sends one value at a time, and then only its latest.
  let latest = null;
  let edited = 0; // When a box or menu last changed. The page says when Python has heard of it.
  let wanted = null; // A download that waits for that, since its file is about to change.

  const send = (control, more = {}, buffers = []) => {
    const { act, value } = control.dataset;
    control.sent = control.value;
    model.send({ act, value: value ?? control.value, seen: turn, ...more }, undefined, buffers);
  };

  const unheard = () => model.get("page").heard < edited;
  const refuse = (problem) => model.send({ problem });

  function sendText(control) {
    pause = void clearTimeout(pause);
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
    morph(page, fresh.content, unheard());
    fit();
    if (focused && (!focused.isConnected || focused.disabled)) {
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

  page.addEventListener("input", ({ target }) => {
    if (target.type === "textarea") pause ??= setTimeout(() => sendText(target), 1000); // To be saved.
    if (target.type !== "range") return;
    if (waiting) latest = target;
    else send(target);
    waiting = true;
  });

  page.addEventListener("change", async ({ target }) => {
    if (target.type === "range") return;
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
      send(target);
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
    const typing = target.matches("input:not([type=range], [type=file]), textarea");
    if (!(typing || event.ctrlKey || event.metaKey || event.altKey)) pressByKey(event);
    if (key !== "Escape") event.stopPropagation();
  });

  // A clicker's keys never reach a menu, which would jump by a page of its options.
  function pressByKey(event) {
    const clicker = page.querySelector("[data-fit]") && /^(Page|ArrowLeft|ArrowRight)/.test(event.key);
    if (!clicker && event.target.matches("select")) return;
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const keyed = page.querySelector(`[data-keys~="${CSS.escape(key)}"]`);
    if (keyed || clicker) event.preventDefault();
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
  const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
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
    model.off("change:page", draw);
    model.off("msg:custom", hear);
  };
}

export default { render };
