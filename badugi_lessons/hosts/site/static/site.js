// Moves between pages without starting Python again, and looks after the frame around them.
import { pageName } from "./addresses.js";
import { Python } from "./python.js";
import { Sheet } from "./sheet.js";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const python = new Python();
let sheet = new Sheet(byId("main"), python);
let showing = pageName(location.href);
let visits = 0;

python.addEventListener("news", ({ detail }) => sheet.hear(detail));
python.arrive(sheet);

async function visit(address, scroll) {
  const number = ++visits;
  // JupyterHub accepts its cookie on a request like a link's, and not on a script's usual one.
  const isThePage = (found) => found.ok && pageName(found.url) === pageName(address);
  const html = await fetch(address, { mode: "no-cors", cache: "no-cache" }).then((found) => (isThePage(found) ? found.text() : "")).catch(() => "");
  if (number !== visits) return;
  const next = new DOMParser().parseFromString(html, "text/html");
  const same = (mark) => next.documentElement.dataset[mark] === root.dataset[mark];
  if (!same("app") || !same("who")) return scroll === undefined ? location.assign(address) : location.reload(); // Rebuilt, or someone else's.
  if (scroll === undefined) {
    history.replaceState(scrollY, "");
    history.pushState(null, "", address);
  }
  sheet.leave();
  python.abandon?.(); // A server is never stopped from here.
  byId("page").replaceWith(next.getElementById("page"));
  document.title = next.title;
  showing = pageName(location.href);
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
    if (box.value !== original) cell.source = box.value;
    if (!sheet.isAsWritten(sheet.cells[number])) Object.assign(cell, { outputs: [], execution_count: null });
  });
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)]));
  Object.assign(document.createElement("a"), { href, download: link.download }).click();
}

// Some static hosts take the ending off the links in a page.
const isPage = ({ pathname }) => pathname.endsWith(".html") || (!root.dataset.who && !/\.[^/]*$/.test(pathname));

// The page may be showing under its other address, and a link to this one would load it again.
function goToAnchor(link) {
  if (link.pathname !== location.pathname) history.replaceState(history.state, "", link.pathname + location.hash);
  openMenu(false);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || /^(data|blob):/.test(link.href) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.id === "notebook") downloadNotebook(link);
  else if (pageName(link.href) === showing && link.hash) return goToAnchor(link);
  else if (pageName(link.href) && isPage(link) && !link.target) visit(link.href);
  else return;
  event.preventDefault();
});
addEventListener("popstate", ({ state }) => pageName(location.href) !== showing && visit(location.href, state ?? 0));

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
