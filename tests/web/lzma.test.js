// The page's unpacker, against xz itself.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");

const source = fs.readFileSync(path.join(__dirname, "../../web/lzma.js"));
const xz = (input, ...options) => execFileSync("xz", ["--format=lzma", ...options], { input, maxBuffer: 1 << 28 });

/** Unpacks bytes that arrive `size` at a time. */
async function unpack(packed, size) {
  const lzma = await import(`data:text/javascript;base64,${source.toString("base64")}`);
  let at = 0;
  const pull = (stream) => (at < packed.length ? stream.enqueue(packed.subarray(at, (at += size))) : stream.close());
  return Buffer.from(await lzma.unpack(new ReadableStream({ pull })));
}

test("what xz packs comes back whole, in chunks of any size", async () => {
  for (const plain of [Buffer.alloc(0), Buffer.alloc(3 << 20, "ab"), source]) {
    for (const settings of ["preset=6", "lc=4,pb=0", "lc=0,lp=2,pb=4"]) {
      const packed = xz(plain, `--lzma1=${settings}`);
      for (const size of [1, 77, 1 << 16]) assert.ok(plain.equals(await unpack(packed, size)), `${settings} by ${size}`);
    }
  }
});

test("the site's program comes back whole", async () => {
  const packed = fs.readFileSync(path.join(process.env.SITE, "game.bin"));
  assert.ok(xz(packed, "--decompress").equals(await unpack(packed, 1 << 16)));
});

test("a download that is cut short, or is something else, is an error", async () => {
  const packed = xz(source);
  for (const bad of [packed.subarray(0, 5), packed.subarray(0, 999), Buffer.from("<!doctype html><title>Not found</title>")]) {
    await assert.rejects(unpack(bad, 100), /cut short|damaged/);
  }
});
