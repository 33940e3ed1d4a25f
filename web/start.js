// @ts-check
// Loads the game under a progress bar, and shows what becomes of it.

import { unpack } from "./lzma.js";

/** Where there is no xz, scripts/build-web packs with gzip and changes this. */
const IS_LZMA = true;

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

/** @returns {Promise<Uint8Array>} */
async function fetchProgram() {
  const response = await fetch(new URL("game.bin", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.url} gave ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const packed = response.body.pipeThrough(counter);
  if (IS_LZMA) return unpack(packed);
  return new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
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
