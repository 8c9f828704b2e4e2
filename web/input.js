// Keys, the mouse and fingers on the picture.

/** The points in a line of the wheel. */
const WHEEL_LINE = 40;

const typing = typed("typing", HTMLTextAreaElement);
/** @type {Map<number, number>} The button that each pointer holds, for those that work the program's pointer. */
const fingers = new Map();

/** @param {Event} event */
function isForProgram({ target }) {
  return target === document.body || (target instanceof Node && stage.contains(target));
}

function focusStage() {
  if (!stage.contains(document.activeElement)) stage.focus({ preventScroll: true });
}

/** @param {KeyboardEvent | MouseEvent} event */
function sendModifiers({ altKey, ctrlKey, shiftKey, metaKey }) {
  call((program) => program.modifiers(altKey, ctrlKey, shiftKey, metaKey));
}

/** @param {KeyboardEvent} event */
function isBrowsersOwn({ key, code, ctrlKey, metaKey, altKey, target }) {
  const isTyping = target === typing;
  if (key === "F11" || key === "F12") return true;
  if (key === "F5") return !app.status.isEditing;
  if (key === "Tab") return !isTyping;
  // A layout with no Latin letters has the shortcuts of a US one.
  const letter = /^[ -~]/.test(key) ? key : code.replace("Key", "");
  if (ctrlKey || metaKey) return !((isTyping && key.length > 1) || /^[asyzd]$/i.test(letter));
  return altKey && !isTyping;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isDown = event.type === "keydown";
  if (!app.program || event.isComposing || (isDown && !isForProgram(event))) return;
  sendModifiers(event);
  // AltGr comes as Ctrl and Alt together.
  const isLetter = [...event.key].length === 1 && !event.metaKey && (!event.ctrlKey || event.altKey);
  if (isDown && isBrowsersOwn(event) && !(isLetter && event.target === typing)) return wantFrame();
  send((program) => {
    program.key(event.key, event.code, isDown);
    if (isDown && isLetter) program.text(event.key);
  });
  // A phone's keyboard names no key, and its letters come as input.
  if (isDown && !["Unidentified", "Process", "Dead"].includes(event.key)) event.preventDefault();
}

/** @param {Event} event */
function onTyped(event) {
  if (event instanceof InputEvent && event.isComposing) return;
  const text = typing.value;
  typing.value = "";
  if (text) send((program) => program.text(text));
}

/** @param {ClipboardEvent} event */
function onClipboard(event) {
  if (!stage.contains(document.activeElement)) return;
  event.preventDefault();
  const text = event.clipboardData?.getData("text/plain") ?? "";
  send((program) => (event.type === "paste" ? program.paste(text) : program.copy(event.type === "cut")));
}

/** @param {MouseEvent} event */
function placeOf({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** @param {PointerEvent} event */
function onMouse(event) {
  const [x, y] = placeOf(event);
  sendModifiers(event);
  send((program) => {
    if (event.type === "pointerleave") return program.pointAway();
    program.point(x, y);
    // A second button comes as a move. In `buttons` the middle one and the right one change places.
    const bit = [1, 4, 2][event.button];
    if (bit) program.press(x, y, event.button, (event.buttons & bit) !== 0);
  });
}

/**
 * The first finger works the pointer, and any two pinch.
 * @param {PointerEvent} event
 */
function onFinger(event) {
  const { type, pointerId } = event;
  const [x, y] = placeOf(event);
  if (type === "pointerleave") return;
  if (type === "pointerdown" && fingers.size === 0) {
    fingers.set(pointerId, pad.nextTouch);
    setNextTouch(0);
  }
  const button = fingers.get(pointerId);
  send((program) => {
    program.touch(x, y, pointerId, type);
    if (button === undefined) return;
    // A touch that has become the outer page's scroll must not end as a click.
    const [atX, atY] = type === "pointercancel" ? [-100, -100] : [x, y];
    program.point(atX, atY);
    if (type === "pointermove") return;
    program.press(atX, atY, button, type === "pointerdown");
    if (type !== "pointerdown" && fingers.delete(pointerId)) program.pointAway();
  });
}

/** @param {PointerEvent} event */
function onPointer(event) {
  const isTouch = event.pointerType === "touch";
  if (event.type === "pointerdown") {
    stage.setPointerCapture(event.pointerId);
    // Letters that are still being composed belong to the field that this may leave.
    if (typing.value) typing.blur();
  }
  if (event.type === (isTouch ? "pointerup" : "pointerdown")) focusStage();
  if (isTouch) onFinger(event);
  else onMouse(event);
}

/** In a frame, scrolling is the outer page's until this one is clicked or tapped. */
function isPassive() {
  return isFramed && !document.hasFocus() && !document.fullscreenElement;
}

/** @param {WheelEvent} event */
function onWheel(event) {
  // Even then a game in a frame needs Ctrl to zoom, so that a reader can scroll on past it.
  const isPlayed = isFramed && app.status.subject?.pad && !document.fullscreenElement && !event.ctrlKey;
  if (isPassive() || isPlayed) return;
  event.preventDefault();
  const unit = [1, WHEEL_LINE, stage.clientHeight][event.deltaMode];
  sendModifiers(event);
  send((program) => program.scroll(event.deltaX * unit, event.deltaY * unit));
}

function onFocus() {
  stage.classList.toggle("passive", isPassive());
  const active = document.activeElement;
  send((program) => program.focus(document.hasFocus() && (active === document.body || stage.contains(active))));
}

/**
 * @param {string} cursor
 * @param {boolean} isTyping
 */
function setCursor(cursor, isTyping) {
  stage.style.cursor = cursor;
  const [from, to] = isTyping ? [stage, typing] : [typing, stage];
  // Moving the focus can end a composition, whose text the program can take only after this frame.
  if (document.activeElement === from) queueMicrotask(() => to.focus({ preventScroll: true }));
}

addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
typing.addEventListener("input", onTyped);
typing.addEventListener("compositionend", onTyped);
document.oncopy = document.oncut = document.onpaste = onClipboard;
stage.onpointerdown = stage.onpointermove = stage.onpointerup = stage.onpointercancel = stage.onpointerleave = onPointer;
// The focus would otherwise leave `typing` at each click in a field.
stage.onmousedown = stage.oncontextmenu = () => false;
stage.addEventListener("wheel", onWheel, { passive: false });
// The new focus is known only after the event, and the program may be the one that is moving it.
for (const type of ["focus", "blur"]) addEventListener(type, () => setTimeout(onFocus), true);
stage.classList.toggle("passive", isPassive());
