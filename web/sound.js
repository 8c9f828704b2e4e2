// Plays the mixer's samples. They are made between frames, so some are always queued.

const BLOCK_FRAMES = 1024;
/** In seconds. The queue grows each time that it runs dry, and then shrinks slowly. */
const [LEAST_QUEUE, MOST_QUEUE] = [0.07, 0.4];

const sound = {
  /** @type {AudioContext | undefined} */
  context: undefined,
  isWanted: false,
  queue: LEAST_QUEUE,
  /** On the context's clock, in frames, so that blocks join exactly. */
  queuedUntil: 0,
};

/** Safari lets a context begin only within a key's or a touch's own event. */
function allowSound() {
  if (!app.program || navigator.userActivation?.hasBeenActive === false) return;
  if (!sound.context) {
    sound.context = new AudioContext();
    call((program) => program.allowSound());
  }
  sound.context.resume().catch(console.warn);
}

function startSound() {
  if (!sound.isWanted) setInterval(queueSound, 15);
  sound.isWanted = true;
  return sound.context?.sampleRate;
}

function queueSound() {
  const { context } = sound;
  if (context?.state !== "running") return;
  const rate = context.sampleRate;
  const now = Math.ceil(context.currentTime * rate);
  if (sound.queuedUntil < now) {
    if (sound.queuedUntil > 0) sound.queue = Math.min(sound.queue * 1.5, MOST_QUEUE);
    sound.queuedUntil = now + BLOCK_FRAMES;
  }
  while (sound.queuedUntil < now + sound.queue * rate) {
    const samples = new Float32Array(2 * BLOCK_FRAMES);
    call(() => wasm_bindgen.fillSound(samples));
    const buffer = context.createBuffer(2, BLOCK_FRAMES, rate);
    for (const ear of [0, 1]) buffer.copyToChannel(samples.filter((_, place) => place % 2 === ear), ear);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(sound.queuedUntil / rate);
    sound.queuedUntil += BLOCK_FRAMES;
    sound.queue = Math.max(sound.queue * 0.999, LEAST_QUEUE);
  }
}

for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) addEventListener(type, allowSound, true);
document.addEventListener("visibilitychange", () => {
  (document.hidden ? sound.context?.suspend() : sound.context?.resume())?.catch(console.warn);
});
