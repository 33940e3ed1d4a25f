// A server for the site, and someone who visits it.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { chromium } = require("playwright-core");
const puppeteer = require("puppeteer-core");

const { SITE, NATIVE, SCREENSHOTS } = process.env;
const SUB_PATH = "/some/where/";
// The window is this share of the games' view.
const SCALE = 0.5;
const OFFLINE = `--disable-quic --no-first-run --disable-background-networking --disable-component-update
  --disable-sync`.split(/\s+/);
const FLAGS = [...OFFLINE, ...`--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader
  --use-angle=swiftshader --use-webgpu-adapter=swiftshader`.split(/\s+/)];

const locate = (program) => execFileSync("sh", ["-c", 'command -v "$0"', program]).toString().trim();
const native = (...words) => JSON.parse(execFileSync(NATIVE, [...words.map(String), "--json"]));

function serve(request, response) {
  const file = path.join(SITE, request.url.slice(SUB_PATH.length) || "index.html");
  if (!request.url.startsWith(SUB_PATH) || !fs.existsSync(file)) return response.writeHead(404).end();
  const type = { ".html": "text/html", ".js": "text/javascript" }[path.extname(file)];
  response.writeHead(200, { "content-type": type ?? "application/octet-stream" });
  response.end(fs.readFileSync(file));
}

class Visitor {
  lines = [];
  errors = [];

  // `settings` is the text of a settings file, and `prepare` runs in the page before anything else.
  static async arrive(test, { settings = "", prepare, ratio = 1, ...device } = {}) {
    const executablePath = locate("chromium");
    const browser = await chromium.launch({ executablePath, args: [...FLAGS, `--force-device-scale-factor=${ratio}`] });
    test.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1280 * SCALE, height: 720 * SCALE }, deviceScaleFactor: ratio, ...device });
    return Visitor.enter(test, page, (...script) => page.addInitScript(...script), settings, prepare);
  }

  // The same in a browser as it comes, with only `flags`. Playwright would add its own, and cannot drive Firefox.
  static async arriveIn(test, program, flags) {
    const isFirefox = program.startsWith("firefox");
    const unsandboxed = !isFirefox && process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const profile = fs.mkdtempSync(path.join(os.tmpdir(), "motefield-"));
    const browser = await puppeteer.launch({
      browser: isFirefox ? "firefox" : "chrome",
      executablePath: locate(program),
      ...(isFirefox ? { headless: false } : { ignoreDefaultArgs: true }),
      args: isFirefox ? flags : ["--headless", `--user-data-dir=${profile}`, ...OFFLINE, ...unsandboxed, ...flags],
      defaultViewport: { width: 1280 * SCALE, height: 720 * SCALE },
    });
    test.after(async () => {
      await browser.close();
      fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    });
    const page = await browser.newPage();
    return Visitor.enter(test, page, (...script) => page.evaluateOnNewDocument(...script), "");
  }

  static async enter(test, page, runFirst, settings, prepare) {
    const server = http.createServer(serve);
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    test.after(() => server.close());
    const visitor = new Visitor();
    page.on("console", (it) => (it.type() === "error" ? visitor.errors : visitor.lines).push(it.text()));
    page.on("pageerror", (error) => visitor.errors.push(String(error)));
    if (settings !== null) {
      const text = `calibrated = true\nparticles = 20000\nname = "Tester"\n${settings}`;
      await runFirst((text) => (localStorage["motefield:motefield/settings.toml"] ??= text), text);
    }
    if (prepare) await runFirst(prepare);
    await page.goto(`http://127.0.0.1:${server.address().port}${SUB_PATH}`);
    return Object.assign(visitor, { page });
  }

  // Waits for a line of the game's log that has not been waited for yet.
  async hear(pattern) {
    for (const deadline = Date.now() + 300_000; Date.now() < deadline; ) {
      assert.deepEqual(this.errors, []);
      const index = this.lines.findIndex((line) => pattern.test(line));
      if (index >= 0) return this.lines.splice(index, 1)[0].match(pattern);
      await new Promise((done) => setTimeout(done, 50));
    }
    assert.fail(`no ${pattern} in ${this.lines.join("\n")}`);
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  // Positions are in the games' view.
  async click(x, y, opens) {
    await this.page.mouse.click(x * SCALE, y * SCALE);
    if (opens) await this.hear(opens);
  }

  async tap(x, y, opens) {
    await this.page.touchscreen.tap(x * SCALE, y * SCALE);
    if (opens) await this.hear(opens);
  }

  async press(key, opens) {
    await this.page.keyboard.press(key);
    if (opens) await this.hear(opens);
  }

  // Saves a screenshot, and checks that it has as many colours as only a drawn game has.
  async look(name) {
    const png = await this.page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
    const colors = await this.page.evaluate(async (bytes) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return new Set(new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer)).size;
    }, Buffer.from(png).toString("base64"));
    assert.ok(colors > 1000, `${name} has ${colors} colours`);
  }

  // Does `act`, and returns the file that it downloads.
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return download.path();
  }
}

module.exports = { Visitor, native };
