// Keeps the progress files in IndexedDB. Every tab has a copy of its own, with a version number.

export const NAME = `badugi-lessons ${new URL("..", import.meta.url).pathname}`;

const asked = (request) =>
  new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: () => fail(request.error) }));

async function transaction(mode, job) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("home");
  const database = await asked(opening);
  try {
    const open = database.transaction("home", mode, { durability: "strict" });
    const ended = new Promise((done, fail) => Object.assign(open, { oncomplete: done, onabort: () => fail(open.error) }));
    return (await Promise.all([job(open.objectStore("home")), ended]))[0];
  } finally {
    database.close();
  }
}

// What is kept, unless it is still the version that this tab has.
async function newer(home, version) {
  const now = await asked(home.get("version"));
  return now === undefined || now === version ? null : { version: now, files: await asked(home.get("files")) };
}

export const load = (version) => transaction("readonly", (home) => newer(home, version));

// Writes the next version. If another tab has got there first, it gives that tab's instead.
export const save = (version, next) =>
  transaction("readwrite", async (home) => {
    const theirs = await newer(home, version);
    if (theirs) return theirs;
    home.put(next.version, "version");
    home.put(next.files, "files");
  });

export const canKeep = () => transaction("readwrite", (home) => asked(home.put(true, "tried"))).then(() => true, () => false);
