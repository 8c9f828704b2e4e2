// The page's own text: the data that is in it, and a clean copy of it all to export.

/** Taken before anything has changed. An extension or a host may have added elements of its own. */
const opening = Array.from(document.querySelectorAll("[data-own]"), (it) => it.outerHTML);

/** @param {string} name */
function partsOf(name) {
  return Array.from(document.querySelectorAll(`[data-part="${name}"]`));
}

/** @param {string} name */
function bytesOf(name) {
  const text = atob(partsOf(name).map((part) => part.textContent).join(""));
  return new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
}

/** `undefined` if it is damaged. The other side is `web/assemble/src/unpack.rs`. */
async function programBytes() {
  const { instance } = await WebAssembly.instantiate(bytesOf("unpacker"));
  const { memory, reserve, unpack } = /** @type {{ memory: WebAssembly.Memory, reserve: Function, unpack: Function }} */ (instance.exports);
  const packed = bytesOf("program");
  const length = Number(document.getElementById("runtime-end")?.dataset.unpacked);
  const [from, to] = [reserve(packed.length), reserve(length)];
  new Uint8Array(memory.buffer).set(packed, from);
  return unpack(from, packed.length, to, length) ? new Uint8Array(memory.buffer, to, length) : undefined;
}

/** As far as an export has it, which is up to the gallery. */
function cleanPage() {
  const head = ["<!doctype html>", '<html lang="en">', '<meta charset="utf-8">', "<title>unflat</title>"];
  const data = [...partsOf("unpacker"), ...partsOf("program"), document.getElementById("runtime-end")];
  return [...head, ...opening, ...data.map((it) => it?.outerHTML), ""].join("\n");
}
