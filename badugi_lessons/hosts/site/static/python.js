// The page's end of the worker. One Python serves every page that the reader moves through.
import { canKeep } from "./keeping.js";

const byId = (id) => document.getElementById(id);

async function keepOffline() {
  if (keepOffline.begun || !navigator.serviceWorker) return;
  keepOffline.begun = true;
  try {
    await navigator.serviceWorker.register(new URL("../offline.js", import.meta.url), { updateViaCache: "none" });
    await navigator.serviceWorker.ready;
    byId("offline").textContent = "The whole course now works offline.";
  } catch {} // It works online all the same.
}

export class Python extends EventTarget {
  #worker;
  #waiting = new Map();
  #asked = 0;

  // On the reader's first page.
  arrive(sheet) {
    canKeep().then((can) => (byId("unsaved").hidden = can));
    if (!sheet.widgets.length) keepOffline();
  }

  start() {
    if (this.#worker) return;
    this.#worker = window.firstWorker ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    window.firstWorker = undefined;
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#hear({ broken: "The worker did not start." });
  }

  // How long the oldest unanswered order has waited, in milliseconds.
  get busyFor() {
    const [oldest] = this.#waiting.values();
    return oldest ? performance.now() - oldest.since : 0;
  }

  // Gives the reply, or null if Python is stopped first.
  ask(order, onProgress = () => {}) {
    this.start();
    const id = ++this.#asked;
    this.#worker.postMessage({ id, ...order });
    return new Promise((done) => this.#waiting.set(id, { done, onProgress, since: performance.now() }));
  }

  // A static host cannot send the headers that an interrupt needs, so the worker is ended.
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { done } of this.#waiting.values()) done(null);
    this.#waiting.clear();
  }

  #hear(news) {
    const waiter = this.#waiting.get(news.id);
    if ("label" in news) return waiter?.onProgress(news);
    this.#waiting.delete(news.id);
    if ("saved" in news) byId("unsaved").hidden = news.saved;
    if (news.widget) setTimeout(keepOffline, 1000); // So that the copy does not slow the first one down.
    this.dispatchEvent(new CustomEvent("news", { detail: news }));
    waiter?.done(news);
  }
}
