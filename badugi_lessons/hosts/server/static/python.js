// Takes the place of the site's worker: here Python is on the server, at the end of a websocket.

const SILENCE = 8000; // Milliseconds. The server says something every five seconds.
const [NOT_UNDERSTOOD, SIGNED_OUT, HUB_SIGN_IN_ENDED, ONE_TOO_MANY] = [4400, 4401, 4403, 4429];
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const inBase64 = (buffer) =>
  new Promise((done) => {
    const reader = new FileReader();
    reader.onload = () => done(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(new Blob([buffer]));
  });

export class Python extends EventTarget {
  #socket;
  #page;
  #pages = {}; // The latest of each widget on it.
  #waiting = new Map();
  #queue = Promise.resolve(); // Keeps orders in turn while a file is being read.
  #asked = 0;
  #heard = 0;
  #failures = 0;
  #unsure = false; // Whether a click went unanswered.

  arrive() {
    this.start();
    const check = () => this.#socket && Date.now() - this.#heard > SILENCE && this.#lose();
    setInterval(check, 1000);
    setInterval(countDown, 250);
    addEventListener("visibilitychange", check);
    addEventListener("focus", () => this.start());
    addEventListener("online", () => this.start());
    // A clicker works wherever the focus is.
    addEventListener("keydown", (event) => {
      const stage = document.querySelector(".bl-stage");
      if (!stage || event.target.closest(".bl-host")) return;
      if (!stage.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
    });
  }

  start() {
    if (this.#socket) return;
    const address = new URL("../wire", import.meta.url.replace(/^http/, "ws"));
    address.search = new URLSearchParams({ who: root.dataset.who, zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
    const socket = (this.#socket = new WebSocket(address));
    this.#heard = Date.now();
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lose(code);
    socket.onopen = () => {
      for (const { order } of this.#waiting.values()) socket.send(JSON.stringify(order));
      for (const cell of Object.keys(this.#pages)) this.ask({ do: "run", cell: Number(cell) });
    };
  }

  // Any work that is left behind on a page is worth stopping.
  get busyFor() {
    return this.#waiting.size ? Infinity : 0;
  }

  stop() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ id: 0, page: "", cell: 0, stop: true }));
  }

  // Gives the reply, or null if the connection is lost first.
  ask({ do: job, cell, message, files = [] }, onProgress = () => {}) {
    if (job === "leave") {
      this.#page = location.pathname.split("/").at(-1).replace(".html", "") || "index";
      this.#pages = {};
      return;
    }
    const order = { id: ++this.#asked, page: this.#page, cell, message };
    return new Promise((done) => {
      this.#queue = this.#queue.then(async () => {
        order.files = await Promise.all(files.map(inBase64));
        const open = this.#socket?.readyState === WebSocket.OPEN;
        if (!open && message) return (this.#unsure = true), done(null);
        this.#waiting.set(order.id, { order, done, onProgress });
        if (open) this.#socket.send(JSON.stringify(order));
      });
    });
  }

  #hear(news) {
    const waiter = this.#waiting.get(news.id);
    this.#heard = Date.now();
    if (this.#failures) this.#say(this.#unsure ? "Connected again. Your last click may not have counted, so check it." : "");
    if (waiter?.order.message && !this.#failures) this.#say("");
    this.#failures = 0;
    if ("label" in news) return waiter?.onProgress(news);
    if ("call" in news) {
      byId("call").hidden = !news.call;
      byId("call").firstChild.textContent = news.call;
      byId("call").lastChild.href = `${(byId("call").dataset.to = news.to)}.html`;
      document.body.classList.toggle("in-exam", news.exam);
    }
    if (news.pages && news.page === this.#page) {
      Object.assign(this.#pages, news.pages);
      this.dispatchEvent(new CustomEvent("news", { detail: news }));
    }
    this.#waiting.delete(news.id);
    waiter?.done({ html: "", widget: true, pages: this.#pages });
  }

  #say(words, lost = false) {
    Object.assign(byId("lost"), { textContent: words, hidden: !words });
    root.classList.toggle("lost", lost);
    if (!lost) this.#unsure = false;
  }

  #lose(code) {
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#failures++;
    if (code === SIGNED_OUT) return location.assign(location.pathname.replace(/(\/teach\/)\w+\/[^/]*$/, "$1").replace(/[^/]*$/, "index.html"));
    for (const [id, { order, done }] of this.#waiting) {
      if (!order.message) continue; // It is asked again.
      this.#unsure = this.#waiting.delete(id);
      done(null);
    }
    if (code === ONE_TOO_MANY) return this.#say("Too many tabs are open, so this one is paused. Close some.", true);
    if (code === HUB_SIGN_IN_ENDED) {
      this.#say("Your sign-in has ended. What you have answered is safe. ", true);
      return byId("lost").append(Object.assign(document.createElement("a"), { href: location.pathname, target: "_self", textContent: "Sign in again" }));
    }
    if (code === NOT_UNDERSTOOD) return this.#say("This page is out of date. Reload it.", true);
    this.#say("Connecting again… What you have answered is safe.", true);
    setTimeout(() => this.start(), Math.min(200 * 2 ** this.#failures, 3000) * (0.5 + Math.random()));
  }
}

// The server gives the seconds that are left, so this device's own clock may be wrong.
function countDown() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    if (clock.given !== clock.dataset.seconds) clock.ends = Date.now() + 1000 * (clock.given = clock.dataset.seconds);
    const left = Math.max(0, Math.round((clock.ends - Date.now()) / 1000));
    const hours = Math.floor(left / 3600);
    const minutes = Math.floor(left / 60) % 60;
    const words = `${hours ? `${hours} h ${minutes} min` : `${minutes}:${String(left % 60).padStart(2, "0")}`} left`;
    if (clock.textContent !== words) clock.textContent = words;
  }
}
