// The page's end of the worker. One Python serves every page that the reader moves through.
import { HOME } from "./addresses.js";
import { canKeep } from "./keeping.js";
import { makeOfflineCopy } from "./offline_copy.js";
import { SavedCode } from "./saved_code.js";

// Milliseconds. Python that is busy for longer with a page that was left is stopped.
const STUCK = 2000;
const SLOW = 10_000; // The course's own code always ends, and may only be loading a library.
const LOOK_AGAIN = 20_000; // Milliseconds. A review may come due while nobody clicks.
const byId = (id) => document.getElementById(id);
const announce = (name, detail) => dispatchEvent(new CustomEvent(`python-${name}`, { detail })); // To failure.js.

async function keepOffline() {
  if (keepOffline.begun) return;
  keepOffline.begun = true;
  try {
    const copied = await makeOfflineCopy();
    byId("offline").textContent = copied ? "The whole course now works offline." : "The course could not be copied into this browser, so it needs a connection.";
  } catch {} // It works online all the same.
}

// A browser may otherwise clear a site's storage to make room. Some ask the reader, so this waits for work.
function askToKeepStorage() {
  if (askToKeepStorage.done) return;
  askToKeepStorage.done = true;
  navigator.storage?.persist?.().catch(() => {});
}

export class Python extends EventTarget {
  code = new SavedCode();
  hasRunEditedCode = false;
  #worker;
  #waiting = new Map();
  #asked = 0;
  #started = false; // Whether this worker has ever replied.
  #stuck;
  #person; // Who was signed in at the last reply.
  #snoozed = false; // Whether they have put off the reminder to export.

  // On the reader's first page.
  arrive(sheet) {
    canKeep().then((can) => (byId("unsaved").hidden = can));
    if (!sheet.widgets.length) keepOffline();
    this.code.addEventListener("change", () => this.#tell({ codeChanged: true }));
    const look = () => this.#started && !this.#waiting.size && this.ask({ do: "look" });
    setInterval(() => document.hidden || look(), LOOK_AGAIN);
    addEventListener("visibilitychange", look); // It is also a last try at saving work that the browser refused.
    byId("later").onclick = () => (byId("reminder").hidden = this.#snoozed = true);
    addEventListener("click", ({ target, defaultPrevented }) => {
      if (!defaultPrevented && target.closest('a[download^="badugi-progress"]')) this.ask({ do: "exported" });
    });
  }

  start() {
    if (this.#worker) return;
    announce("loading", 0);
    try {
      this.#worker = window.firstWorker ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    } catch (error) {
      this.#worker = { postMessage() {}, terminate() {} };
      setTimeout(() => this.#hear({ broken: String(error) }));
    }
    window.firstWorker = undefined;
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#hear({ broken: "The worker did not start." });
    this.ask({ do: "look" });
  }

  // Gives the reply, or null if Python is stopped first.
  ask(order, onProgress = () => {}) {
    this.start();
    const sent = { id: ++this.#asked, edits: this.code.waiting, ...order };
    this.#worker.postMessage(sent);
    return new Promise((done) => this.#waiting.set(sent.id, { order: sent, done, onProgress }));
  }

  // A static host cannot send the headers that an interrupt needs, so the worker is ended.
  stop() {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    this.#started = this.hasRunEditedCode = false;
    clearTimeout(this.#stuck);
    for (const { done } of this.#waiting.values()) done(null);
    this.#waiting.clear();
  }

  // The page that gave the waiting orders has gone, and its Stop button with it.
  abandon() {
    for (const waiter of this.#waiting.values()) waiter.abandoned = true;
    this.#watch();
  }

  #watch() {
    clearTimeout(this.#stuck);
    const busy = [...this.#waiting.values()].find(({ abandoned, since }) => abandoned && since);
    const patience = this.hasRunEditedCode ? STUCK : SLOW;
    if (busy) this.#stuck = setTimeout(() => this.#startAfresh(), busy.since + patience - performance.now());
  }

  // The present page's orders have not begun, so they go to a new worker as they are.
  #startAfresh() {
    const wanted = [...this.#waiting].filter(([, { abandoned }]) => !abandoned);
    for (const [id] of wanted) this.#waiting.delete(id);
    this.stop();
    this.start();
    for (const [id, waiter] of wanted) {
      this.#waiting.set(id, waiter);
      this.#worker.postMessage(waiter.order);
    }
  }

  #tell(detail) {
    this.dispatchEvent(new CustomEvent("news", { detail }));
  }

  #hear(news) {
    const waiter = this.#waiting.get(news.id);
    if ("label" in news) return waiter?.onProgress(news);
    if ("broken" in news) return this.#broke(news.broken);
    if ("loading" in news) return announce("loading", news.loading), this.#tell(news);
    if ("working" in news) {
      if (waiter) waiter.since = news.working && performance.now();
      return this.#watch();
    }
    this.#waiting.delete(news.id);
    if (!this.#started) announce("started");
    this.#started = true;
    if (news.missed) announce("missed", new URL(news.missed, import.meta.url).href.slice(HOME.href.length));
    if ("saved" in news) byId("unsaved").hidden = news.saved;
    if (news.saved || news.work?.learner) askToKeepStorage();
    if (news.widget) setTimeout(keepOffline, 1000); // So that the copy does not slow the first one down.
    if (waiter && news.saved !== false && news.stored) this.code.confirm(waiter.order.edits);
    if (news.work) this.#follow(news.work);
    this.#tell(news);
    waiter?.done(news);
  }

  #broke(error) {
    console.error(error);
    if (!this.#started) announce("failed", error);
    this.#tell(this.#started ? { crashed: true } : { broken: true });
  }

  #follow(work) {
    const newcomer = this.#person !== undefined && this.#person !== work.person;
    this.#person = work.person;
    if (newcomer) this.#snoozed = false;
    byId("reminder").hidden = this.#snoozed || !work.exportDue;
    this.code.update(work);
    this.#tell({ codeChanged: true, newcomer });
  }
}
