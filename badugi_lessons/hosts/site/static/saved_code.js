// The page's side of the code that a learner has changed.
//
// Python saves it with the rest of their work. But Python may be starting, or stuck, so each edit
// first waits in localStorage, and goes along with every order until Python says that it is saved.
import { HOME, pageName } from "./addresses.js";

/**
 * One cell's code. `imported` is true from its import until the learner runs it.
 * @typedef {{page: string, original: string, source: string, imported: boolean}} EditedCell
 */
/**
 * `learner` is null if it is not yet known who is signed in. `shared` marks code with no owner.
 * @typedef {{id: string, cell: EditedCell, learner: string | null, shared?: boolean}} Edit
 */
/** @typedef {{learner: string | null, cells: EditedCell[]}} LearnersCode */

const EDIT_PREFIX = `badugi-lessons edit ${HOME.pathname} `;
const LAST_SEEN_KEY = `badugi-lessons last code ${HOME.pathname}`;
// The first release of the site kept code under this, then the page's path and the cell's own code.
const OWNERLESS_KEY = /^badugi-lessons code (\S+) (.*)$/s;

/**
 * Use localStorage, which may be forbidden or full. Return undefined if it is.
 * @template T
 * @param {(storage: Storage) => T} job
 */
function withStorage(job) {
  try {
    return job(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} key */
const readJson = (key) => withStorage((storage) => JSON.parse(storage.getItem(key) ?? "null"));
const storedKeys = () => withStorage((storage) => Object.keys(storage)) ?? [];
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Write a value to localStorage, and return whether that could be done.
 * @param {string} key
 * @param {unknown} value
 */
function writeJson(key, value) {
  const written = withStorage((storage) => {
    storage.setItem(key, JSON.stringify(value));
    return true;
  });
  return written ?? false;
}

/**
 * Return a number by which edits of one cell sort into the order in which they were made.
 * @param {Edit} edit
 */
function order({ shared, learner }) {
  if (shared) return 0;
  return learner === null ? 1 : 2;
}

/** The code of whoever is signed in. It sends the event "change" when another tab edits some. */
export class SavedCode extends EventTarget {
  /** @type {LearnersCode} What Python last said. It is remembered, so that a page need not wait. */
  #saved = readJson(LAST_SEEN_KEY) ?? { learner: null, cells: [] };
  /** @type {Map<string, Edit>} The waiting edits that localStorage would not take. */
  #inMemory = new Map();

  constructor() {
    super();
    this.#takeOwnerlessCode();
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(EDIT_PREFIX) && newValue) this.dispatchEvent(new Event("change"));
    });
  }

  /**
   * The edits that Python has yet to save.
   * @returns {Edit[]}
   */
  get waiting() {
    const keys = storedKeys().filter((key) => key.startsWith(EDIT_PREFIX) && !this.#inMemory.has(key));
    const edits = [...keys.map(readJson).filter((edit) => edit?.cell), ...this.#inMemory.values()];
    return edits.sort((a, b) => order(a) - order(b));
  }

  /**
   * Return the learner's version of each cell of a page, by the cell's original code.
   * @param {string} page
   */
  onPage(page) {
    const theirs = this.waiting.filter(({ learner }) => learner === null || learner === this.#saved.learner);
    const cells = [...this.#saved.cells, ...theirs.map((edit) => edit.cell)];
    return new Map(cells.filter((cell) => cell.page === page).map((cell) => [cell.original, cell]));
  }

  /** @param {EditedCell} cell */
  write(cell) {
    const { learner } = this.#saved;
    const key = EDIT_PREFIX + JSON.stringify([learner, cell.page, cell.original]);
    this.#hold(key, { id: newId(), cell, learner });
  }

  /**
   * Take Python's word for who is signed in, and for what their code is.
   * @param {LearnersCode} saved
   */
  update({ learner, cells }) {
    this.#saved = { learner, cells };
    writeJson(LAST_SEEN_KEY, this.#saved);
  }

  /**
   * Stop sending edits that Python has saved.
   * @param {Edit[]} edits
   */
  confirm(edits) {
    const ids = new Set(edits.map((edit) => edit.id));
    for (const key of storedKeys().filter((key) => key.startsWith(EDIT_PREFIX))) {
      if (ids.has(readJson(key)?.id)) withStorage((storage) => storage.removeItem(key));
    }
    for (const [key, edit] of this.#inMemory) {
      if (ids.has(edit.id)) this.#inMemory.delete(key);
    }
  }

  /**
   * Keep an edit until it is saved. Return whether it will outlast this tab.
   * @param {string} key
   * @param {Edit} edit
   */
  #hold(key, edit) {
    this.#inMemory.delete(key);
    if (writeJson(key, edit)) return true;
    this.#inMemory.set(key, edit);
    return false;
  }

  #takeOwnerlessCode() {
    for (const key of storedKeys()) {
      const [, path, original] = key.match(OWNERLESS_KEY) ?? [];
      const page = path && pageName(path);
      if (!page) continue;
      const cell = { page, original, source: localStorage.getItem(key) ?? original, imported: false };
      if (this.#hold(EDIT_PREFIX + key, { id: newId(), cell, learner: null, shared: true })) {
        localStorage.removeItem(key);
      }
    }
  }
}
