// The row of buttons above the picture. An exported page has none.

/** In characters. Chat and mail programs may cut a link that is longer. */
const SAFE_LINK = 2000;

/** @type {Choices} */
const EXPORTS = {
  "One HTML file": () => act((program) => program.export(cleanPage(), false), "This cannot be exported"),
  "Zip for itch.io": () => act((program) => program.export(cleanPage(), true), "This cannot be exported"),
  Cancel() {},
};

function share() {
  const made = act((program) => program.link(), "This cannot be shared");
  if (!made) return;
  if (made.result === undefined) {
    const advice = "Its images or sounds are the likely cause. Hand it on as a file, which plays in any browser.";
    return ask("This is too long for a link", [advice], EXPORTS);
  }
  // A link holds only a part of the work.
  setAddress(made.result, work.entry && app.status.subject?.isOwn ? currentAddress() : null);
  const link = `${location.href.split("#")[0]}#${made.result}`;
  const field = element("input", { value: link, readOnly: true, ariaLabel: "Link" });
  field.addEventListener("focus", () => field.select());
  const notes = ["Whoever opens it starts where you stand, and can edit a copy."];
  if (link.length > SAFE_LINK) notes.push(`It has ${link.length} characters, and some chat programs cut a link that long.`);
  if (!location.protocol.startsWith("http")) notes.push("This page is a file on this computer, so the link works only here. Export makes a file for others.");
  const copy = () => copyText(link).catch(() => ask("Copy it by hand", [field]));
  ask("Share", [...notes, field], { "Copy the link": copy, Close() {} });
}

/** @param {string} text */
async function copyText(text) {
  return navigator.clipboard.writeText(text);
}

async function showKept() {
  const row = (/** @type {Entry} */ { id, name, time }) => {
    const open = () => {
      dialog.close();
      leaveWork(() => openKept(id));
    };
    const erase = () => ask("Delete this work?", [name, "It cannot be undone."], { Cancel: showKept, Delete: () => deleteWork(id).finally(showKept) });
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const buttons = [element("button", { onclick: open }, name), element("small", {}, when), element("button", { onclick: erase }, "Delete")];
    return element("div", { className: "row" }, ...buttons);
  };
  const rows = (await listWorks().catch(() => [])).map(row);
  const about = "This browser keeps whatever you change or open from a file. Use Save for a copy that outlasts its storage.";
  ask("My work", [about, ...(rows.length > 0 ? rows : ["There is nothing here yet."])]);
}

/** @param {(program: Program) => string} find */
function openCode(find) {
  const found = act(find, "This cannot be changed");
  if (found) showCode(found.result);
}

/** @type {Choices} By the button's id. */
const BAR = {
  gallery: () => leaveWork(() => openAddress("")),
  new: () => leaveWork(() => act((program) => program.openNew(), NOT_OPENED, { origin: "" })),
  open: () => byId("chooser").click(),
  "open-folder": () => byId("folder-chooser").click(),
  kept: showKept,
  edit: () => {
    closeCode();
    act((program) => (app.status.isEditing ? program.play() : program.edit()), NOT_OPENED);
  },
  text: () => openCode((program) => program.ownText()),
  shaders: () => openCode((program) => program.showShader()),
  save,
  export: () => ask("Export", ["A page that plays this level, or its whole game, with no network."], EXPORTS),
  share,
};

function showBar() {
  const more = byId("more");
  for (const [id, action] of Object.entries(BAR)) {
    byId(id).onclick = () => {
      more.ariaExpanded = "false";
      focusStage();
      action();
    };
  }
  more.onclick = () => (more.ariaExpanded = String(more.ariaExpanded === "false"));
  followers.push(() => {
    const label = app.status.isEditing ? "Close editor" : "Edit";
    if (byId("edit").textContent !== label) byId("edit").textContent = label;
    for (const button of document.querySelectorAll(".of-level")) button.toggleAttribute("hidden", !app.status.subject);
  });
  byId("bar").hidden = false;
}
