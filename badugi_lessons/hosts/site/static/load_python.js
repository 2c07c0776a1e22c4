// Downloads and starts Pyodide, in the worker. It needs no particular file type from the host.

/**
 * Where Python's files are, relative to this script. The build writes this.
 * @typedef {object} Addresses
 * @property {string} python The folder of Pyodide's own scripts.
 * @property {string} wasm
 * @property {string} stdlib
 * @property {string[]} packs The libraries and the course.
 * @property {number} bytes The total size of the WebAssembly, the standard library and the packs.
 */

const NEWLINE = 10;

/** @param {string} path */
export const address = (path) => new URL(path, import.meta.url).href;

/**
 * Fetch a gzipped file, and return a response that holds its content.
 * @param {string} path
 * @param {(count: number) => void} onBytes
 */
async function download(path, onBytes) {
  const response = await fetch(address(path));
  if (!response.ok || !response.body) throw new Error(`The host answered ${response.status} for ${path}.`);
  const counter = new TransformStream(
    {
      transform(chunk, output) {
        onBytes(chunk.length);
        output.enqueue(chunk);
      },
    },
    {},
    { highWaterMark: Infinity }, // The download goes on while Pyodide is not yet ready to read it.
  );
  return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Return the name and the content of each file in a pack. `pack` in runtime.py makes one.
 * @param {Response} response
 */
async function unpack(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  let end = bytes.indexOf(NEWLINE) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([name, size]) => {
    end += size;
    return { name, content: bytes.subarray(end - size, end) };
  });
}

/**
 * Start Pyodide on files that are already on their way.
 *
 * Pyodide has no setting for where its WebAssembly comes from, so its request is answered here. It
 * also waits for ever if the WebAssembly fails, so that failure is caught on its way there.
 * @param {any[]} scripts Pyodide's loader, and its main script.
 * @param {Record<string, Promise<Response>>} responses By the address that Pyodide will ask for.
 * @param {object} options
 * @returns {Promise<any>}
 */
function startPyodide([loader, main], responses, options) {
  const realFetch = fetch;
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    globalThis.fetch = (request, settings) => responses[String(request)] ?? realFetch(request, settings);
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instantiating = instantiateStreaming(source, imports);
      instantiating.catch(reject);
      return instantiating;
    };
    loader.loadPyodide({ ...options, createPyodideModule: main.default }).then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = realFetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

/**
 * Return a running Pyodide, with the libraries and the course installed.
 * @param {Addresses} where
 * @param {Record<string, string>} env Python's environment variables.
 * @param {(percent: number) => void} onProgress It is given 100 once every file has arrived.
 */
export async function loadPython(where, env, onProgress) {
  let received = 0;
  let percent = 0;
  /** @param {number} count */
  function onBytes(count) {
    received += count;
    const reached = Math.floor((99 * received) / where.bytes);
    if (reached > percent) onProgress(reached);
    percent = reached;
  }

  const indexURL = address(where.python);
  const scripts = Promise.all(["pyodide.js", "pyodide-main.js"].map((name) => import(indexURL + name)));
  const wasm = download(where.wasm, onBytes).then(
    ({ body }) => new Response(body, { headers: { "Content-Type": "application/wasm" } }),
  );
  const stdlib = download(where.stdlib, onBytes).then((response) => response.blob());
  const packs = Promise.all(where.packs.map((path) => download(path, onBytes).then(unpack)));
  const responses = {
    [`${indexURL}pyodide.asm.wasm`]: wasm,
    [`${indexURL}python_stdlib.zip`]: stdlib.then((zip) => new Response(zip)),
  };
  const starting = scripts.then((modules) => startPyodide(modules, responses, { indexURL, env }));
  const arriving = Promise.all([scripts, wasm, stdlib, packs]).then(() => {
    if (received >= where.bytes) onProgress(100);
  });
  const [python] = await Promise.all([starting, arriving]);

  // Importing makes many objects and no garbage, so the collector is told to wait longer.
  const packages = python.runPython("import gc, site; gc.set_threshold(50_000); site.getsitepackages()[0]");
  for (const { name, content } of (await packs).flat()) {
    python.FS.mkdirTree(`${packages}/${name}`.replace(/[^/]*$/, ""));
    python.FS.writeFile(`${packages}/${name}`, content);
  }
  onProgress(100);
  return python;
}
