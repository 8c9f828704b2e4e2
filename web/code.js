// The panel in which shaders, scripts and levels are typed.

/** In milliseconds. A shader takes longer to compile than a letter does to type. */
const TYPING_PAUSE = 200;

const codeText = typed("code-text", HTMLTextAreaElement);
const codeFile = typed("code-file", HTMLSelectElement);

const code = {
  path: "",
  workNumber: 0,
  /** Set while the program is yet to get what has been typed. */
  timer: 0,
  /** The fault that is marked, with the file that it is marked in. */
  marked: "",
};

/** @param {string} path */
function showCode(path) {
  const text = call((program) => program.readText(path), "This file cannot be shown");
  if (text === undefined) {
    codeFile.value = code.path;
    return;
  }
  Object.assign(code, { path, workNumber: work.number });
  byId("code").hidden = false;
  codeText.value = text;
  codeText.setSelectionRange(0, 0);
  codeText.scrollTo(0, 0);
  listTexts();
  numberLines();
  markFaults();
}

function listTexts() {
  const paths = [...app.files.keys()].filter((path) => /\.(toml|rhai|wgsl)$/i.test(path)).sort();
  codeFile.replaceChildren(...paths.map((path) => new Option(path, path, false, path === code.path)));
}

function numberLines() {
  byId("code-numbers").textContent = codeText.value.split("\n").map((_, above) => above + 1).join("\n");
}

function markFaults() {
  const { fault = null, faultLines = [] } = app.status.subject ?? {};
  const marked = JSON.stringify([fault, code.path]);
  if (marked === code.marked) return;
  code.marked = marked;
  byId("code-fault").textContent = fault;
  const marks = faultLines.filter(([path]) => path === code.path).map(([, line]) => {
    const mark = element("div");
    mark.style.setProperty("--above", String(line - 1));
    return mark;
  });
  byId("code-marks").replaceChildren(...marks);
}

function handOverCode() {
  if (!code.timer) return;
  clearTimeout(code.timer);
  code.timer = 0;
  send((program) => program.writeText(code.path, codeText.value));
}

/** @param {string[]} changed */
function followCode(changed) {
  if (byId("code").hidden) return;
  if (code.workNumber !== work.number || !app.status.subject?.isOwn) return closeCode();
  // The editor lists them itself.
  byId("code-fault").hidden = app.status.isEditing;
  if (changed.length > 0) listTexts();
  if (changed.includes(code.path) && !code.timer) {
    const text = call((program) => program.readText(code.path), "This file cannot be shown");
    if (text === undefined) return closeCode();
    // Setting the same text would move the caret, and empty the field's own undo.
    if (text !== codeText.value) codeText.value = text;
    numberLines();
  }
  markFaults();
}

function closeCode() {
  handOverCode();
  byId("code").hidden = true;
  focusStage();
}

codeText.oninput = () => {
  clearTimeout(code.timer);
  code.timer = setTimeout(handOverCode, TYPING_PAUSE);
  numberLines();
  // The browser keeps it at once.
  app.files.set(code.path, new TextEncoder().encode(codeText.value));
  keep([code.path]);
};
codeText.onblur = handOverCode;
codeText.onscroll = () => (byId("code-lines").style.translate = `0 ${-codeText.scrollTop}px`);
codeText.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") focusStage();
});
codeFile.onchange = () => {
  handOverCode();
  showCode(codeFile.value);
};
byId("code-close").onclick = closeCode;
followers.push(followCode);
