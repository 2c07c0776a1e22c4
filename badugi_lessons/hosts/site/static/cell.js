// One code cell: its editor, its state line, and its output, which may be a live widget.
import screen from "./screen.js";

const SLOW = 800; // Milliseconds of waiting after which a cell offers to stop.
const INDENT = "    ";

export class Cell {
  ran; // The code that this Python last ran for it without a fault.
  ranWith; // The code of this cell, and of those that it rests on, when this Python last ran it.
  shownWith; // The same, for the output that is showing. It is null if there is none.
  recipe; // The same, for a widget that is to come back when Python starts again.
  imported = false; // Whether its code came from a file, and has yet to be run by hand.
  notice = ""; // What its state line says when it has nothing else to say.
  #importedCode;
  #page;
  #handlers = {};
  #jobs = 0;
  #slow;

  constructor(element, sheet) {
    const part = (selector) => element.querySelector(selector);
    Object.assign(this, { element, sheet, box: part("textarea"), output: part(".output") });
    Object.assign(this, { status: part("[role=status]"), stop: part(".stop"), lacks: part(".lacks"), reset: part(".reset") });
    this.number = Number(element.dataset.number);
    this.needs = element.dataset.needs.split(" ").filter(Boolean).map(Number);
    this.original = this.box.defaultValue;
    this.stored = this.output.innerHTML;
    this.stale = part(".stale");
    this.isWidget = "widget" in element.dataset;

    part(".run").onclick = () => sheet.runByHand(this);
    this.stop.onclick = () => sheet.stop(this);
    this.reset.onclick = () => {
      this.box.select();
      this.box.focus();
      document.execCommand("insertText", false, this.original); // So that Ctrl+Z brings them back.
      sheet.runByHand(this);
    };
    this.box.oninput = () => {
      this.imported = this.edited && (this.imported || this.box.value === this.#importedCode);
      this.#edited();
      sheet.save(this);
    };
    this.box.onchange = () => sheet.python.ask({ do: "look" }); // It takes the edit along.
    this.box.onkeydown = (event) => this.#typed(event);
  }

  get edited() {
    return this.box.value !== this.original;
  }

  get live() {
    return "live" in this.element.dataset;
  }

  #edited() {
    this.reset.hidden = !this.edited;
    this.box.rows = Math.min(this.box.value.split("\n").length, 40);
  }

  // Shows a learner's saved code, or else the lesson's own. Says whether the code changed.
  adopt({ source = this.original, imported = false } = {}) {
    const code = source.replace(/\r\n?/g, "\n"); // As the box will hold it.
    const changed = code !== this.box.value;
    if (changed) this.box.value = code;
    this.imported = imported && this.edited;
    if (this.imported) this.#importedCode = code;
    if (changed && this.edited) this.element.querySelector("details").open = true;
    this.#edited();
    return changed;
  }

  // Running imported code by hand makes it the learner's own.
  accept() {
    if (!this.imported) return;
    this.imported = false;
    this.#importedCode = undefined;
    this.sheet.save(this);
  }

  // Says so if the output is not from the code that the page shows.
  mark() {
    const changed = [...(this.shownWith ?? [])].filter(([cell, code]) => cell.box.value !== code).map(([cell]) => cell);
    const words = [];
    if (this.imported) words.push("This code came from an imported file. It runs only when you choose Run, so read it first.");
    if (changed.includes(this)) words.push("The result below is out of date: it is not from this code. Choose Run to update it.");
    else if (changed.length) words.push("The result below is out of date: code further up has changed. Run this cell to update it.");
    else if (!this.shownWith && !this.imported) words.push("Run this cell to see its result.");
    this.stale.textContent = words.join(" ");
    this.stale.hidden = !words.length;
    this.element.toggleAttribute("data-stale", changed.length > 0);
  }

  // Shows the output that the notebook stores, or none at all.
  putBack(shownWith) {
    Object.assign(this, { shownWith, recipe: undefined });
    this.#handlers = {};
    this.lacks.hidden = true;
    this.output.innerHTML = shownWith ? this.stored : "";
    this.output.inert = this.isWidget;
    delete this.element.dataset.live;
    this.say(this.isWidget ? "Loading…" : "");
  }

  #typed(event) {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const line = this.box.value.slice(0, this.box.selectionStart).split("\n").at(-1);
    const leaving = this.escaped;
    this.escaped = key === "Escape";
    if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) this.sheet.runByHand(this);
    else if (key === "Enter") document.execCommand("insertText", false, `\n${line.match(/^ */)[0]}${line.endsWith(":") ? INDENT : ""}`);
    else if (key === "Tab" && !shiftKey && !leaving && !line.trim() && this.box.selectionStart) document.execCommand("insertText", false, INDENT);
    else return;
    event.preventDefault();
  }

  say(words) {
    this.status.textContent = words;
  }

  // Waits for a job, and offers to stop it if it is slow.
  async busy(job, words) {
    if (words) this.say(words);
    if (!this.#jobs++) this.#slow = setTimeout(() => (this.stop.hidden = false), SLOW);
    this.element.dataset.busy = "";
    const result = await job;
    if (!--this.#jobs) {
      clearTimeout(this.#slow);
      this.stop.hidden = true;
      delete this.element.dataset.busy;
    }
    return result;
  }

  show({ html, widget, lacks, pages }) {
    this.lacks.hidden = !lacks;
    this.lacks.textContent = !lacks ? "" : `This cell needs ${lacks}, which Python in a browser lacks, so it cannot be run again here. Its stored result is below. To run it, download this page as a notebook.`;
    this.output.innerHTML = lacks ? this.stored : html;
    this.output.inert = false;
    this.element.toggleAttribute("data-live", Boolean(widget));
    this.#handlers = {};
    this.say(this.notice);
    if (!widget) return;
    this.#page = pages[this.number];
    screen.render({ model: this, el: this.output.appendChild(document.createElement("div")) });
  }

  // Python has been stopped, so a widget is only a picture until it is run again.
  sleep() {
    this.ran = this.ranWith = undefined;
    if (!this.live) return;
    delete this.element.dataset.live;
    this.output.inert = true;
    this.say("Loading…");
  }

  // The rest is the model that screen.js expects.
  followsLinks = true;
  largestUpload = Number(document.documentElement.dataset.largest) || undefined;
  get chrome() {
    return this.element.querySelector(".bl-stage") ? 0 : 90;
  }
  get = () => this.#page;
  on = (event, handler) => (this.#handlers[event] = handler);

  turnTo(page) {
    this.#page = page;
    this.#handlers["change:page"]?.();
  }

  async send(message, _, files) {
    const hear = (news) => this.#handlers["msg:custom"]?.(news);
    const order = { do: "handle", cell: this.number, message, files };
    if (this.notice) this.say((this.notice = ""));
    await this.busy(this.sheet.python.ask(order, hear));
    hear({});
  }
}
