// The page draws and plays as the desktop does.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { PNG } from "pngjs";

import { exported, ROOT, scratch, SITE, SITE_FILE, TWO_ROOMS, unflat, visit } from "./rig.js";

/** As `unflat render` would, with these files. */
async function render(page, files, link, size, hidePlayer = false) {
  const asked = { files: Object.entries(files), link: new URLSearchParams(link).toString(), size, hidePlayer };
  const base64 = await page.evaluate(({ files, link, size, hidePlayer }) => {
    for (const [name, text] of files) app.program.writeText(name, text);
    return app.program.render(link, "moves", size, hidePlayer).toBase64();
  }, asked);
  const bytes = Buffer.from(base64, "base64");
  return { rgba: bytes.subarray(0, -1), isWon: bytes.at(-1) === 1 };
}

/** Transparent pixels of the expected picture lie on an edge, and are not judged. */
function wrongPixels(rgba, { data }, tolerance) {
  assert.equal(rgba.length, data.length);
  let wrong = 0;
  for (let at = 0; at < data.length; at += 4) {
    wrong += data[at + 3] > 0 && [0, 1, 2].some((channel) => Math.abs(data[at + channel] - rgba[at + channel]) > tolerance);
  }
  return wrong;
}

test("the conformance pictures match", async (t) => {
  const read = (name, encoding) => fs.readFileSync(path.join(ROOT, "tests/conformance", name), encoding);
  const cases = JSON.parse(read("cases.json", "utf8")).filter((it) => it.picture);
  assert.ok(cases.length > 20);
  const page = await visit(t, SITE);
  const wrong = {};
  for (const { name, level, args, moves, picture } of cases) {
    const flag = (name) => args[args.indexOf(name) + 1];
    const files = { "a.toml": read(level, "utf8"), moves: moves.map((by) => by.join(" ")).join("\n") };
    const link = { level: "a.toml", look: "flat", ...(args.includes("--at") && { at: flag("--at") }) };
    const { rgba } = await render(page, files, link, flag("--size"), args.includes("--hide-player"));
    const count = wrongPixels(rgba, PNG.sync.read(read(picture)), 1);
    if (count > 0) wrong[name] = count;
  }
  assert.deepEqual(wrong, {});
});

test("every built-in look draws as on the desktop", async (t) => {
  const [page, folder] = [await visit(t, SITE), scratch(t)];
  for (const look of fs.readdirSync(path.join(ROOT, "shaders/looks"))) {
    unflat(folder, "render", "hut", "--look", look, "--size", "320x180", "--samples", "1", "-o", "a.png");
    const { rgba } = await render(page, { moves: "" }, { level: "hut", look }, "320x180");
    // The drivers differ, so a few pixels on edges do.
    const wrong = wrongPixels(rgba, PNG.sync.read(fs.readFileSync(path.join(folder, "a.png"))), 8);
    assert.ok(wrong < 0.01 * 320 * 180, `${look}: ${wrong}`);
  }
});

test("every saved winning run wins, and none does with half its moves", async (t) => {
  const page = await visit(t, SITE);
  const runs = fs.readdirSync(path.join(ROOT, "levels"), { recursive: true }).filter((name) => /\/.*\.moves$/.test(name));
  assert.equal(runs.length, 18);
  for (const run of runs) {
    const lines = fs.readFileSync(path.join(ROOT, "levels", run), "utf8").split("\n");
    const wins = async (lines) => (await render(page, { moves: lines.join("\n") }, { level: run.replace(".moves", ""), look: "flat" }, "16x16")).isWon;
    assert.deepEqual([await wins(lines), await wins(lines.slice(0, lines.length / 2))], [true, false], run);
  }
});

test("the site and an exported level are within their sizes", (t) => {
  assert.deepEqual(fs.readdirSync(path.dirname(SITE_FILE)), ["index.html"]);
  const sent = gzipSync(fs.readFileSync(SITE_FILE)).length;
  const { size } = fs.statSync(new URL(exported(t, { "a.toml": TWO_ROOMS }, "a.toml")));
  t.diagnostic(`the site is ${sent} bytes gzipped, and an export ${size}`);
  assert.ok(sent <= 5e6 && size <= 6e6);
});
