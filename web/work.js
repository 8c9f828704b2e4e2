// The work that is open: keeping each change to it, and the address that opens it again.

const work = {
  number: 0,
  /** @type {Entry | undefined} There is none until it is changed. */
  entry: undefined,
  /** The address that it came from. */
  origin: "",
  /** The address that last followed from what is shown. One that was typed or shared stays until this changes. */
  address: "",
  /** Whether the history has an entry for Back to lead to. One is enough. */
  isGalleryBehind: false,
  writesUnderWay: 0,
  hasFailed: false,
};

/** @type {((changed: string[]) => void)[]} Each is told of the status, and of the paths that have changed. */
const followers = [];

/**
 * @param {string} address
 * @param {string | null} instead What a reload is to open, if not that.
 */
function setAddress(address, instead = null) {
  try {
    // Back then leads to the gallery. A frame's history is the outer page's too.
    const leavesGallery = address !== "" && location.hash === "" && !isFramed && !work.isGalleryBehind;
    work.isGalleryBehind ||= leavesGallery;
    history[leavesGallery ? "pushState" : "replaceState"](instead, "", `#${address}`);
  } catch (refusal) {
    // A sandboxed frame may not change its address.
    console.warn(refusal);
  }
}

function currentAddress() {
  const { subject } = app.status;
  if (!subject?.isOwn) return subject?.link ?? "";
  return work.entry ? `work=${work.entry.id}` : work.origin;
}

function followAddress() {
  const address = currentAddress();
  if (address !== work.address && !app.isExported) setAddress(address);
  work.address = address;
}

/** @param {string[]} changed Paths of `app.files`. */
function keep(changed) {
  const { subject } = app.status;
  if (!work.entry && !subject?.isOwn) return;
  work.entry ??= { id: newId(), revision: 0, name: "", link: "", time: 0 };
  if (subject?.isOwn && (subject.isShown || !work.entry.link)) Object.assign(work.entry, { name: subject.name, link: subject.link });
  // A link that was shared lacks this change.
  work.address = "";
  followAddress();
  work.writesUnderWay++;
  const fail = (/** @type {unknown} */ why) => {
    if (!work.hasFailed) {
      const advice = "It will be lost when this page is closed or reloaded. Use Save to download it.";
      ask("This browser cannot keep your work", [advice, element("small", {}, String(why))]);
    }
    work.hasFailed = true;
  };
  const succeed = () => {
    work.hasFailed = false;
    followAddress();
  };
  writeWork(work.entry, app.files, changed)
    .then(succeed, fail)
    .finally(() => work.writesUnderWay--);
}

/**
 * Takes up what the program has done.
 * @param {{ entry?: Entry, origin?: string }} opened If that was to open a work: where it is from.
 */
function follow(opened = {}) {
  call((program) => {
    app.status = JSON.parse(program.status());
    const isOther = work.number !== app.status.work;
    if (isOther) {
      const { entry, origin = work.address } = opened;
      Object.assign(work, { number: app.status.work, entry, origin, hasFailed: false });
      app.files = new Map();
    }
    const changed = program.takeChanges();
    for (const path of isOther ? program.paths() : changed) {
      const bytes = program.bytes(path);
      if (bytes) app.files.set(path, bytes);
      else app.files.delete(path);
    }
    const { subject } = app.status;
    const hasMoved = work.entry && subject?.isOwn && subject.isShown && (subject.link !== work.entry.link || subject.name !== work.entry.name);
    if (!app.isExported && (changed.length > 0 || hasMoved)) keep(changed);
    if (opened.origin) work.address = currentAddress();
    followAddress();
    for (const follower of followers) follower(changed);
  });
}

addEventListener("beforeunload", (event) => {
  if (work.hasFailed || work.writesUnderWay > 0) event.preventDefault();
});
