// Elements, dialogs and downloads. Text only ever enters the page as text.

/** @typedef {Record<string, () => void>} Choices What each button does, by its label. */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
function typed(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
function byId(id) {
  return typed(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {Choices} choices */
function buttonsFor(choices) {
  const button = (/** @type {[string, () => void]} */ [label, onclick], /** @type {number} */ place) =>
    element("button", { onclick, className: place === 0 ? "main" : "" }, label);
  return Object.entries(choices).map(button);
}

const dialog = typed("dialog", HTMLDialogElement);

/**
 * Each button closes it first.
 * @param {string} title
 * @param {(Node | string)[]} body A string is a paragraph.
 * @param {Choices} choices
 */
function ask(title, body, choices = { Close() {} }) {
  const buttons = buttonsFor(choices);
  for (const button of buttons) button.addEventListener("click", () => dialog.close(), { capture: true });
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(...body.map((it) => (typeof it === "string" ? element("p", {}, it) : it)));
  byId("dialog-buttons").replaceChildren(...buttons);
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {string} title
 * @param {string} why As the program words it: one clause, or a report of several lines.
 */
function refuse(title, why) {
  ask(title, [why.includes("\n") ? element("pre", {}, why) : sentence(why)]);
}

/** @param {string} clause */
function sentence(clause) {
  // A file's name keeps its case.
  const begun = clause.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.?]$/.test(begun) ? begun : `${begun}.`;
}

/**
 * Hides the whole page behind a message.
 * @param {string} text
 * @param {Choices} choices
 */
function cover(text, choices = {}) {
  dialog.close();
  byId("cover-text").textContent = text;
  byId("cover-buttons").replaceChildren(...buttonsFor(choices));
  byId("progress").hidden = true;
  byId("cover").hidden = false;
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
