// The page's end of the worker. One Python serves every page that the reader moves through.

export class Python extends EventTarget {
  #worker;
  #waiting = new Map();
  #asked = 0;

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
    this.dispatchEvent(new CustomEvent("news", { detail: news }));
    waiter?.done(news);
  }
}
