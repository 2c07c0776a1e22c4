// Python's thread. It does one order at a time, and replies only once the work is saved.
import * as keeping from "./keeping.js";
import { address, loadPython } from "./load_python.js";
import where from "./where.js";

const HOME = "/home/progress";
const FILES = ["progress.sqlite", "seat.json", "tables.json"];
const RETRY = 3000; // Milliseconds before work that the browser refused is offered again.
const tabs = new BroadcastChannel(keeping.NAME);
let python, kernel, current, retry;
let kept = { files: {} }; // What this tab last loaded or saved.

const same = (a, b) => a?.length === b?.length && (!a || a.every((byte, at) => byte === b[at]));

// An import cannot wait for a promise, so this blocks, as a worker may.
function fetchNow(path) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  try {
    request.open("GET", address(path), false);
    request.send();
  } catch {} // It is told below.
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

async function start() {
  python = await loadPython(where, { BADUGI_HOME: HOME }, (loading) => postMessage({ loading }));
  python.FS.mkdirTree(HOME);
  const tell = (label, share) => postMessage({ id: current, label, share });
  kernel = python.pyimport("badugi_lessons.hosts.site.kernel").Kernel(JSON.stringify(where.lazy), fetchNow, tell);
}

function read() {
  const there = FILES.filter((name) => python.FS.analyzePath(`${HOME}/${name}`).exists);
  return Object.fromEntries(there.map((name) => [name, python.FS.readFile(`${HOME}/${name}`)]));
}

function take(theirs) {
  for (const [name, content] of Object.entries(theirs.files)) {
    if (!same(content, kept.files[name])) python.FS.writeFile(`${HOME}/${name}`, content);
  }
  kept = theirs;
}

// If another tab saved first, its file replaces ours. The store notices, and adds our entries again.
async function save(reply) {
  for (let files = read(); FILES.some((name) => !same(files[name], kept.files[name])); files = read()) {
    const next = { version: `${Date.now()} ${Math.random()}`, files };
    const theirs = await keeping.save(kept.version, next);
    if (theirs) {
      take(theirs);
      const { pages, ...rest } = JSON.parse(kernel.do('{"do": "look"}'));
      Object.assign(reply.pages, pages);
      Object.assign(reply, rest);
    } else {
      kept = next;
      reply.saved = true;
      tabs.postMessage("saved");
    }
  }
}

async function obey({ id, files, ...order }) {
  current = id;
  const theirs = await keeping.load(kept.version).catch(() => null);
  if (theirs) take(theirs);
  postMessage({ id, working: true });
  const reply = JSON.parse(kernel.do(JSON.stringify(order), files ?? []));
  postMessage({ id, working: false });
  await save(reply).catch(() => (reply.saved = false));
  clearTimeout(retry);
  if (reply.saved === false) retry = setTimeout(() => add({ do: "look" }), RETRY);
  postMessage({ id, ...reply });
}

const broken = (error) => postMessage({ broken: String(error) });
let queue = start();
const add = (order) => (queue = queue.then(() => obey(order)).catch(broken));
onmessage = ({ data }) => add(data);
tabs.onmessage = () => add({ do: "look" });
