// The site in browsers that have no WebGPU. scripts/test-web runs this.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { Visitor, native } = require("./visitor.js");

const [SWARM, PLAY, RESUME] = [[640, 245], [640, 315], [640, 283]];

function drop(visitor, file) {
  return visitor.page.evaluate((bytes) => {
    const event = new Event("drop", { cancelable: true });
    event.dataTransfer = { files: [new File([new Uint8Array(bytes)], "dropped.replay")] };
    dispatchEvent(event);
  }, [...fs.readFileSync(file)]);
}

async function storedRuns(visitor) {
  const texts = await visitor.page.evaluate(() =>
    Object.keys(localStorage).filter((key) => key.includes("/scores/")).map((key) => btoa(localStorage[key])));
  return texts.map((text, index) => {
    const file = path.join(process.env.SCREENSHOTS, `stored-${index}.replay`);
    fs.writeFileSync(file, Buffer.from(text, "base64"));
    return native("replay", "--check", file, "--sim", "cpu");
  });
}

for (const [browser, flags] of [["chromium", ["--disable-gpu"]], ["firefox-esr", []]]) {
  test(`in ${browser}, the mouse plays Swarm on WebGL2, through a lost context`, async (t) => {
    const visitor = await Visitor.arriveIn(t, browser, flags);
    await visitor.hear(/Home/);
    await visitor.frames(20);
    await visitor.look(`${browser}-menu`);
    await visitor.click(...SWARM, /Title/);
    await visitor.click(...PLAY, /starting swarm/);
    for (let step = 0; step < 30; step++) {
      await visitor.page.mouse.move(320 + 8 * step, 180 + 90 * Math.sin(step / 4));
      await visitor.frames(2);
    }
    await visitor.look(`${browser}-swarm`);
    await visitor.page.evaluate(() => {
      const loss = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
      loss.loseContext();
      setTimeout(() => loss.restoreContext(), 1500);
    });
    await visitor.hear(/Pause/);
    await visitor.click(...RESUME);
    await visitor.frames(20);
    await visitor.look(`${browser}-restored`);
    await visitor.press("Escape", /Pause/);

    const [run, ...others] = await storedRuns(visitor);
    const same = ["--seed", run.seed, "--ticks", run.ticks, "--particles", run.particles];
    const idle = native("play", "swarm", "--bot", "idle", "--no-draw", "--sim", "cpu", ...same);
    assert.deepEqual(others, []);
    assert.ok(run.ticks > 30 && run.state_hash !== idle.state_hash);
  });

  test(`in ${browser}, each game's replay from the desktop ends in the same state on WebGL2`, async (t) => {
    const visitor = await Visitor.arriveIn(t, browser, flags);
    await visitor.hear(/Home/);
    assert.ok(await visitor.page.evaluate(() => document.querySelector("canvas").getContext("webgl2") !== null));
    for (const game of ["swarm", "starfall", "swing", "ledge", "pour"]) {
      const file = path.join(process.env.SCREENSHOTS, `${game}.replay`);
      const how = ["--bot", "play", "--seed", 3, "--ticks", 600, "--particles", "20k", "--no-draw", "--sim", "cpu"];
      const { state_hash } = native("play", game, ...how, "--record", file);
      await visitor.frames(30);
      await drop(visitor, file);
      await visitor.hear(/Viewer/);
      await visitor.frames(120);
      await visitor.look(`${browser}-${game}-replay`);
      for (let speed = 1; speed < 8; speed *= 2) await visitor.click(160, 674);
      assert.equal((await visitor.hear(/ends in state (\w+)/))[1], state_hash, game);
      await visitor.hear(/back to .*Home/);
    }
  });
}
