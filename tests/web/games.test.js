// The site, as players use it. scripts/test-web runs this.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { Visitor, native } = require("./visitor.js");

const GAMES = ["swarm", "starfall", "swing", "ledge", "pour"];
const card = (game) => [640, 219 + 88 * GAMES.indexOf(game)];
const [PLAY, END_THE_RUN] = [[640, 315], [640, 451]];

// From a run's result, by the keys.
async function saveReplay(visitor) {
  return visitor.download(async () => {
    await visitor.press("ArrowDown");
    await visitor.press("Enter");
  });
}

// It must check out on the desktop, and differ from the same run with nobody playing.
function assertWasPlayed(file) {
  const run = native("replay", "--check", file, "--sim", "cpu");
  const same = ["--seed", run.seed, "--ticks", run.ticks, "--particles", run.particles];
  const idle = native("play", run.game, "--bot", "idle", "--no-draw", "--sim", "cpu", ...same);
  assert.ok(run.ticks > 20);
  assert.notEqual(run.state_hash, idle.state_hash);
  return run;
}

test("a visitor downloads at most 6 MB, from a server that compresses nothing", () => {
  const files = fs.readdirSync(process.env.SITE, { recursive: true }).map((it) => fs.statSync(path.join(process.env.SITE, it)));
  const bytes = files.filter((it) => it.isFile()).reduce((sum, it) => sum + it.size, 0);
  assert.ok(bytes < 6e6, `${bytes} bytes`);
});

test("a first visit calibrates, is silent until a gesture, and follows its window", async (t) => {
  const prepare = () => {
    const sounds = (window.sounds = []);
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        sounds.push(this);
      }
    };
    // Playwright's own scripts count as gestures.
    Object.defineProperty(navigator.userActivation, "hasBeenActive", { get: () => window.wasClicked ?? false });
    addEventListener("pointerdown", () => (window.wasClicked = true), true);
  };
  const visitor = await Visitor.arrive(t, { settings: null, prepare });
  const { page } = visitor;
  await visitor.hear(/Home/);
  await visitor.frames(20);
  await visitor.look("menu");
  assert.equal(await page.title(), "Motefield");
  assert.match(await page.evaluate(() => localStorage["motefield:motefield/settings.toml"]), /calibrated = true/);
  assert.equal(await page.evaluate(() => sounds.length), 0);
  await visitor.click(20, 20);
  await page.waitForFunction(() => sounds.some((it) => it.state === "running"));

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setDeviceMetricsOverride", { width: 300, height: 400, deviceScaleFactor: 1, mobile: false });
  await page.waitForFunction(() => document.querySelector("canvas").width === 300);
  assert.deepEqual(visitor.errors, []);
});

test("a dense display gets all its pixels, and clicks still land", async (t) => {
  const visitor = await Visitor.arrive(t, { ratio: 2 });
  await visitor.hear(/Home/);
  await visitor.page.waitForFunction(() => document.querySelector("canvas").width === 1280);
  await visitor.click(...card("ledge"), /Title/);
});

test("keys play Ledge, and a hidden tab pauses it", async (t) => {
  const visitor = await Visitor.arrive(t);
  await visitor.hear(/Home/);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown"]) await visitor.press(key);
  await visitor.press("Enter", /Title/);
  await visitor.press("Enter", /starting ledge/);
  await visitor.page.keyboard.down("ArrowRight");
  await visitor.frames(40);
  await visitor.look("keys");
  await visitor.page.evaluate(() => {
    for (const value of ["hidden", "visible"]) {
      Object.defineProperty(document, "visibilityState", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }
  });
  await visitor.hear(/Pause/);
  await visitor.click(...END_THE_RUN, /Ending/);
  assertWasPlayed(await saveReplay(visitor));
});

test("the mouse plays Swarm, and its score survives a reload in mid-run", async (t) => {
  const visitor = await Visitor.arrive(t);
  await visitor.hear(/Home/);
  await visitor.click(...card("swarm"), /Title/);
  await visitor.click(...PLAY, /starting swarm/);
  for (let step = 0; step < 30; step++) {
    await visitor.page.mouse.move(320 + 8 * step, 180 + 90 * Math.sin(step / 4));
    await visitor.frames(2);
  }
  await visitor.look("mouse");
  await visitor.page.reload();
  await visitor.hear(/Home/);
  await visitor.click(...card("swarm"), /Title/);
  await visitor.click(560, 395, /Scoreboard/);
  await visitor.frames(20);
  await visitor.look("scores");
  await visitor.click(640, 189, /Viewer/);
  assert.ok(assertWasPlayed(await visitor.download(() => visitor.click(262, 674))).score > 0);
});

test("a finger plays Starfall", async (t) => {
  const visitor = await Visitor.arrive(t, { hasTouch: true });
  await visitor.hear(/Home/);
  await visitor.tap(...card("starfall"), /Title/);
  await visitor.tap(...PLAY, /starting starfall/);
  const devtools = await visitor.page.context().newCDPSession(visitor.page);
  const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 320, y: 300 });
  for (let step = 0; step < 25; step++) {
    await touch("touchMove", { x: 320 + 6 * step, y: 300 - 4 * step });
    await visitor.frames(2);
  }
  await visitor.look("touch");
  await touch("touchEnd");
  await visitor.tap(46, 674, /Pause/);
  await visitor.tap(...END_THE_RUN, /Ending/);
  assertWasPlayed(await saveReplay(visitor));
});

