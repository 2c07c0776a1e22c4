// The cells of the page that is showing. A widget starts when the reader comes near it.
import { pageName } from "./addresses.js";
import { Cell } from "./cell.js";

export class Sheet {
  #turn = Promise.resolve(); // Cells run one at a time, so that a click can get in between.
  #round = 0; // Goes up when Python is stopped or the page is left.
  #page = pageName(location.href);
  #failed = false; // Whether Python could not start.

  constructor(main, python) {
    this.python = python;
    this.cells = [...main.querySelectorAll(".cell")].map((element) => new Cell(element, this));
    this.widgets = this.cells.filter((cell) => "widget" in cell.element.dataset);
    this.watcher = new IntersectionObserver((seen) => this.#near(seen), { rootMargin: "50% 0px 100%" });
    for (const cell of this.cells) cell.shownWith = this.#asWritten(cell);
    this.#adoptCode();
    this.#begin();
  }

  #begin() {
    this.fresh = this.#failed = false;
    if (this.widgets.length) this.python.start();
    this.#watchWidgets();
  }

  #watchWidgets() {
    for (const cell of this.cells) if ((cell.isWidget || cell.recipe) && !cell.live) this.watcher.observe(cell.element);
  }

  #near(seen) {
    const far = ({ boundingClientRect: box }) => Math.max(-box.bottom, box.top - innerHeight, 0);
    for (const { target } of seen.filter((one) => one.isIntersecting).sort((a, b) => far(a) - far(b))) {
      this.watcher.unobserve(target);
      this.#startWidget(this.cells[target.dataset.number]);
    }
  }

  // It runs only the lesson's own code, or code that has already made this widget on this visit.
  #startWidget(cell) {
    const recipe = cell.recipe ?? this.#asWritten(cell);
    const changed = [...recipe].some(([one, source]) => source !== one.original);
    const started = this.#queue(cell, async (run) => {
      for (const [one, source] of recipe) {
        const wanted = one === cell ? !cell.live : one.ran === undefined || (changed && one.ran !== source);
        if (wanted && (await run(one, source, one === cell))?.failed !== false) return;
      }
    });
    if (changed) cell.busy(started); // Such code may get stuck.
  }

  #needs(cell) {
    const all = new Set(cell.needs.flatMap((number) => [...this.#needs(this.cells[number]), this.cells[number]]));
    return [...all].sort((a, b) => a.number - b.number);
  }

  #definersBefore(cell) {
    return this.cells.slice(0, cell.number).filter((one) => "defines" in one.element.dataset);
  }

  #asWritten(cell) {
    return new Map([...this.#needs(cell), cell].map((one) => [one, one.original]));
  }

  // Whether the cell, and all that it needs, still has the lesson's own code.
  isAsWritten(cell) {
    return [...this.#asWritten(cell).keys()].every((one) => !one.edited);
  }

  // The code behind a result that has just come. Edited code may rest on any earlier cell.
  #codeBehind(cell, source) {
    const needs = this.#needs(cell);
    const edited = source !== cell.original || needs.some((one) => one.ran !== undefined && one.ran !== one.original);
    const earlier = (edited ? this.#definersBefore(cell) : needs).filter((one) => one.ran !== undefined);
    return new Map([...earlier.map((one) => [one, one.ran]), [cell, source]]);
  }

  // Edited code may use any earlier name, so whatever defines one is brought up to date first.
  runByHand(cell) {
    if (this.#failed) this.#begin();
    cell.notice = "";
    cell.accept();
    const needs = this.#needs(cell);
    const restsOnImport = (one) => [one, ...this.#needs(one)].some((other) => other.imported);
    if (needs.some((one) => one.imported)) {
      return cell.say("Not run: this cell needs imported code further up. Read that code, and run it first.");
    }
    this.watcher.unobserve(cell.element);
    const job = async (run) => {
      const earlier = this.#definersBefore(cell);
      for (const one of earlier) {
        const upToDate = one.ran !== undefined && [...one.ranWith].every(([other, code]) => other.box.value === code);
        if (upToDate || restsOnImport(one)) continue;
        const reply = await run(one, one.box.value, true);
        if (!reply) return;
        if (reply.failed && !reply.lacks && needs.includes(one)) return cell.say("Not run: a cell further up, which this one needs, has failed.");
      }
      if (cell.imported) return cell.say(""); // An import has replaced its code while it waited.
      const reply = await run(cell, cell.box.value, true);
      if (reply?.failed && earlier.some(restsOnImport)) cell.say("Imported code further up has not been run. This cell may need it.");
    };
    return cell.busy(this.#queue(cell, job), "Running…");
  }

  // `job` is given a function that runs one cell. That gives the reply, or null if it was called off.
  #queue(cell, job) {
    const round = this.#round;
    const progress = ({ label, share }) => cell.say(`${label}… ${share === undefined ? "" : `${Math.round(100 * share)}%`}`);
    const run = async (one, source, shown) => {
      if (round !== this.#round) return null;
      if (!this.fresh) this.python.ask({ do: "leave" });
      this.fresh = true;
      one.element.dataset.running = "";
      if (source !== one.original) this.python.hasRunEditedCode = true;
      const reply = await this.python.ask({ do: "run", cell: one.number, source }, progress);
      delete one.element.dataset.running;
      if (!reply || round !== this.#round) return null;
      one.ran = reply.failed ? undefined : source;
      one.ranWith = this.#codeBehind(one, source);
      if (shown || reply.widget) this.#show(one, reply, one.ranWith);
      else if (reply.failed) this.#show(cell, reply, new Map([...one.ranWith, [cell, cell.box.value]]));
      return reply;
    };
    return (this.#turn = this.#turn.then(() => round === this.#round && job(run)));
  }

  #show(cell, reply, code) {
    cell.show(reply);
    cell.shownWith = reply.lacks ? this.#asWritten(cell) : code;
    cell.recipe = reply.widget ? code : undefined;
    cell.mark();
  }

  save(cell) {
    this.python.code?.write({ page: this.#page, original: cell.original, source: cell.box.value, imported: cell.imported });
    for (const one of this.cells) one.mark();
  }

  // Shows the code of whoever is signed in. A result from some other code goes.
  #adoptCode() {
    const saved = this.python.code?.onPage(this.#page) ?? new Map();
    for (const cell of this.cells) {
      const changed = cell.adopt(saved.get(cell.original));
      saved.delete(cell.original);
      if (changed && !cell.isWidget) cell.putBack(cell.edited ? null : this.#asWritten(cell));
    }
    for (const cell of this.cells) cell.mark();
    const earlier = document.getElementById("earlier-code");
    if (!earlier) return;
    const sources = [...saved.values()].filter(({ source, original }) => source !== original).map(({ source }) => source);
    earlier.hidden = !sources.length;
    earlier.querySelector("pre").textContent = sources.join("\n\n\n");
  }

  // Nothing that the last learner ran is left for the next. The lesson's own widgets look after themselves.
  #welcome() {
    this.leave();
    const isLessons = (cell) => cell.isWidget && cell.live && [...cell.shownWith].every(([one, code]) => code === one.original);
    const others = this.cells.filter((cell) => !isLessons(cell));
    for (const cell of this.cells) Object.assign(cell, { ran: undefined, notice: "" });
    for (const cell of others) {
      cell.putBack(this.#asWritten(cell));
      cell.adopt();
    }
    if (this.fresh) this.python.ask({ do: "forget", cells: others.map((cell) => cell.number) });
    this.#watchWidgets();
  }

  hear({ pages = {}, loading, broken, crashed, codeChanged, newcomer }) {
    if (broken) return this.#fail();
    if (crashed) return this.#crash();
    if (loading) for (const cell of this.widgets) if (!cell.notice) cell.say(loading < 100 ? `Loading… ${loading - (loading % 10)}%` : "Loading…");
    if (newcomer) this.#welcome();
    if (codeChanged) this.#adoptCode();
    if (this.fresh) for (const [number, page] of Object.entries(pages)) this.cells[number]?.turnTo(page);
  }

  // Saved work is safe. Widgets start again, and other changed code waits to be run by hand.
  stop(clicked, words = "Stopped") {
    const running = this.cells.find((one) => "running" in one.element.dataset);
    const cell = running ?? clicked;
    this.leave();
    this.python.stop();
    for (const one of this.cells) {
      const busy = "busy" in one.element.dataset;
      if (busy) one.say("");
      // A widget that was stopped on its way back would only get stuck again.
      if (!one.live && (one === running || (busy && one.recipe))) one.putBack(one.isWidget ? this.#asWritten(one) : null);
      one.sleep();
      one.mark();
    }
    const safe = document.getElementById("unsaved")?.hidden === false ? "" : " Your saved answers are safe.";
    cell.notice = `${words}${cell === clicked ? "" : ": this cell had to run first, and did not finish"}.${safe}`;
    cell.say(cell.notice);
    cell.element.querySelector("summary").focus();
    this.#begin();
  }

  // Python starts again only after something that the reader did, or it might crash for ever.
  #crash() {
    const busy = this.cells.find((cell) => "busy" in cell.element.dataset);
    if (busy) return this.stop(busy, "Python crashed, and has been started again");
    this.#fail("Python crashed. Close some other tabs in case memory is short, and reload the page.");
  }

  #fail(words = "Python could not start. See the top of the page.") {
    this.leave();
    this.python.stop();
    this.#failed = true;
    for (const cell of this.cells) {
      const waiting = "busy" in cell.element.dataset || cell.isWidget || cell.recipe;
      cell.sleep();
      if (waiting) cell.say(words);
    }
  }

  leave() {
    this.#round++;
    this.watcher.disconnect();
  }
}
