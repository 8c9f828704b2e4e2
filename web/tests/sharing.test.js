// Links and exports, and what a stranger may put in them.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { crc32, deflateRawSync } from "node:zlib";

import * as rig from "./rig.js";

const { BLUE, choose, click, dialogSays, downloaded, GREEN, RED, sees, sharedLink, SITE, titled, TWO_ROOMS, visit, withTwoRooms } = rig;

/** Swaps green and blue. */
const SHADER = "fn surface(s: Surface) -> vec4f { return vec4f(s.color.rbg, 1.0); }";

/** A zip of one file, which may lie about its size. */
function zipOf(name, content, size = content.length) {
  const numbers = (...pairs) => Buffer.concat(pairs.map(([bytes, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, bytes)));
  const [packed, title] = [deflateRawSync(content), Buffer.from(name)];
  const about = numbers([2, 20], [2, 0], [2, 8], [4, 0x210000], [4, crc32(content)], [4, packed.length], [4, size], [2, title.length], [2, 0]);
  const entry = Buffer.concat([numbers([4, 0x04034b50]), about, title, packed]);
  const list = Buffer.concat([numbers([4, 0x02014b50], [2, 20]), about, Buffer.alloc(14), title]);
  return Buffer.concat([entry, list, numbers([4, 0x06054b50], [4, 0], [2, 1], [2, 1], [4, list.length], [4, entry.length], [2, 0])]);
}

function linkTo(zip) {
  return `${SITE}#level=a.toml&files=${zip.toString("base64url")}`;
}

test("a link opens the same level, look and script where the player stood, and can be edited", async (t) => {
  const page = await visit(t, SITE);
  const level = `script = "a.rhai"\n${TWO_ROOMS.replace('"flat"', '"."')}`;
  await choose(page, { "a.toml": level, "surface.wgsl": SHADER, "a.rhai": 'fn start() { print("ran"); }', "notes.toml.txt": "private" });
  await sees(page, RED);
  await page.keyboard.down("d");
  await sees(page, GREEN);
  await page.keyboard.up("d");
  await rig.frames(page, 10);
  const link = await sharedLink(page);
  assert.equal(page.url(), link);
  assert.match(link, /#level=a.toml&room=far&at=[^&]+&frame=1.0,0.0,0.0,1.0&files=[\w-]+$/);

  await rig.reload(page);
  assert.equal(await page.evaluate(() => app.files.size), 4, "a reload has all of the work, and not only what the link holds");

  const other = await visit(t, "about:blank", { waits: false });
  await Promise.all([other.waitForEvent("console", (it) => it.text() === "ran"), other.goto(link)]);
  await sees(other, GREEN);
  assert.equal(await sharedLink(other), link);
  await click(other, "Text");
  assert.deepEqual(await other.locator("option").allTextContents(), ["a.rhai", "a.toml", "surface.wgsl"]);
  assert.equal(await other.getByLabel("Text of the file").inputValue(), level);
  await click(other, "Edit");
  await titled(other, "a.toml - unflat editor");
});

test("a link that was made for the first release still opens", async (t) => {
  const link = fs.readFileSync(path.join(rig.ROOT, "src/pack/first-link.txt"), "utf8").trim();
  await sees(await visit(t, `${SITE}#${link}`), BLUE);
});

test("what is too long for a link is offered as a file, which plays", async (t) => {
  const page = await visit(t, SITE);
  await choose(page, { "long.toml": `${TWO_ROOMS}# ${randomBytes(60_000).toString("hex")}` });
  await click(page, "Share");
  await dialogSays(page, "too long for a link");
  const { name, bytes } = await downloaded(page, () => click(page, "One HTML file"));
  assert.ok(name === "long.html" && bytes.length <= 6e6);
  await sees(await visit(t, pathToFileURL(path.join(rig.scratch(t, { [name]: bytes }), name)).href), RED);
});

test("the page's zip and the command's each hold an index.html that plays, and open in the page again", async (t) => {
  const page = await withTwoRooms(t);
  await click(page, "Export");
  const { bytes } = await downloaded(page, () => click(page, "Zip for itch.io"));
  const folder = rig.scratch(t, { "page.zip": bytes, "two.toml": TWO_ROOMS, "swap/surface.wgsl": SHADER });
  rig.unflat(folder, "export", "two.toml", "--look", "swap", "--runtime", rig.SITE_FILE, "-o", "command.zip");
  for (const [zip, far] of [["command.zip", GREEN], ["page.zip", BLUE]]) {
    rig.unzip(folder, zip);
    const played = await visit(t, pathToFileURL(path.join(folder, "index.html")).href);
    await sees(played, far, [0.62, 0.5]);
    await choose(page, { [zip]: fs.readFileSync(path.join(folder, zip)) });
    await sees(page, far, [0.62, 0.5]);
    assert.equal(await page.locator("dialog[open]").count(), 0);
  }
});

test("an exported built-in game plays with no gallery in it", async (t) => {
  const address = rig.exported(t, {}, "low-tide");
  assert.ok(!fs.readFileSync(new URL(address), "utf8").includes('data-part="gallery">'));
  const page = await visit(t, address, rig.PHONE);
  await titled(page, "Low Tide");
  await page.keyboard.press("Enter");
  await page.touchscreen.tap(350, 10);
  await page.getByRole("button", { name: "throw" }).waitFor();
});

test("a stranger's text stays text", async (t) => {
  const text = "</script></title><img src=x onerror=window.ran=1><!--";
  const level = TWO_ROOMS.replace("Two rooms", text);
  const exported = await visit(t, rig.exported(t, { "a.toml": level }, "a.toml"));
  await titled(exported, `${text} - unflat`);
  await sees(exported, RED);

  const page = await visit(t, linkTo(zipOf("a.toml", level)));
  await click(page, "Text");
  await page.getByLabel("Text of the file").fill(`a = ${text}`);
  await page.locator("#code-fault", { hasText: text }).waitFor();
  await choose(page, { "<img src=x>.toml": level });
  await click(page, "My work");
  await page.getByRole("button", { name: `${text}, <img src=x>.toml` }).waitFor();
  await page.goto(`${SITE}#level=${text}`);
  await dialogSays(page, "<img src=x");
  for (const it of [page, exported]) assert.deepEqual(await it.evaluate(() => [window.ran, document.images.length]), [undefined, 0]);
});

test("a level that names an address makes the page fetch nothing", async (t) => {
  const level = 'room = [{ name = "a", sprite = [{ image = "http://127.0.0.1:9/a.png", at = [0, 0], size = [1, 1] }] }]';
  const page = await visit(t, linkTo(zipOf("a.toml", level)));
  await click(page, "Text");
  await page.locator("#code-fault", { hasText: "is not there" }).waitFor();
});

test("a damaged or swollen link or zip is refused, and the open work stays", async (t) => {
  const page = await withTwoRooms(t);
  const [sound, swollen] = [linkTo(zipOf("a.toml", TWO_ROOMS)), Buffer.alloc(9 << 20, " ")];
  for (const [link, words] of [
    [sound.slice(0, -40), "damaged or cut short"],
    [`${sound.slice(0, -160)}AAAA${sound.slice(-156)}`, "damaged or cut short"],
    [linkTo(zipOf("a.toml", swollen)), "over the limit of 8 MiB"],
    [linkTo(zipOf("a.toml", swollen, 100)), "damaged or cut short"],
    [linkTo(zipOf("b.toml", TWO_ROOMS)), "no file or built-in level named `a.toml`"],
    [`${SITE}#level=torus&at=1`, "`at` is damaged"],
    [`${SITE}#work=none`, "another browser keeps"],
  ]) {
    await page.goto(link);
    await dialogSays(page, words);
    await click(page, "Close");
  }
  for (const [files, words] of [
    [{ "a.zip": zipOf("a.toml", swollen, 200 << 20) }, "over the limit of 128 MiB"],
    [{ "a.zip": "not a zip" }, "damaged"],
    [{ "a.tmx": "<map/>" }, "unflat import"],
  ]) {
    await choose(page, files);
    await dialogSays(page, words);
    await click(page, "Close");
  }
  await sees(page, RED);
  assert.equal((await downloaded(page, () => click(page, "Save"))).bytes.toString(), TWO_ROOMS);
});
