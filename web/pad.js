// The stick and the buttons that stand in for keys on a touch screen.

/** Of the stick's radius, within which it does nothing. */
const DEAD_ZONE = 0.25;
/** As the DOM numbers them. */
const MOUSE_BUTTONS = new Map([["MouseMiddle", 1], ["MouseRight", 2]]);

const pad = {
  isWanted: matchMedia("(pointer: coarse)").matches,
  /** The buttons that are laid out, as JSON. */
  shown: "",
  /** @type {Set<string>} */
  held: new Set(),
  /** The mouse button that the next touch on the picture stands for. */
  nextTouch: 0,
};

/**
 * @param {string} key
 * @param {boolean} isDown
 */
function hold(key, isDown) {
  if (pad.held.has(key) === isDown) return;
  if (isDown) pad.held.add(key);
  else pad.held.delete(key);
  send((program) => program.key(key, key, isDown));
}

/**
 * @param {HTMLElement} target
 * @param {(event: PointerEvent | null) => void} onTouch It gets `null` when the finger is lifted.
 */
function followFinger(target, onTouch) {
  target.onpointerdown = (event) => {
    event.preventDefault();
    target.setPointerCapture(event.pointerId);
    onTouch(event);
  };
  target.onpointermove = (event) => target.hasPointerCapture(event.pointerId) && onTouch(event);
  target.onlostpointercapture = () => onTouch(null);
  target.oncontextmenu = () => false;
}

/** @param {PointerEvent | null} event */
function moveStick(event) {
  const { left, top, width } = byId("stick").getBoundingClientRect();
  const radius = width / 2;
  const [x, y] = event ? [event.clientX - left - radius, event.clientY - top - radius] : [0, 0];
  const length = Math.hypot(x, y);
  // Eight directions, each as wide as the others.
  const least = length > DEAD_ZONE * radius ? length * Math.sin(Math.PI / 8) : Infinity;
  for (const [key, along] of Object.entries({ ArrowLeft: -x, ArrowRight: x, ArrowUp: -y, ArrowDown: y })) {
    hold(key, along > least);
  }
  const share = Math.min(1, (0.6 * radius) / (length || 1));
  byId("knob").style.translate = `${x * share}px ${y * share}px`;
}

/** @param {[string, string]} button */
function padButton([label, key]) {
  const button = element("button", { tabIndex: -1 }, label);
  const number = MOUSE_BUTTONS.get(key);
  if (number) {
    button.dataset.mouse = String(number);
    button.onpointerdown = () => setNextTouch(pad.nextTouch === number ? 0 : number);
  } else {
    followFinger(button, (event) => hold(key, button.classList.toggle("down", event !== null)));
  }
  return button;
}

/** @param {number} number */
function setNextTouch(number) {
  pad.nextTouch = number;
  for (const button of byId("pad").querySelectorAll("[data-mouse]")) {
    button.classList.toggle("down", button.getAttribute("data-mouse") === String(number));
  }
}

function showPad() {
  const buttons = pad.isWanted && byId("code").hidden ? app.status.subject?.pad : null;
  const shown = JSON.stringify([buttons, innerWidth, innerHeight]);
  if (shown === pad.shown) return;
  pad.shown = shown;
  moveStick(null);
  for (const key of pad.held) hold(key, false);
  pad.nextTouch = 0;
  byId("pad").hidden = !buttons;
  byId("pad-buttons").replaceChildren(...(buttons ?? []).map(padButton));
  // On a screen that lies on its side, the pad is only in the corners.
  const height = innerWidth > innerHeight ? 0 : byId("pad").offsetHeight - 14;
  view.padHeight = buttons ? height : undefined;
  wantFrame();
}

followFinger(byId("stick"), moveStick);
followers.push(showPad);
addEventListener("pointerdown", (event) => (pad.isWanted ||= event.pointerType === "touch"), true);
addEventListener("keydown", (event) => (pad.isWanted &&= event.target !== stage), true);
