// Opens a lesson live, at its top, with its code folded. It needs no build: the end of this file
// is the little that JupyterLab asks of a prebuilt extension.
(() => {
  const { badugiLessons: lessons = {} } = JSON.parse(document.getElementById("jupyter-config-data").text);
  const styles = document.currentScript.src.replace(/js(\?.*)?$/, "css");
  const source = (cell) => cell.model.sharedModel.getSource().trim();
  const make = (name, className, textContent) => Object.assign(document.createElement(name), { className, textContent });
  const clearNotices = (panel) => panel.node.querySelectorAll(".bl-notice").forEach((notice) => notice.remove());
  const codeOf = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code" && source(cell));

  // Folding and running are no reason to ask the reader whether to save.
  async function quietly({ context: { model } }, job) {
    const text = () => JSON.stringify([...model.cells].map((cell) => cell.sharedModel.getSource()));
    const before = !model.dirty && text();
    await job();
    if (before === text()) model.dirty = false;
  }

  function fold(panel, cell, hidden) {
    const button = cell.node.querySelector(".jp-CellHeader").appendChild(make("button", "bl-code"));
    const label = () => {
      button.textContent = cell.inputHidden ? "Show code" : "Hide code";
      button.ariaExpanded = !cell.inputHidden;
    };
    button.onclick = () => quietly(panel, () => (cell.inputHidden = !cell.inputHidden)).then(label);
    button.dataset.lmSuppressShortcuts = "true";
    cell.model.metadataChanged.connect(label);
    cell.node.classList.add("bl-folding");
    cell.inputHidden = hidden;
    button.hidden = hidden && /^((from|import) .*\n?)+$/.test(source(cell));
    label();
  }

  // Only a cell that is the course's own, and rests on no other kind, is run unasked.
  async function run(panel, own, CodeCell) {
    const done = new Set();
    const left = [];
    clearNotices(panel);
    panel.addClass("bl-starting");
    for (const cell of codeOf(panel)) {
      const at = own.findIndex((one, n) => one.source === source(cell) && !done.has(n));
      if (at < 0 || !own[at].needs.every((n) => done.has(n))) {
        left.push(cell);
        continue;
      }
      // A copy of the stored output stands in meanwhile, so that the page holds still.
      const { node } = cell.outputArea;
      const copy = node.cloneNode(true);
      cell.node.style.minHeight = `${cell.node.offsetHeight}px`;
      node.after(copy);
      node.style.display = "none";
      const reply = await CodeCell.execute(cell, panel.sessionContext).catch(() => null);
      copy.remove();
      node.style.display = "";
      setTimeout(() => (cell.node.style.minHeight = ""), 1000);
      if (!reply) break; // The kernel has gone.
      done.add(at);
    }
    panel.removeClass("bl-starting");
    const runLeft = async () => {
      clearNotices(panel);
      panel.addClass("bl-starting");
      for (const cell of left) await CodeCell.execute(cell, panel.sessionContext).catch(() => null);
      panel.removeClass("bl-starting");
    };
    const tell = (cell, words, label) => {
      const notice = make("div", "bl-notice", words);
      notice.appendChild(make("button", "", label)).onclick = runLeft;
      return cell.node.querySelector(".jp-CellHeader").appendChild(notice);
    };
    if (left.length) tell(panel.content.widgets[0], "Some code on this page has been changed, so it has not been run. ", "Run it");
    for (const cell of left) {
      const notice = tell(cell, "This has not been run yet, and any result below is an old one. ", "Run the changed code");
      cell.model.stateChanged.connect((_, { name }) => name === "executionCount" && notice.remove());
    }
  }

  // On a phone the lesson gets the whole screen.
  const phone = matchMedia("(max-width: 760px)");
  function fit(shell) {
    if (phone.matches) shell.collapseLeft(), shell.collapseRight();
    for (const side of ["left", "right"]) {
      if (shell.isSideTabBarVisible(side) === phone.matches) shell.toggleSideTabBarVisibility(side);
    }
  }

  async function open(panel, shell, CodeCell) {
    await panel.context.ready;
    const [first] = panel.content.widgets;
    const title = first && source(first).split("\n")[0];
    if (codeOf(panel).some((cell) => source(cell).includes("classroom.unseal("))) panel.addClass("bl-exam");
    if (!Object.hasOwn(lessons, title)) return;
    const own = lessons[title];
    const { sessionContext: session } = panel;
    panel.addClass("bl-lesson");
    panel.addClass("bl-starting");
    fit(shell);
    await Promise.all([panel.revealed, ...panel.content.widgets.map((cell) => cell.ready)]);
    panel.context.model.dirty = false; // Nobody has seen it yet, so only its kernel has touched it.
    await quietly(panel, async () => {
      for (const cell of codeOf(panel)) {
        const ours = own.some((one) => one.source === source(cell));
        fold(panel, cell, ours && !cell.model.getMetadata("tags")?.includes("show-code"));
      }
      await session.ready;
      if (!session.session?.kernel) await session.startKernel();
      await run(panel, own, CodeCell);
    });
    let restarted = false;
    session.statusChanged.connect((_, status) => {
      restarted ||= status.endsWith("restarting");
      if (!restarted || status !== "idle") return;
      restarted = false;
      quietly(panel, () => run(panel, own, CodeCell));
    });
    const showLife = () => panel.toggleClass("bl-dead", session.session?.kernel?.connectionStatus !== "connected");
    session.connectionStatusChanged.connect(showLife);
    session.kernelChanged.connect((_, { newValue }) => {
      showLife();
      if (newValue) quietly(panel, () => run(panel, own, CodeCell));
    });
  }

  // Outside a box or a widget, a key reads the page as it does on any site, and edits nothing.
  function guard(event) {
    const { target, key, ctrlKey, metaKey, shiftKey } = event;
    const reading = !target.closest?.(".bl-host, .cm-editor, input, textarea") && target.closest?.(":is(.bl-lesson, .bl-exam) .jp-Notebook");
    const command = ((ctrlKey || metaKey) && !shiftKey) || (shiftKey && key === "Enter");
    if (reading && !command) event.stopPropagation();
    if (reading && key === "Tab") {
      // After a link or a scroll, Tab goes on from what is on the screen.
      const view = reading.getBoundingClientRect();
      const seen = (node) => ((box) => box.bottom > view.top && box.top < view.bottom)(node.getBoundingClientRect());
      if (!seen(target)) [...reading.querySelectorAll(".jp-Cell")].find(seen)?.focus({ preventScroll: true });
    }
  }

  const plugin = ({ INotebookTracker }, { CodeCell }) => ({
    id: "badugi-lessons:open",
    autoStart: true,
    requires: [INotebookTracker],
    activate({ shell, restored }, tracker) {
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: styles }));
      window.addEventListener("keydown", guard, true);
      phone.addEventListener("change", () => fit(shell));
      const opened = new WeakSet(); // A tab in the background waits until it is looked at.
      const look = () =>
        tracker.forEach((panel) => {
          if (panel.isVisible && !opened.has(panel)) opened.add(panel), open(panel, shell, CodeCell);
        });
      restored.then(() => (look(), shell.currentChanged.connect(look), shell.layoutModified.connect(look)));
    },
  });

  let shared;
  const load = async (name) => (await Object.values(shared[`@jupyterlab/${name}`])[0].get())();
  (window._JUPYTERLAB ??= {})["badugi-lessons"] = {
    init: (scope) => void (shared = scope),
    async get() {
      const made = plugin(await load("notebook"), await load("cells"));
      return () => ({ __esModule: true, default: made });
    },
  };
})();
