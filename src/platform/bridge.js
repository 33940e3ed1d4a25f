// @ts-check
// The page's side of browser.rs.

const PREFIX = "motefield:";
/** One byte past the engine's limit, which is enough for it to refuse the file. */
const MOST_BYTES = 64 * 2 ** 20 + 1;

/** The file that the player last picked or dropped.
 * @type {{ path: string, bytes: Uint8Array, isNew: boolean } | undefined} */
let dropped;

/** It is null if the canvas has WebGPU.
 * @type {WebGL2RenderingContext | null | undefined} */
let webGl;

/** @param {File | undefined} file */
async function take(file) {
  if (!file) return;
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  dropped = { path: file.name, bytes, isNew: true };
}

/** @returns {void} */
export function attach() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  });
  // Phones take contexts away freely. Only a loss that is claimed like this is ever made good.
  addEventListener("webglcontextlost", (event) => event.preventDefault(), { capture: true });
  // The canvas would swallow the browser's own keys.
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && /^[rlt0+=-]$/i.test(event.key);
    if (isShortcut || ["F5", "F11", "F12"].includes(event.key)) event.stopPropagation();
  }, { capture: true });
}

/** @param {string} state @param {string} words */
export function announce(state, words) {
  if (state === "failed") console.error(words);
  dispatchEvent(new CustomEvent("motefield", { detail: { state, words } }));
}

/** @param {"error" | "warn" | "info" | "debug"} level @param {string} message */
export function print(level, message) {
  console[level](message);
}

/** @returns {boolean} */
export function hasHadGesture() {
  return navigator.userActivation?.hasBeenActive ?? true;
}

/** Only for a canvas that has a context already, since asking would otherwise make one.
 * @param {HTMLCanvasElement} canvas @returns {boolean} */
export function isWebGlLost(canvas) {
  if (webGl === undefined) webGl = canvas.getContext("webgl2");
  return webGl?.isContextLost() ?? false;
}

/** Storage that is blocked holds nothing.
 * @returns {Storage | undefined} */
function storage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/** Each byte is stored as one character.
 * @param {string} path @returns {Uint8Array | undefined} */
export function read(path) {
  if (path === dropped?.path) return dropped.bytes;
  const text = storage()?.getItem(PREFIX + path);
  return text == null ? undefined : Uint8Array.from(text, (it) => it.charCodeAt(0));
}

/** @param {string} path @param {Uint8Array} bytes */
export function write(path, bytes) {
  const place = storage();
  if (!place) throw "the browser blocks this page's storage";
  try {
    place.setItem(PREFIX + path, Array.from(bytes, (it) => String.fromCharCode(it)).join(""));
  } catch {
    throw "the browser's storage for this page is full";
  }
}

/** @param {string} path */
export function remove(path) {
  storage()?.removeItem(PREFIX + path);
}

/** @param {string} folder @returns {string[]} */
export function list(folder) {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(`${PREFIX}${folder}/`));
  return keys.map((key) => key.slice(PREFIX.length));
}

/** @param {string} name @param {Uint8Array} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @returns {void} */
export function askForFile() {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => take(input.files?.[0]);
  input.click();
}

/** @returns {string | undefined} */
export function nextDropped() {
  if (!dropped?.isNew) return undefined;
  dropped.isNew = false;
  return dropped.path;
}
