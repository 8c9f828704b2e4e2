// The works that the browser keeps, in IndexedDB. People's work lies there, so its layout must last.

/**
 * @typedef {object} Entry In the store `works`. Its files are in `files`, under `[id, path]`.
 * @property {string} id
 * @property {number} revision Counts the writes, so that one tab can tell another's.
 * @property {string} name
 * @property {string} link
 * @property {number} time
 */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * All of it happens, or none.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(works: IDBObjectStore, files: IDBObjectStore) => Promise<T>} action
 */
async function transact(mode, action) {
  if (!database) {
    const request = indexedDB.open("unflat", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("works", { keyPath: "id" });
      request.result.createObjectStore("files");
    };
    database = answerTo(request);
  }
  const transaction = (await database).transaction(["works", "files"], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([action(transaction.objectStore("works"), transaction.objectStore("files")), ended]);
  return result;
}

/** @param {string} id */
function filesOf(id) {
  return IDBKeyRange.bound([id], [id, []]);
}

/** The newest first. */
async function listWorks() {
  /** @type {Entry[]} */
  const entries = await transact("readonly", (works) => answerTo(works.getAll()));
  return entries.sort((a, b) => b.time - a.time);
}

/** @param {string} id */
function readWork(id) {
  return transact("readonly", async (works, files) => {
    /** @type {Entry | undefined} */
    const entry = await answerTo(works.get(id));
    /** @type {[string, Uint8Array][]} */
    const all = await answerTo(files.getAll(filesOf(id)));
    return entry && { entry, files: new Map(all) };
  });
}

/** @param {string} id */
function deleteWork(id) {
  return transact("readwrite", async (works, files) => {
    works.delete(id);
    files.delete(filesOf(id));
  });
}

function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** @type {WeakSet<Entry>} Those that lack a change, because its write failed. */
const behind = new WeakSet();

/**
 * Writes the paths that have changed, and updates `entry`. If the browser has another revision, from
 * another tab, both are kept: this one goes on under a new id.
 * @param {Entry} entry
 * @param {Map<string, Uint8Array>} all
 * @param {string[]} changed
 */
async function writeWork(entry, all, changed) {
  /** @type {Partial<Entry>} */
  let before = {};
  const write = async (/** @type {IDBObjectStore} */ works, /** @type {IDBObjectStore} */ files) => {
    // An answer comes only once the writes before this one are over, and those may change the id.
    await answerTo(works.count());
    /** @type {Entry | undefined} */
    const stored = await answerTo(works.get(entry.id));
    const isSame = stored?.revision === entry.revision;
    before = { id: entry.id, revision: entry.revision };
    if (stored && !isSame) entry.id = newId();
    Object.assign(entry, { revision: entry.revision + 1, time: Date.now() });
    const isWhole = behind.delete(entry) || !isSame;
    if (isWhole) files.delete(filesOf(entry.id));
    for (const path of isWhole ? all.keys() : changed) {
      const bytes = all.get(path);
      if (bytes) files.put([path, bytes], [entry.id, path]);
      else files.delete([entry.id, path]);
    }
    works.put(entry);
  };
  try {
    await transact("readwrite", write);
  } catch (failure) {
    behind.add(Object.assign(entry, before));
    throw failure;
  }
}
