// Editing, typing shaders, opening and saving files, and what the browser keeps.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { PNG } from "pngjs";

import * as rig from "./rig.js";

const { BLUE, choose, click, dialogSays, downloaded, eventually, frames, GREEN, RED, reload, sees, SITE, titled, TWO_ROOMS, visit, withTwoRooms } = rig;

const PICTURED = 'look = "flat"\nroom = [{ name = "a", sprite = [{ image = "art/a.png", at = [0, 0], size = [40, 40] }] }]';

function png([red, green, blue]) {
  return PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([red, green, blue, 255]) }));
}

async function savedText(page) {
  return (await downloaded(page, () => click(page, "Save"))).bytes.toString();
}

async function gesture(page, ...steps) {
  for (const step of steps) {
    await step();
    await frames(page);
  }
}

test("a box drawn in the editor survives a reload, and Ctrl+S downloads it", async (t) => {
  const page = await visit(t, SITE);
  await click(page, "New");
  await titled(page, "my-level.toml - unflat editor");
  const blank = await savedText(page);
  const { mouse, keyboard } = page;
  await gesture(page, () => keyboard.press("b"), () => mouse.move(330, 200), () => mouse.down(), () => mouse.move(400, 260), () => mouse.move(440, 280), () => mouse.up());
  const drawn = await savedText(page);
  assert.ok(drawn.startsWith(blank) && drawn.length > blank.length + 30, drawn);

  await reload(page);
  await titled(page, "my-level.toml - unflat editor");
  const { name, bytes } = await downloaded(page, () => keyboard.press("Control+s"));
  assert.deepEqual([name, bytes.toString()], ["my-level.toml", drawn]);
});

test("the editor takes typing and pasting, and one undo takes back a word", async (t) => {
  const page = await withTwoRooms(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await click(page, "Edit");
  const { mouse, keyboard } = page;
  await gesture(page, () => keyboard.press("F2"), () => mouse.click(700, 200), () => keyboard.press("Control+End"), () => keyboard.type("# a"));
  await page.evaluate(() => navigator.clipboard.writeText("b"));
  await gesture(page, () => keyboard.insertText("\u00e9\u732b"), () => keyboard.press("Control+v"));
  assert.equal(await savedText(page), `${TWO_ROOMS}# a\u00e9\u732bb`);
  await gesture(page, () => keyboard.press("Control+z"));
  assert.equal(await savedText(page), TWO_ROOMS);
});

test("letters that are being composed are kept when their field is left", async (t) => {
  const page = await withTwoRooms(t);
  await click(page, "Edit");
  const { mouse, keyboard } = page;
  await gesture(page, () => keyboard.press("F2"), () => mouse.click(700, 200), () => keyboard.press("Control+End"), () => keyboard.type("#"));
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "\u732b", selectionStart: 1, selectionEnd: 1 });
  await gesture(page, () => mouse.click(300, 150));
  const save = () => page.locator("#stage").dispatchEvent("keydown", { key: "\u044b", code: "KeyS", ctrlKey: true });
  assert.equal((await downloaded(page, save)).bytes.toString(), `${TWO_ROOMS}#\u732b`);
});

test("Save ends a half-drawn wall, and refuses one that is only a point", async (t) => {
  const page = await visit(t, SITE);
  await click(page, "New");
  const { mouse, keyboard } = page;
  await gesture(page, () => frames(page), () => keyboard.press("w"), () => mouse.click(330, 200));
  await click(page, "Save");
  await dialogSays(page, "unfinished");
  await page.locator("dialog button").click();
  await gesture(page, () => mouse.click(440, 280));
  assert.equal((await savedText(page)).match(/\[\[room.wall\]\]/g).length, 2);
});

test("a level whose script leaves at once can still be mended, and dropped files each find their place", async (t) => {
  const page = await visit(t, SITE);
  await choose(page, { "a.toml": `script = "a.rhai"\n${TWO_ROOMS}`, "a.rhai": "fn tick() { leave(); }" });
  await page.waitForURL(/work=/);
  await titled(page, "unflat");
  await choose(page, { "a.rhai": "fn tick() {}", "surface.wgsl": "fn surface(s: Surface) -> vec4f { return vec4f(s.color.grb, 1.0); }" });
  assert.equal(await page.locator("dialog[open] p").innerText(), "a.rhai");
  await click(page, "Replace");
  await sees(page, GREEN);
});

test("after a write that failed, the next keeps all that was missed at the same address", async (t) => {
  const page = await visit(t, SITE);
  await choose(page, { "a.toml": `script = "a.rhai"\n${TWO_ROOMS}`, "a.rhai": "fn tick() {}" });
  await click(page, "Text");
  const address = page.url();
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...parts) {
      put.apply(this, parts);
      if (window.isFull && this.name === "works") this.transaction.abort();
    };
    window.isFull = true;
  });
  const field = page.getByLabel("Text of the file");
  await field.fill(TWO_ROOMS.replace("#ff0000", "#00ff00"));
  await sees(page, GREEN.map((it) => Math.round(it * (1 - 0x88 / 255))), [0.1, 0.05]);
  await page.locator("dialog button").click();
  await page.evaluate(() => (window.isFull = false));
  await page.getByLabel("File", { exact: true }).selectOption("a.rhai");
  await field.fill("// mended");
  await frames(page, 20);
  await reload(page);
  await sees(page, GREEN);
  assert.equal(page.url(), address);
});

