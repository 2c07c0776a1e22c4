// One code cell: its editor, its state line, and its output, which may be a live widget.
import screen from "./screen.js";

const SLOW = 800; // Milliseconds of waiting after which a cell offers to stop.
const INDENT = "    ";

export class Cell {
  ran; // The code that this Python last ran for it without a fault.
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
    this.key = `badugi-lessons code ${location.pathname} ${this.original}`;
    try {
      this.box.value = localStorage.getItem(this.key) ?? this.original;
    } catch {} // The banner says that nothing is kept.
    this.#edited();
    if (this.box.value !== this.original) part("details").open = true;

    part(".run").onclick = () => sheet.runByHand(this);
    this.stop.onclick = () => sheet.stop(this);
    this.reset.onclick = () => {
      this.box.select();
      this.box.focus();
      document.execCommand("insertText", false, this.original); // So that Ctrl+Z brings them back.
      sheet.runByHand(this);
    };
    this.box.oninput = () => this.#edited(true);
    this.box.onkeydown = (event) => this.#typed(event);
  }

  #edited(save) {
    const code = this.box.value;
    this.reset.hidden = code === this.original;
    this.box.rows = Math.min(code.split("\n").length, 40);
    try {
      if (save) this.reset.hidden ? localStorage.removeItem(this.key) : localStorage.setItem(this.key, code);
    } catch {}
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
    this.lacks.textContent = `This cell needs ${lacks}, which Python in a browser lacks, so it cannot be run again here. Its stored result is below. To run it, download this page as a notebook.`;
    this.output.innerHTML = lacks ? this.stored : html;
    this.output.inert = false;
    this.element.toggleAttribute("data-live", Boolean(widget));
    this.#handlers = {};
    this.say("");
    if (!widget) return;
    this.#page = pages[this.number];
    screen.render({ model: this, el: this.output.appendChild(document.createElement("div")) });
  }

  // Python has been stopped, so a widget is only a picture until it is run again.
  sleep() {
    this.ran = undefined;
    if (!("live" in this.element.dataset)) return;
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
    await this.busy(this.sheet.python.ask(order, hear));
    hear({});
  }
}
