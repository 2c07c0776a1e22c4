// Moves between pages without starting Python again, and looks after the frame around them.
import { Python } from "./python.js";
import { Sheet } from "./sheet.js";

const STUCK = 2000; // Milliseconds. Python that is busy for longer is stopped when its page is left.
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const home = new URL("..", import.meta.url).href;
const python = new Python();
let sheet = new Sheet(byId("main"), python);
let showing = location.pathname;
let visits = 0;
let started = false;

python.addEventListener("news", ({ detail }) => {
  if (detail.broken) return sheet.fail(detail.broken);
  started = true;
  sheet.hear(detail);
});
python.arrive(sheet);

async function visit(address, scroll) {
  const number = ++visits;
  // JupyterHub accepts its cookie on a request like a link's, and not on a script's usual one.
  const html = await fetch(address, { mode: "no-cors" }).then((found) => (found.ok && !found.redirected ? found.text() : ""), () => "");
  if (number !== visits) return;
  const next = new DOMParser().parseFromString(html, "text/html");
  const same = (mark) => next.documentElement.dataset[mark] === root.dataset[mark];
  if (!same("app") || !same("who")) return location.assign(address); // Rebuilt, or someone else's.
  if (scroll === undefined) {
    history.replaceState(scrollY, "");
    history.pushState(null, "", address);
  }
  sheet.leave();
  if (started && python.busyFor > STUCK) python.stop();
  byId("page").replaceWith(next.getElementById("page"));
  document.title = next.title;
  showing = location.pathname;
  openMenu(false);
  sheet = new Sheet(byId("main"), python);
  byId("main").focus({ preventScroll: true });
  const anchor = byId(decodeURIComponent(location.hash.slice(1)));
  if (anchor && !scroll) anchor.scrollIntoView();
  else scrollTo(0, scroll ?? 0);
}

// The reader's own changes go into the notebook.
async function downloadNotebook(link) {
  const notebook = await (await fetch(link.href, { mode: "no-cors" })).json();
  notebook.cells.filter((cell) => cell.cell_type === "code").forEach((cell, number) => {
    const { box, original } = sheet.cells[number];
    if (box.value !== original) Object.assign(cell, { source: box.value, outputs: [], execution_count: null });
  });
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)]));
  Object.assign(document.createElement("a"), { href, download: link.download }).click();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || /^(data|blob):/.test(link.href) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.id === "notebook") downloadNotebook(link);
  else if (link.pathname === showing && link.hash) return openMenu(false);
  else if (new URL(".", link.href).href === home && link.pathname.endsWith(".html") && !link.target) visit(link.href);
  else return;
  event.preventDefault();
});
addEventListener("popstate", ({ state }) => location.pathname !== showing && visit(location.href, state ?? 0));

function openMenu(open) {
  byId("menu").ariaExpanded = open;
  root.classList.toggle("menu-open", open);
  if (open) byId("contents").querySelector("[aria-current], a").focus();
}
byId("menu").onclick = () => openMenu(byId("menu").ariaExpanded !== "true");
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || byId("menu").ariaExpanded !== "true") return;
  openMenu(false);
  byId("menu").focus();
});

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
byId("theme").ariaPressed = isDark();
byId("theme").onclick = () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  byId("theme").ariaPressed = isDark();
  try {
    localStorage.setItem("badugi-lessons theme", root.dataset.theme);
  } catch {} // It then lasts for this visit.
};
