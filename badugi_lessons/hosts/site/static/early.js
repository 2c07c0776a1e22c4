// Runs before the page is drawn, so that Python starts at once and a dark page never flashes white.
if ("python" in document.currentScript.dataset) {
  window.firstWorker = new Worker(new URL("worker.js", document.currentScript.src), { type: "module" });
  firstWorker.onerror = () => (window.firstWorker = undefined); // The page then tries for itself.
}
try {
  document.documentElement.dataset.theme = localStorage.getItem("badugi-lessons theme") ?? "";
} catch {} // Storage may be forbidden. The page then follows the system.
