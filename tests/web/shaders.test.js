// Browsers compile WGSL with Tint, which is stricter than the naga that checks it on the desktop.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { Visitor } = require("./visitor.js");

const FOLDER = path.join(__dirname, "../../shaders");
const GAMES_OWN = "fn shade(in: Fragment) -> vec4f { return sample(in.uv) * in.params; }";

const read = (name) => fs.readFileSync(path.join(FOLDER, `${name}.wgsl`), "utf8");

// The file after all that it uses, as the engine puts them together.
function assemble(name, seen = new Set()) {
  if (seen.has(name)) return "";
  seen.add(name);
  const used = [...read(name).matchAll(/^\/\/ uses:(.*)/gm)].flatMap((line) => line[1].trim().split(/\s+/));
  return [...used.map((it) => assemble(it, seen)), read(name)].join("\n");
}

test("Chromium's compiler takes every shader", async (t) => {
  const names = fs.readdirSync(FOLDER, { recursive: true }).flatMap((file) => file.match(/.*(?=\.wgsl$)/) ?? []);
  const shaders = names
    .filter((name) => /@(compute|vertex|fragment)/.test(read(name)))
    .map((name) => [name, assemble(name) + (name.includes("shaded") ? GAMES_OWN : "")]);
  assert.ok(shaders.length > 30);
  const { page } = await Visitor.arrive(t);
  const faults = await page.evaluate(async (shaders) => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const faults = [];
    for (const [name, code] of shaders) {
      device.pushErrorScope("validation");
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      await device.popErrorScope();
      const errors = messages.filter((it) => it.type === "error");
      faults.push(...errors.map((it) => `${name}: ${it.message}, in: ${code.split("\n")[it.lineNum - 1].trim()}`));
    }
    return faults;
  }, shaders);
  assert.deepEqual(faults, []);
});
