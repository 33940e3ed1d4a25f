// @ts-check
// Loads the game under a progress bar, and shows what becomes of it.

const NO_GRAPHICS = `This game needs WebGPU or WebGL2, and this browser offers neither.

Current versions of Chrome, Edge, Firefox and Safari do, with graphics acceleration turned on.`;

const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const bar = /** @type {HTMLProgressElement} */ (cover.querySelector("progress"));
const message = /** @type {HTMLElement} */ (cover.querySelector("p"));
const again = /** @type {HTMLElement} */ (cover.querySelector("button"));

/** @param {string} words */
function stop(words) {
  [cover.hidden, bar.hidden, again.hidden] = [false, true, words === NO_GRAPHICS];
  message.textContent = words;
}

/**
 * @param {string} name
 * @returns {Promise<ReadableStream<Uint8Array>>}
 */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.url} gave ${response.status}`);
  return response.body;
}

/**
 * What web/packer/src/lib.rs exports.
 * @typedef {{ memory: WebAssembly.Memory, chunk(length: number): number, unpack(): number, program(): number }} Unpacker
 */

/** @returns {Promise<Unpacker>} */
async function fetchUnpacker() {
  const { instance } = await WebAssembly.instantiate(await new Response(await download("unpack.wasm")).arrayBuffer());
  return /** @type {Unpacker} */ (instance.exports);
}

/** @returns {Promise<ArrayBuffer>} */
async function fetchProgram() {
  const [{ memory, chunk, unpack, program }, packed] = await Promise.all([fetchUnpacker(), download("game.bin")]);
  let length = 0;
  /** @param {Uint8Array} bytes */
  const write = (bytes) => {
    // This can replace `memory.buffer`, so it comes first.
    const at = chunk(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, at);
    length = unpack();
    bar.value += bytes.length;
  };
  await packed.pipeTo(new WritableStream({ write }));
  if (!length) throw new Error("the download is damaged or cut short");
  return memory.buffer.slice(program(), program() + length);
}

/** @returns {Promise<void>} */
async function start() {
  const canDraw = (await navigator.gpu?.requestAdapter()) ?? document.createElement("canvas").getContext("webgl2");
  if (!canDraw) return stop(NO_GRAPHICS);
  const [game, program] = await Promise.all([import("./game.js"), fetchProgram()]);
  await game.default({ module_or_path: program });
}

again.onclick = () => location.reload();
addEventListener("motefield", (event) => {
  const { state, words } = /** @type {CustomEvent<{ state: string, words: string }>} */ (event).detail;
  if (state !== "running") return stop(words || "The game has ended.");
  [document.title, cover.hidden] = [words, true];
  document.querySelector("canvas")?.focus();
});
start().catch((error) => {
  // winit throws this to leave `main` with the game still running. A panic has been shown already.
  if (!`${error}`.includes("exceptions for control flow") && again.hidden) stop(`The game cannot start: ${error}`);
});
