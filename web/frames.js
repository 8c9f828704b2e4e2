// Draws a frame when one is wanted, and sleeps in between.

/** In milliseconds. The browser may need a while before it gives a context again. */
const CONTEXT_RETRY = 500;

const view = {
  canvas: stage.querySelector("canvas") ?? element("canvas"),
  /** @type {WebGL2RenderingContext | null} */
  context: null,
  /** @type {number | undefined} What the pad covers at the bottom, while there is one. */
  padHeight: undefined,
  isFrameDue: false,
  timer: 0,
  timerRings: Infinity,
};

function wantFrame(afterSeconds = 0) {
  const when = performance.now() + afterSeconds * 1000;
  if (afterSeconds <= 0) {
    if (!view.isFrameDue) requestAnimationFrame(drawFrame);
    view.isFrameDue = true;
  } else if (when < view.timerRings) {
    clearTimeout(view.timer);
    view.timerRings = when;
    const ring = () => {
      view.timerRings = Infinity;
      wantFrame();
    };
    // A longer wait would overflow, and ring at once.
    view.timer = setTimeout(ring, Math.min(afterSeconds, 86_400) * 1000);
  }
}

/** @param {number} time */
function drawFrame(time) {
  view.isFrameDue = false;
  if (!view.context || view.context.isContextLost()) return;
  const { width, height } = stage.getBoundingClientRect();
  const pixels = [width, height].map((side) => Math.round(side * devicePixelRatio));
  const size = new Float32Array([width, height, ...pixels]);
  call((program) => program.frame(time / 1000, size, view.padHeight, Boolean(document.fullscreenElement)));
  follow();
  queueSound();
}

/**
 * Gives the program input, and then a frame to act on it.
 * @param {(program: Program) => void} action
 */
function send(action) {
  call(action);
  wantFrame();
}

/** False if the browser gives no WebGL2. */
function openContext() {
  // These are the options with which wgpu asks for the same context.
  view.context = view.canvas.getContext("webgl2", { antialias: false });
  if (view.context) view.canvas.addEventListener("webglcontextlost", replaceCanvas, { once: true });
  return Boolean(view.context);
}

/** A browser need never restore the context of the old one. */
function replaceCanvas() {
  if (app.hasStopped) return;
  const canvas = element("canvas");
  view.canvas.replaceWith(canvas);
  view.canvas = canvas;
  if (openContext()) {
    if (app.program) byId("cover").hidden = true;
    send((program) => program.moveTo(canvas));
  } else {
    cover("The browser has taken the graphics away. This page goes on once it gives them back.");
    setTimeout(replaceCanvas, CONTEXT_RETRY);
  }
}

/** A window that is moved to another screen keeps its size, but not its pixels. */
function watchPixelRatio() {
  wantFrame();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchPixelRatio, { once: true });
}

watchPixelRatio();
new ResizeObserver(() => wantFrame()).observe(stage);
document.addEventListener("fullscreenchange", () => wantFrame());
