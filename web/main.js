// Loads the program, and opens what the page or its address names.

const NO_WEBGL = "This page needs WebGL2, which this browser lacks or has turned off. Try a newer browser, or turn on its graphics acceleration.";

function showProgress() {
  const progress = typed("progress", HTMLProgressElement);
  progress.value = document.querySelectorAll("[data-part]").length;
  if (document.readyState === "loading") setTimeout(showProgress, 50);
  else progress.removeAttribute("value");
}

function typedAddress() {
  return typeof history.state === "string" ? history.state : location.hash.slice(1);
}

function onAddressChange() {
  const address = typedAddress();
  // Its question was about the work that is being left.
  dialog.close();
  work.isGalleryBehind = address !== "" && work.isGalleryBehind;
  leaveWork(() => openAddress(address));
}

async function start() {
  const program = document.getElementById("end") && (await programBytes().catch(console.warn));
  if (!program) return cover("This page is damaged or cut short. Load or download it again.");
  await wasm_bindgen({ module_or_path: program });
  const exported = document.getElementById("launch")?.textContent;
  app.isExported = exported !== undefined;
  while (!view.context || view.context.isContextLost()) await new Promise((resolve) => setTimeout(resolve, CONTEXT_RETRY));
  app.program = new wasm_bindgen.Page(view.canvas, bytesOf("gallery"));
  // Lists scroll by a drag only once the program has heard of a touch screen.
  if (navigator.maxTouchPoints > 0) app.program.touch(0, 0, 0, "pointercancel");
  if (exported === undefined) {
    showBar();
    takeFiles();
    act((program) => program.openLink(""), NOT_OPENED);
    await openAddress(typedAddress());
    addEventListener("hashchange", onAddressChange);
  } else {
    app.program.openExported(exported);
  }
  if (app.hasStopped) return;
  byId("cover").hidden = true;
  dialog.onclose = () => dialog.open || focusStage();
  // Taking the focus would scroll the outer page to the frame.
  if (!isFramed && !dialog.open) focusStage();
  wantFrame();
}

/** @param {unknown} why */
function failToStart(why) {
  if (typeof why === "string") cover(sentence(why));
  else halt(why);
}

if (!openContext()) {
  cover(NO_WEBGL);
} else if (!window.WebAssembly) {
  cover("This browser is too old for this page, or has WebAssembly turned off.");
} else {
  showProgress();
  addEventListener("DOMContentLoaded", () => start().catch(failToStart));
}
