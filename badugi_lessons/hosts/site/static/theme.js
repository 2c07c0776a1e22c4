// Runs before the page is drawn, so that a dark page never flashes white.
try {
  document.documentElement.dataset.theme = localStorage.getItem("badugi-lessons theme") ?? "";
} catch {} // Storage may be forbidden. The page then follows the system.
