// Finds out why Python did not start, and tells the reader. The build puts this into each page,
// since any other script may be the file that is missing.
//
// It hears four events on the window: "python-loading" with a percentage, "python-started",
// "python-failed" with an error's text, and "python-missed" with the path of a file.
(() => {
  const PATIENCE = 20_000; // Milliseconds with no sign of progress, before the reader is told.
  const ANSWER_TIMEOUT = 15_000;
  const DOWNLOAD_TIMEOUT = 90_000;
  const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
  const CHECKS_FILE = "file-checks.json";
  const COPY_AGAIN = "Tell whoever runs the site: its whole folder needs copying to the web host again.";
  const NEWER_BROWSER = "Use an up-to-date Chrome, Edge, Firefox or Safari.";
  const SLOW = "The connection or this device is slow. Read on while you wait, or reload the page to try again.";
  const home = new URL(".", location.href);
  const page = document.documentElement.dataset;
  let inquiry = 0; // It goes up whenever a finding that is on its way would be out of date.
  let started = false;
  let watchdog = 0;

  /** A reason for a failure, in words for the reader. */
  class Cause extends Error {}

  /**
   * Fetch a file from the host itself, and not from any copy in the browser.
   * @param {string} file
   * @param {number} timeout
   * @param {string} [integrity]
   */
  function fetchFromHost(file, timeout, integrity) {
    const headers = { "X-Skip-Offline-Copy": "1" };
    return fetch(new URL(file, home), { cache: "reload", headers, integrity, signal: AbortSignal.timeout(timeout) });
  }

  /** @param {unknown} error */
  const timedOut = (error) => error instanceof DOMException && /Timeout|Abort/.test(error.name);

  /**
   * Return the host's answer for a file, or throw the reason why the file cannot be had.
   * @param {string} file
   */
  async function request(file) {
    const response = await fetchFromHost(file, ANSWER_TIMEOUT).catch((error) => {
      if (timedOut(error)) throw new Cause("The site's web host is not answering. Reload the page in a few minutes.");
      throw new Cause("The site cannot be reached. Check your connection, and reload the page.");
    });
    const { status } = response;
    const type = response.headers.get("Content-Type") ?? "no type";
    if (status >= 500 || status === 429) {
      throw new Cause(`The site's web host is in trouble (error ${status}). Reload the page in a few minutes.`);
    }
    if (status === 401 || status === 403) {
      throw new Cause(`The web host refuses to send the file ${file} (error ${status}). Tell whoever runs the site.`);
    }
    // Some hosts send a page of their own in place of a file that they lack.
    if (!response.ok || type.startsWith("text/html")) {
      throw new Cause(`The file ${file} is missing from the site. ${COPY_AGAIN}`);
    }
    return response;
  }

  /** @param {string} file */
  async function checkType(file) {
    const response = await request(file);
    response.body?.cancel();
    const type = response.headers.get("Content-Type") ?? "none";
    if (file.endsWith(".js") && !/(java|ecma)script/.test(type)) {
      const advice = "Tell whoever runs the site: files that end in .js need the type text/javascript.";
      throw new Cause(`The web host sends the file ${file} with the wrong type (${type}). ${advice}`);
    }
  }

  /**
   * @param {string} file
   * @param {string} hash
   */
  async function checkContent(file, hash) {
    try {
      await fetchFromHost(file, DOWNLOAD_TIMEOUT, hash);
    } catch (error) {
      // A wrong hash and a broken download give the same error, so the download is tried alone.
      const whole = !timedOut(error) && (await arrivesWhole(file));
      if (whole) throw new Cause(`The file ${file} is damaged. ${COPY_AGAIN}`);
      throw new Cause(`The download of ${file} keeps stopping. Check your connection, and reload the page.`);
    }
  }

  /** @param {string} file */
  function arrivesWhole(file) {
    const content = fetchFromHost(file, DOWNLOAD_TIMEOUT).then((response) => response.blob());
    return content.then(Boolean, () => false);
  }

  /**
   * Throw the first fault that the host has with a file, or else with those that Python starts from.
   * @param {string} [missedFile]
   */
  async function checkHost(missedFile) {
    /** @type {{app: string, start: string[], hashes: Record<string, string>}} */
    const checks = await (await request(CHECKS_FILE)).json().catch(() => {
      throw new Cause(`The file ${CHECKS_FILE} is damaged. ${COPY_AGAIN}`);
    });
    if (checks.app !== page.app) {
      throw new Cause("The site has been updated since this page was opened. Reload the page. Your saved work is safe.");
    }
    const files = missedFile ? [missedFile] : checks.start;
    for (const file of files) await checkType(file);
    for (const file of files) await checkContent(file, checks.hashes[file]);
  }

  /** Throw the reason why this browser, or this way of opening the site, cannot run Python. */
  function checkBrowser() {
    if (location.protocol === "file:") {
      const advice = "Put the folder on a web host, or build it with the option --serve to try it on this computer.";
      throw new Cause(`This page was opened straight from a folder, and needs a web address. ${advice}`);
    }
    try {
      new WebAssembly.Module(EMPTY_MODULE);
    } catch {
      const advice = "A setting such as Lockdown Mode may have turned it off. Allow it for this site, or use another browser.";
      throw new Cause(`Python needs WebAssembly, which this browser does not offer here. ${advice}`);
    }
    if (!window.Worker || !window.DecompressionStream) throw new Cause(`This browser is too old. ${NEWER_BROWSER}`);
  }

  /** Delete the offline copy, which may be what is damaged. The next visit makes it again. */
  async function dropOfflineCopy() {
    const registration = await navigator.serviceWorker.getRegistration(home);
    if (registration?.scope !== home.href) return;
    await registration.unregister();
    for (const name of await caches.keys()) {
      if (name.startsWith(`badugi-lessons ${home.href} `)) await caches.delete(name);
    }
  }

  /**
   * Return the reason for an error, given that the host's files are all in order.
   * @param {string} error
   */
  async function explainError(error) {
    if (/memory/i.test(error)) return "This device is short of memory. Close some other tabs, and reload the page.";
    if (/CompileError|LinkError/.test(error)) return `This browser's WebAssembly is too old. ${NEWER_BROWSER}`;
    await dropOfflineCopy().catch(() => {}); // There may be no copy, or no way to have one.
    const advice = "Reload the page. If this comes back, tell whoever runs the site";
    return `The site's files are in order, so a download may have been interrupted. ${advice}: ${error.slice(0, 200)}`;
  }

  /**
   * Show the note at the top of the page, or hide it if there is no headline.
   * @param {string} headline
   * @param {string} reason
   */
  function tell(headline, reason) {
    if (document.readyState === "loading") {
      document.addEventListener("readystatechange", () => tell(headline, reason), { once: true });
      return;
    }
    const note = /** @type {HTMLElement} */ (document.getElementById("failure"));
    const [bold, words, button] = note.children;
    note.hidden = !headline;
    bold.textContent = headline;
    words.textContent = reason;
    /** @type {HTMLElement} */ (button).onclick = () => location.reload();
    if (!headline || started) return;
    for (const status of document.querySelectorAll(".cell[data-widget] > .state > [role=status]")) {
      status.textContent = `${headline} See the top of the page.`;
    }
  }

  /**
   * Look for the cause of a failure, and show it.
   * @param {string} headline
   * @param {() => string | Promise<string>} otherwise It gives the reason if no fault is found.
   * @param {string} [missedFile]
   */
  async function inquire(headline, otherwise, missedFile) {
    clearTimeout(watchdog);
    const number = ++inquiry;
    tell(headline, "Finding out why…");
    let reason;
    try {
      checkBrowser();
      await checkHost(missedFile);
      if (number === inquiry) reason = await otherwise();
    } catch (error) {
      reason = error instanceof Cause ? error.message : `Reload the page. The browser said: ${error}`;
    }
    if (number === inquiry) tell(headline, reason ?? "");
  }

  /** @param {string} error */
  function fail(error) {
    started = false;
    inquire("Python could not start.", () => explainError(error));
  }

  function clear() {
    inquiry++;
    clearTimeout(watchdog);
    tell("", "");
  }

  /** @param {number} percent */
  function watch(percent) {
    clear();
    started = false;
    const downloaded = percent === 100;
    const headline = "Python has not started yet.";
    watchdog = setTimeout(() => (downloaded ? tell(headline, SLOW) : inquire(headline, () => SLOW)), PATIENCE);
  }

  /**
   * @param {string} name
   * @param {(detail: any) => void} listener
   */
  const on = (name, listener) => addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));

  on("python-loading", watch);
  on("python-failed", fail);
  on("python-started", () => {
    started = true;
    clear();
  });
  on("python-missed", (file) => {
    inquire("A part of the course could not be loaded.", () => explainError(`${file} did not arrive whole.`), file);
  });

  if (!document.currentScript?.hasAttribute("data-python")) return;
  watch(0);
  /** @param {Event} event */
  function onScriptError(event) {
    const script = event instanceof ErrorEvent ? event.filename : /** @type {HTMLScriptElement} */ (event.target).src;
    if (started || !script?.includes(`/${page.app}/`) || !script.endsWith(".js")) return;
    fail(event instanceof ErrorEvent ? event.message : `${script} did not load.`);
  }
  addEventListener("error", onScriptError, { capture: true });
})();
