// Says which page an address stands for. A host may serve "x.html" as "x", and "index.html" as the folder.

/** The site's own folder. */
export const HOME = new URL("..", import.meta.url);

/**
 * Return the name of the page at an address, such as "01_rules". It is undefined for another folder.
 * @param {string} address
 */
export function pageName(address) {
  const { origin, pathname } = new URL(address, HOME);
  const nameStart = pathname.lastIndexOf("/") + 1;
  if (origin !== HOME.origin || pathname.slice(0, nameStart) !== HOME.pathname) return undefined;
  return pathname.slice(nameStart).replace(/\.html$/, "") || "index";
}
