// Python's thread. It does one order at a time, and replies only once the work is saved.
import * as keeping from "./keeping.js";
import where from "./where.js";

const HOME = "/home/progress";
const FILES = ["progress.sqlite", "seat.json"];
const tabs = new BroadcastChannel(keeping.NAME);
let python, kernel, current;
let kept = { files: {} }; // What this tab last loaded or saved.

const address = (path) => new URL(path, import.meta.url).href;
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

async function unpacked(path) {
  const { body } = await fetch(address(path));
  const bytes = new Uint8Array(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.entries(sizes).map(([name, size]) => [name, bytes.subarray(at, (at += size))]);
}

async function start() {
  const packs = Promise.all([`${where.python}libraries.pack`, "course.pack"].map(unpacked));
  const { loadPyodide } = await import(address(`${where.python}pyodide.mjs`));
  python = await loadPyodide({ env: { BADUGI_HOME: HOME } });
  python.FS.mkdirTree(HOME);
  // Importing makes many objects and no garbage, so the collector is told to wait longer.
  const packages = python.runPython("import gc, site; gc.set_threshold(50_000); site.getsitepackages()[0]");
  for (const [name, content] of (await packs).flat()) {
    python.FS.mkdirTree(`${packages}/${name}`.replace(/[^/]*$/, ""));
    python.FS.writeFile(`${packages}/${name}`, content);
  }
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
      Object.assign(reply.pages, JSON.parse(kernel.do('{"do": "look"}')).pages);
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
  const reply = JSON.parse(kernel.do(JSON.stringify(order), files ?? []));
  await save(reply).catch(() => (reply.saved = false));
  postMessage({ id, ...reply });
}

const broken = (error) => postMessage({ broken: String(error) });
let queue = start();
const add = (order) => (queue = queue.then(() => obey(order)).catch(broken));
onmessage = ({ data }) => add(data);
tabs.onmessage = () => add({ do: "look" });
