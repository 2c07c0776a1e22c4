// The service worker, which keeps a copy of every file. The build puts BUILD and FILES above this.

const SITE = `badugi-lessons ${registration.scope} `;
const PATIENCE = 3000; // Milliseconds to wait for a page before the copy is used.
const isFixed = (path) => /(^|\/)(app|python|solution)-[0-9a-f]{10}\b/.test(path); // Named by content.

async function keep(cache, file) {
  const had = isFixed(file) && (await caches.match(file));
  await (had ? cache.put(file, had) : cache.add(new Request(file, { cache: "no-cache" })));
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
  const copy = await caches.match(path, { cacheName: SITE + BUILD });
  if (!copy) return fetch(request);
  if (isFixed(path)) return copy;
  const fresh = fetch(request, { cache: "no-cache" }).then((found) => (found.status < 500 ? found : copy));
  return Promise.race([fresh.catch(() => copy), new Promise((done) => setTimeout(done, PATIENCE, copy))]);
}

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(registration.scope)) event.respondWith(answer(event.request));
});
