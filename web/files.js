// Opening: links, work that the browser has kept, and files that are dropped or chosen.

const NOT_OPENED = "That cannot be opened";
/** Far past the program's own limit, which then refuses them. A walk through a whole disk stops here. */
const MOST_LISTED = 10_000;

/**
 * Does what a button or an address asks for. Gives `undefined` if the program refuses.
 * @template T
 * @param {(program: Program) => T} action
 * @param {string} title Of the refusal.
 * @param {Parameters<typeof follow>[0]} opened
 */
function act(action, title, opened = {}) {
  handOverCode();
  follow();
  const done = call((program) => ({ result: action(program) }), title);
  follow(done ? opened : {});
  wantFrame();
  return done;
}

function save() {
  act((program) => program.save(), "This cannot be saved");
}

/**
 * Asks first if the browser has not kept it.
 * @param {() => unknown} open
 */
function leaveWork(open) {
  if (!work.hasFailed) return open();
  const warning = "This browser could not keep it, so it is lost once something else opens.";
  return ask("Save your work first?", [warning], { Save: save, "Go on": open, Cancel() {} });
}

/** @param {string} id */
async function openKept(id) {
  const kept = await readWork(id).catch(() => undefined);
  if (!kept) {
    return refuse(NOT_OPENED, "this address is of work that another browser keeps, or that was deleted. Share makes a link for others");
  }
  const open = (/** @type {Program} */ program) => {
    program.expectFiles(0, 0);
    for (const [path, bytes] of kept.files) program.receive(path, bytes, false);
    const before = app.files;
    app.files = kept.files;
    try {
      program.openKept(kept.entry.link);
    } finally {
      if (!app.hasStopped) app.files = before;
    }
  };
  return act(open, NOT_OPENED, { entry: kept.entry });
}

/** @param {string} address What follows `#`. */
async function openAddress(address) {
  if (address.startsWith("work=")) return openKept(address.slice("work=".length).replace(/\W.*/, ""));
  return act((program) => program.openLink(address), "This link cannot be opened", { origin: address });
}

/** @param {[string, File][]} files Each with its path. */
async function openFiles(files) {
  const size = files.reduce((sum, [, file]) => sum + file.size, 0);
  if (files.length === 0) return refuse(NOT_OPENED, "there is no file in it");
  if (!act((program) => program.expectFiles(files.length, size), NOT_OPENED)) return;
  const contents = await Promise.all(files.map(([, file]) => file.arrayBuffer()));
  const open = (/** @type {Program} */ program) => {
    files.forEach(([path], place) => program.receive(path, new Uint8Array(contents[place]), !path.includes("/")));
    return program.openIncoming();
  };
  const opened = act(open, NOT_OPENED);
  if (opened?.result) keep([]);
  else if (opened) addFiles();
  focusStage();
}

/** Those that have no level among them join the work that is open. */
function addFiles() {
  const replaced = act((program) => program.placeIncoming(), NOT_OPENED)?.result;
  const add = () => act((program) => program.addIncoming(), NOT_OPENED);
  if (replaced?.length === 0) add();
  else if (replaced) ask("Replace these files?", [replaced.join("\n")], { Cancel() {}, Replace: add });
}

/** @param {string} path */
function isHidden(path) {
  return path.split("/").some((name) => name.startsWith("."));
}

/**
 * @param {FileSystemEntry} entry
 * @param {[string, File][]} found
 */
async function listDropped(entry, found) {
  if (entry.isFile) {
    const file = new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    found.push([entry.fullPath.slice(1), await file]);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  while (found.length < MOST_LISTED) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return;
    for (const inner of some) if (!isHidden(inner.name)) await listDropped(inner, found);
  }
}

/** @param {DataTransfer} dropped */
async function openDropped({ items }) {
  /** @type {[string, File][]} */
  const found = [];
  // The items are gone once the event is over.
  const all = Array.from(items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  for (const { entry, file } of all) {
    if (entry?.isDirectory) await listDropped(entry, found);
    else if (file) found.push([file.name, file]);
  }
  leaveWork(() => openFiles(found).catch(tellUnread));
}

/** @param {unknown} why */
function tellUnread(why) {
  // Chromium lists no dropped folder for a page that is itself a file.
  ask(NOT_OPENED, ["The browser cannot read it. For a folder, try Open folder.", element("small", {}, String(why))]);
}

function takeFiles() {
  for (const chooser of ["chooser", "folder-chooser"].map((id) => typed(id, HTMLInputElement))) {
    chooser.onchange = () => {
      const files = Array.from(chooser.files ?? [], (it) => /** @type {[string, File]} */ ([it.webkitRelativePath || it.name, it]));
      chooser.value = "";
      leaveWork(() => openFiles(files.filter(([path]) => !isHidden(path))).catch(tellUnread));
    };
  }
  document.ondragenter = document.ondragover = document.ondragleave = document.ondrop = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    stage.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") openDropped(event.dataTransfer).catch(tellUnread);
  };
}