for (const sim of ["cpu", "gpu"]) {
  test(`each game's replay from the desktop ends in the same state on the ${sim}`, async (t) => {
    const visitor = await Visitor.arrive(t, { settings: `sim = "${sim}"\nrender_scale = 0.5` });
    // Playwright intercepts choosers only some time after it gets a listener, and a click could come first.
    visitor.page.on("filechooser", () => {});
    await visitor.hear(/Home/);
    await visitor.click(...card("swarm"), /Title/);
    await visitor.click(560, 395, /Scoreboard/);
    for (const game of GAMES) {
      const file = path.join(process.env.SCREENSHOTS, `${game}.replay`);
      const ticks = sim === "cpu" ? 900 : 90;
      const how = ["--bot", "play", "--seed", 3, "--ticks", ticks, "--particles", "5k", "--no-draw", "--sim", "cpu"];
      const { state_hash } = native("play", game, ...how, "--record", file);
      const [chooser] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.click(735, 611)]);
      await chooser.setFiles(file);
      await visitor.hear(/Viewer/);
      for (const _ of [2, 4, 8]) await visitor.click(160, 674);
      assert.equal((await visitor.hear(/ends in state (\w+)/))[1], state_hash, game);
      await visitor.hear(/back to .*Scoreboard/);
    }
  });
}

for (const [why, prepare] of Object.entries({
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }),
  blocks: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } }),
})) {
  test(`storage that ${why === "full" ? "is full" : "is blocked"} is named, and the game runs on`, async (t) => {
    const visitor = await Visitor.arrive(t, { settings: null, prepare });
    await visitor.hear(/Calibrating/);
    await visitor.press("Escape", new RegExp(`cannot save.*${why}`));
    await visitor.hear(/Home/);
    await visitor.frames(12);
    await visitor.look(`storage-${why}`);
    await visitor.click(...card("swarm"), /Title/);
    await visitor.click(...PLAY, /starting swarm/);
    await visitor.frames(20);
    await visitor.press("Escape", /Pause/);
    await visitor.click(...END_THE_RUN, /cannot save.*The score is kept/);
  });
}

test("a panic is shown, and its run is on the board afterwards", async (t) => {
  const visitor = await Visitor.arrive(t);
  await visitor.hear(/Home/);
  await visitor.click(...card("swarm"), /Title/);
  await visitor.click(...PLAY, /starting swarm/);
  await visitor.frames(60);
  // No engine expects a clock to run backwards past its start.
  await visitor.page.evaluate(() => void (performance.now = () => -1));
  await visitor.page.getByText(/panicked/).waitFor();
  const saved = await visitor.page.evaluate(() => Object.keys(localStorage));
  assert.equal(saved.filter((key) => key.includes("/scores/swarm/")).length, 1);
});

test("with neither WebGPU nor WebGL2, the page says so", async (t) => {
  const prepare = () => {
    delete Navigator.prototype.gpu;
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const { page, errors } = await Visitor.arrive(t, { prepare });
  await page.getByText(/needs WebGPU or WebGL2/).waitFor();
  assert.deepEqual(errors, []);
});

test("a download that fails or is damaged is named, and can be started again", async (t) => {
  const whole = fs.readFileSync(path.join(process.env.SITE, "game.bin"));
  const visitor = await Visitor.arrive(t);
  const { page } = visitor;
  await visitor.hear(/Home/);
  assert.equal(await page.locator("progress").evaluate((bar) => bar.position), 1);
  for (const [file, answer, words] of [
    ["game.bin", { status: 404 }, /game.bin gave 404/],
    ["unpack.wasm", { status: 404 }, /unpack.wasm gave 404/],
    ["game.bin", { body: "<!doctype html><title>Not found</title>" }, /damaged/],
    ["game.bin", { body: whole.subarray(0, -1) }, /cut short/],
    ["game.bin", { body: Buffer.from(whole).fill(0, 2e6, 2e6 + 4) }, /damaged/],
  ]) {
    await page.route(`**/${file}`, (route) => route.fulfill(answer), { times: 1 });
    await page.reload();
    await page.getByText(words).waitFor();
  }
  visitor.errors.length = 0;
  await page.getByText("Start again").click();
  await visitor.hear(/Home/);
});