test("typed WGSL shows at once, a fault is marked at its line, and both survive a reload", async (t) => {
  const page = await withTwoRooms(t);
  await click(page, "Shaders");
  const [field, shader] = [page.getByLabel("Text of the file"), (color) => `fn surface(s: Surface) -> vec4f {\n\n  return ${color};\n}`];
  await field.fill(shader("vec4f(0.0, 1.0, 0.0, 1.0)"));
  await sees(page, GREEN);
  await field.fill(shader("grean"));
  await page.locator("#code-fault", { hasText: "surface.wgsl:3:10" }).waitFor();
  const [mark, top] = [await page.locator("#code-marks div").boundingBox(), (await field.boundingBox()).y];
  assert.equal(mark.y - top, 2 * mark.height);
  await sees(page, GREEN, [0.9, 0.7]);

  await reload(page);
  await click(page, "Shaders");
  assert.equal(await field.inputValue(), shader("grean"));
  await field.fill(shader("vec4f(0.0, 0.0, 1.0, 1.0)"));
  await sees(page, BLUE);
  await reload(page);
  await sees(page, BLUE);
});

test("a copy of a built-in look has the values that it was played with", async (t) => {
  const page = await visit(t, `${SITE}#level=five-squares&look=neon&param=bloom%3D2.5`);
  await click(page, "Shaders");
  await page.getByLabel("File", { exact: true }).selectOption("my-look/look.toml");
  assert.match(await page.getByLabel("Text of the file").inputValue(), /bloom = \{ value = 2.5,/);

  await choose(page, { "a.toml": TWO_ROOMS.replace('"flat"', '"neon"\nparams = { bloom = 0.3 }') });
  await titled(page, "Two rooms - unflat");
  await page.goto((await rig.sharedLink(page)).replace("&files", "&param=bloom%3D2.5&files"));
  await frames(page);
  await click(page, "Shaders");
  assert.match(await rig.sharedLink(page), /param=bloom%3D2.5/);
});

test("a shader whose loop never ends is stopped and named", async (t) => {
  const page = await withTwoRooms(t);
  await click(page, "Shaders");
  const endless = "fn surface(s: Surface) -> vec4f {\n  var x = s.view.x;\n  while x < 1000.0 { x = sin(x); }\n  return vec4f(x);\n}";
  await page.getByLabel("Text of the file").fill(endless);
  await page.locator("#code-fault", { hasText: "surface.wgsl:3" }).waitFor();
  await sees(page, RED, [0.4, 0.7]);
});

test("a level waits for the image that it lacks, and its zip opens again elsewhere", async (t) => {
  const page = await visit(t, SITE);
  await choose(page, { "a.toml": PICTURED.replace("art/", "") });
  await titled(page, "a.toml - unflat");
  await choose(page, { "a.png": png(GREEN) });
  await sees(page, GREEN);
  await choose(page, { "a.png": png(BLUE) });
  await click(page, "Replace");
  await sees(page, BLUE);

  const { name, bytes } = await downloaded(page, () => click(page, "Save"));
  const other = await visit(t, SITE);
  await choose(other, { [name]: bytes });
  await sees(other, BLUE);
});

test("a folder opens by its chooser and by a drop, and a file by a drop", async (t) => {
  const folder = rig.scratch(t, { "g/a.toml": PICTURED, "g/art/a.png": png(GREEN), "two.toml": TWO_ROOMS });
  const page = await visit(t, await rig.serve(t, (_, response) => response.setHeader("content-type", "text/html").end(fs.readFileSync(rig.SITE_FILE))));
  const session = await page.context().newCDPSession(page);
  const drop = async (name) => {
    const data = { items: [], files: [path.join(folder, name)], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  };
  await drop("g");
  await sees(page, GREEN);
  await drop("two.toml");
  await sees(page, RED);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Open folder")]);
  await chooser.setFiles(path.join(folder, "g"));
  await sees(page, GREEN);
});

test("a built-in game is edited in a copy, which saves as a game that the desktop accepts", async (t) => {
  const page = await visit(t, `${SITE}#level=detours`);
  await click(page, "Edit");
  await titled(page, "1-the-far-bank.toml - unflat editor");
  const { name, bytes } = await downloaded(page, () => click(page, "Save"));
  const folder = rig.scratch(t, { [name]: bytes });
  rig.unzip(folder, name);
  rig.unflat(folder, "check", "detours");
  assert.ok(!fs.existsSync(path.join(folder, "torus.toml")));
  await click(page, "Close editor");
  await titled(page, "Detours");
});

test("two tabs on one work lose neither's edit, and work is listed until it is deleted", async (t) => {
  const first = await withTwoRooms(t);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await rig.loaded(second);
  for (const [page, floor, color] of [[first, "#00ff00", GREEN], [second, "#0000ff", BLUE]]) {
    await page.bringToFront();
    await click(page, "Text");
    await page.getByLabel("Text of the file").fill(TWO_ROOMS.replace("#ff0000", floor));
    await sees(page, color);
  }
  await reload(second);
  await sees(second, BLUE);
  await click(second, "My work");
  await second.getByRole("button", { name: "two.toml" }).last().click();
  await sees(second, GREEN);
  await second.keyboard.press("Escape");
  await titled(second, "unflat");
  await click(second, "My work");
  await eventually(async () => assert.equal(await second.getByRole("button", { name: "Two rooms, two.toml" }).count(), 2));
  await second.getByRole("button", { name: "Delete" }).last().click();
  await click(second, "Delete");
  await eventually(async () => assert.equal(await second.getByRole("button", { name: "two.toml" }).count(), 1));
});

test("a browser that keeps nothing says so, and the work can still be saved", async (t) => {
  const before = () => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  };
  const page = await visit(t, SITE, { before });
  await choose(page, { "two.toml": TWO_ROOMS });
  await dialogSays(page, "cannot keep your work");
  await click(page, "Close");
  await page.goBack();
  await dialogSays(page, "Save your work first?");
  await click(page, "Cancel");
  assert.equal(await savedText(page), TWO_ROOMS);
});
