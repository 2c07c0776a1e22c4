// The service worker, which keeps a copy of every file. The build puts BUILD, FILES and HASHES above this.

const SITE = `badugi-lessons ${registration.scope} `;
const PATIENCE = 3000; // Milliseconds to wait for a page before the copy is used.
const isFixed = (path) => /(^|\/)(app|python|solution)-[0-9a-f]{10}\b/.test(path); // Named by content.

async function keep(cache, file) {
  const had = isFixed(file) && (await caches.match(file));
  const found = had || (await fetch(file, { cache: "no-cache", integrity: HASHES[file] }));
  if (!found.ok) throw new Error(`The host answered ${found.status} for ${file}.`);
  // A browser will not open a page from a response that was redirected, so only its content is kept.
  await cache.put(file, found.redirected ? new Response(found.body, found) : found);
}

addEventListener("install", (event) => {
  const all = (cache) => Promise.all(FILES.map((file) => keep(cache, file)));
  event.waitUntil(caches.open(SITE + BUILD).then(all).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(SITE) && name !== SITE + BUILD;
  const clear = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(clear).then(() => clients.claim()));
});

// A page comes from the network if it can, so that a rebuilt site is seen at once.
async function answer(request) {
  const path = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  const kept = (name) => caches.match(name, { cacheName: SITE + BUILD });
  const copy = (await kept(path)) ?? (await kept(`${path}.html`));
  if (!copy) return fetch(request);
  if (isFixed(path)) return copy;
  const fresh = fetch(request, { cache: "no-cache" }).then((found) => (found.status < 500 ? found : copy));
  return Promise.race([fresh.catch(() => copy), new Promise((done) => setTimeout(done, PATIENCE, copy))]);
}

addEventListener("fetch", (event) => {
  const { method, url, headers } = event.request;
  if (headers.has("X-Skip-Offline-Copy")) return;
  if (method === "GET" && url.startsWith(registration.scope)) event.respondWith(answer(event.request));
});
