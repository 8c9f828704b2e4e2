// What the program asks of the page. `src/app/browser.rs` is the other side.

const host = {
  wantFrame,
  stop: halt,
  download,
  downloadWork: () => setTimeout(save),
  stored: (/** @type {string} */ key) => localStorage.getItem(key),
  store: (/** @type {string} */ key, /** @type {string | undefined} */ text) =>
    text === undefined ? localStorage.removeItem(key) : localStorage.setItem(key, text),
  startSound,
  copy: (/** @type {string} */ text) => void copyText(text).catch(console.warn),
  setFullScreen: (/** @type {boolean} */ isFull) => void setFullScreen(isFull).catch(console.warn),
  setTitle: (/** @type {string} */ title) => (document.title = title),
  setCursor,
};

/**
 * It fails with no key or touch just before, and where the browser or a frame does not allow it.
 * @param {boolean} isFull
 */
async function setFullScreen(isFull) {
  await (isFull ? document.documentElement.requestFullscreen() : document.exitFullscreen());
}
