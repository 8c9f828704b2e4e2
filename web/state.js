// The program, and the one way in which it is called.

/**
 * @typedef {object} Subject The level or game that is shown.
 * @property {string} name
 * @property {boolean} isOwn Whether it is among the page's files, and not built in.
 * @property {boolean} isShown Own work can still be acted on from the menu.
 * @property {string} link What opens it again, given those files.
 * @property {[string, string][] | null} pad While the player can walk: each button's label and key.
 * @property {string | null} fault
 * @property {[string, number][]} faultLines
 *
 * @typedef {object} Status
 * @property {number} work It changes whenever the page is given other files.
 * @property {boolean} isEditing
 * @property {Subject} [subject]
 *
 * @typedef {wasm_bindgen.Page} Program
 */

const app = {
  /** @type {Program | undefined} Until it has loaded, and once it has failed, there is none. */
  program: undefined,
  /** @type {Status} */
  status: { work: 0, isEditing: false },
  isExported: false,
  /** @type {Map<string, Uint8Array>} What can still be saved if the program fails. */
  files: new Map(),
  hasStopped: false,
};

const stage = byId("stage");
const isFramed = window.top !== window;

/** @param {unknown} why */
function halt(why) {
  if (app.hasStopped) return;
  app.hasStopped = true;
  app.program = undefined;
  console.error(why);
  /** @type {Choices} */
  const choices = { "Start again": () => location.reload() };
  if (!app.isExported) {
    choices["Open the gallery"] = () => {
      location.hash = "";
      location.reload();
    };
  }
  if (app.files.size > 0) {
    choices["Download my files"] = () => app.files.forEach((bytes, path) => download(path, bytes));
  }
  cover(`unflat has stopped. A damaged file can cause this.\n\n${String(why).slice(0, 600)}`, choices);
}

/**
 * Gives `undefined` if the program refuses, after saying why under `title`.
 * @template T
 * @param {(program: Program) => T} action
 */
function call(action, title = "That cannot be done") {
  try {
    return app.program && action(app.program);
  } catch (thrown) {
    // Anything else has left the program in the middle of its work.
    if (typeof thrown === "string") refuse(title, thrown);
    else halt(thrown);
    return undefined;
  }
}
