// The cells of the page that is showing. A widget starts when the reader comes near it.
import { Cell } from "./cell.js";

export class Sheet {
  #turn = Promise.resolve(); // Cells run one at a time, so that a click can get in between.
  #round = 0; // Goes up when Python is stopped or the page is left.

  constructor(main, python) {
    this.python = python;
    this.cells = [...main.querySelectorAll(".cell")].map((element) => new Cell(element, this));
    this.widgets = this.cells.filter((cell) => "widget" in cell.element.dataset);
    this.watcher = new IntersectionObserver((seen) => this.#near(seen), { rootMargin: "50% 0px 100%" });
    this.#begin();
  }

  #begin() {
    this.fresh = false;
    if (this.widgets.length) this.python.start();
    for (const cell of this.widgets) this.watcher.observe(cell.element);
  }

  #near(seen) {
    const far = ({ boundingClientRect: box }) => Math.max(-box.bottom, box.top - innerHeight, 0);
    for (const { target } of seen.filter((one) => one.isIntersecting).sort((a, b) => far(a) - far(b))) {
      this.watcher.unobserve(target);
      const cell = this.cells[target.dataset.number];
      this.#queue(cell, async (run) => {
        for (const needed of [...this.#needs(cell), cell]) {
          if (needed.ran === undefined && !(await run(needed, needed.original, needed === cell))) return;
        }
      });
    }
  }

  #needs(cell) {
    const all = new Set(cell.needs.flatMap((number) => [...this.#needs(this.cells[number]), this.cells[number]]));
    return [...all].sort((a, b) => a.number - b.number);
  }

  // Edited code may use any earlier name, so whatever defines one is brought up to date first.
  runByHand(cell) {
    const earlier = this.cells.slice(0, cell.number).filter((one) => "defines" in one.element.dataset);
    this.watcher.unobserve(cell.element);
    const job = async (run) => {
      for (const one of earlier) if (one.ran !== one.box.value) await run(one, one.box.value, true);
      await run(cell, cell.box.value, true);
    };
    return cell.busy(this.#queue(cell, job), "Running…");
  }

  // `job` is given a function that runs one cell, and says whether that went well.
  #queue(cell, job) {
    const round = this.#round;
    const progress = ({ label, share }) => cell.say(`${label}… ${share === undefined ? "" : `${Math.round(100 * share)}%`}`);
    const run = async (one, source, shown) => {
      if (round !== this.#round) return false;
      if (!this.fresh) this.python.ask({ do: "leave" });
      this.fresh = true;
      one.element.dataset.running = "";
      const reply = await this.python.ask({ do: "run", cell: one.number, source }, progress);
      delete one.element.dataset.running;
      if (!reply || round !== this.#round) return false;
      one.ran = reply.failed ? undefined : source;
      if (shown || reply.widget) one.show(reply);
      else if (reply.failed) cell.show(reply);
      return !reply.failed;
    };
    return (this.#turn = this.#turn.then(() => job(run)));
  }

  hear({ pages = {} }) {
    if (this.fresh) for (const [number, page] of Object.entries(pages)) this.cells[number]?.turnTo(page);
  }

  // Saved work is safe. Widgets start again, and changed code waits to be run by hand.
  stop(clicked) {
    const cell = this.cells.find((one) => "running" in one.element.dataset) ?? clicked;
    this.leave();
    this.python.stop();
    for (const one of this.cells) {
      if ("busy" in one.element.dataset) one.say("");
      one.sleep();
    }
    cell.say(`Stopped${cell === clicked ? "" : ": this cell had to run first, and did not finish"}. Your saved answers are safe.`);
    cell.element.querySelector("summary").focus();
    this.#begin();
  }

  fail(why) {
    this.leave();
    this.python.stop();
    for (const cell of this.cells) {
      const waiting = "busy" in cell.element.dataset || this.widgets.includes(cell);
      cell.sleep();
      if (waiting) cell.say("Python could not run. Check your connection, and reload the page.");
    }
    console.error(why);
  }

  leave() {
    this.#round++;
    this.watcher.disconnect();
  }
}
