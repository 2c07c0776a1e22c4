// Has the service worker copy the site into the browser, and says whether that went well.
import { HOME } from "./addresses.js";

/**
 * Wait until a service worker is in charge, or has given up. Return whether it is in charge.
 * @param {ServiceWorker} worker
 */
async function takesOver(worker) {
  while (worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker.state === "activated";
}

/** Make the copy, or bring it up to date. Return whether this build of the site works offline. */
export async function makeOfflineCopy() {
  const registration = await navigator.serviceWorker.register(new URL("offline.js", HOME), {
    updateViaCache: "none",
  });
  // An earlier build's worker may be in charge. With no connection, the one that is here will do.
  if (!registration.installing) await registration.update().catch(() => {});
  const newest = registration.installing ?? registration.waiting ?? registration.active;
  if (!newest || !(await takesOver(newest))) return false;
  return Boolean(await caches.match(import.meta.url));
}
