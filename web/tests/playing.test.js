// Keys, the mouse and fingers, sound, and what the browser may do to a page.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import * as rig from "./rig.js";

const { BLUE, click, eventually, exported, frames, GREEN, PHONE, RED, sees, SITE, titled, touch, TWO_ROOMS, visit } = rig;

const twoRooms = (t) => exported(t, { "two.toml": TWO_ROOMS }, "two.toml");

/** Each of its buttons takes the player to a room of its own. */
const BUTTONS = {
  "a.toml": `look = "flat"
script = "a.rhai"
room = [{ name = "red", floor = "#ff0000" }, { name = "green", floor = "#00ff00" }, { name = "blue", floor = "#0000ff" }]`,
  "a.rhai": `fn press(button) {
    if button == "fire" { player.place = place("green", [0, 0]); }
    if button == "right-click" { player.place = place("blue", [0, 0]); }
    if button == "click" { player.place = place("red", [0, 0]); }
}`,
};

test("the gallery opens a level by a click, by its name, and again after a reload", async (t) => {
  const page = await visit(t, SITE);
  await page.mouse.click(150, 400);
  await titled(page, "The long tunnel - unflat");
  assert.equal(page.url(), `${SITE}#level=long-tunnel`);
  const entries = await page.evaluate(() => history.length);
  await page.keyboard.press("Escape");
  await titled(page, "unflat");
  await page.keyboard.press("Enter");
  await titled(page, "The long tunnel - unflat");
  assert.equal(await page.evaluate(() => history.length), entries);
  await page.goBack();
  await titled(page, "unflat");
  await page.goto(`${SITE}#level=low-tide`);
  await titled(page, "Low Tide");
  await rig.reload(page);
  await titled(page, "Low Tide");
  await page.goto(`${SITE}#level=tors`);
  await rig.dialogSays(page, "did you mean `torus`?");
});

test("a held key walks through a portal, by its place on any layout", async (t) => {
  const page = await visit(t, twoRooms(t));
  await sees(page, RED);
  assert.ok(await page.locator("#bar").isHidden());
  await page.keyboard.down("d");
  await sees(page, BLUE);

  await rig.reload(page);
  await page.keyboard.press("Escape");
  await sees(page, RED);
  await page.locator("#stage").dispatchEvent("keydown", { key: "\u0432", code: "KeyD" });
  await sees(page, BLUE);
});

test("the held mouse button walks through a portal", async (t) => {
  const page = await visit(t, twoRooms(t), { deviceScaleFactor: 1.25 });
  assert.deepEqual(await page.locator("canvas").evaluate((it) => [it.width, it.height]), [1125, 625]);
  await page.mouse.move(700, 250);
  await page.mouse.down();
  await sees(page, BLUE);
});

test("on a phone, a touch and the stick each walk through a portal", async (t) => {
  const page = await visit(t, twoRooms(t), PHONE);
  await sees(page, RED);
  await touch(page, [330, 320]);
  await sees(page, BLUE);
  await touch(page);

  await rig.reload(page);
  await sees(page, RED);
  const { x, y, width, height } = await page.locator("#stick").boundingBox();
  await touch(page, [x + 0.9 * width, y + height / 2]);
  await sees(page, BLUE);
});

test("the first swipe scrolls the gallery", async (t) => {
  const page = await visit(t, SITE, PHONE);
  await touch(page, [180, 600]);
  for (let y = 600; y > 100; y -= 50) {
    await page.touches.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 180, y, id: 0 }] });
    await frames(page, 2);
  }
  // A finger that rests before it is lifted flings nothing.
  await page.waitForTimeout(500);
  await touch(page);
  await frames(page);
  await page.touchscreen.tap(180, 400);
  await page.waitForURL(/level=/);
  assert.doesNotMatch(page.url(), /long-tunnel/);
});

test("an upright phone shows the level's view across its width", async (t) => {
  const level = 'view = 10\nlook = "flat"\nroom = [{ name = "a", floor = "#ff0000", shape = [{ circle = { at = [4.5, 0], radius = 0.3 }, color = "#00ff00" }] }]';
  await sees(await visit(t, exported(t, { "a.toml": level }, "a.toml"), PHONE), GREEN, [0.95, 0.5]);
});

test("a finger works a game's keys and both mouse buttons", async (t) => {
  const page = await visit(t, exported(t, BUTTONS, "a.toml"), PHONE);
  await page.getByRole("button", { name: "fire" }).tap();
  await sees(page, GREEN);
  await page.getByRole("button", { name: "right-click" }).tap();
  await page.touchscreen.tap(100, 100);
  await sees(page, BLUE);
  await page.touchscreen.tap(100, 100);
  await sees(page, RED);
});

test("a game's progress survives a reload", async (t) => {
  const level = (floor, x) => `look = "flat"\nroom = [{ name = "a", floor = "${floor}", goal = [{ circle = { at = [${x}, 0], radius = 0.5 } }] }]`;
  const game = '[game]\nname = "Tiny"\nid = "tiny"\nlevels = ["1.toml", "2.toml"]';
  const page = await visit(t, exported(t, { "g/game.toml": game, "g/1.toml": level("#ff0000", 1.5), "g/2.toml": level("#0000ff", -9) }, "g"));
  await page.keyboard.press("Enter");
  await sees(page, RED);
  await page.keyboard.down("d");
  await sees(page, BLUE);
  await page.keyboard.up("d");
  await rig.reload(page);
  await page.keyboard.press("Enter");
  await sees(page, BLUE);
});

test("sound starts with the first touch, and comes from its side", async (t) => {
  const before = () => {
    window.heard = [0, 0];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      for (const ear of [0, 1]) window.heard[ear] += this.buffer.getChannelData(ear).reduce((sum, it) => sum + it * it, 0);
      start.call(this, when);
    };
  };
  const level = 'look = "flat"\nroom = [{ name = "a", sound = [{ file = "hum", at = [-2, 0] }] }]';
  const page = await visit(t, exported(t, { "a.toml": level }, "a.toml"), { ...PHONE, before });
  await frames(page, 30);
  assert.deepEqual(await page.evaluate(() => window.heard), [0, 0]);
  await page.touchscreen.tap(180, 320);
  await eventually(async () => {
    const [left, right] = await page.evaluate(() => window.heard);
    assert.ok(left > 1 && left > 2 * right, `${left} and ${right}`);
  });
});

test("a lost context comes back, each time, with the player where they were", async (t) => {
  const page = await visit(t, twoRooms(t));
  await page.keyboard.down("d");
  await sees(page, BLUE);
  await page.keyboard.up("d");
  for (let loss = 0; loss < 2; loss++) {
    await page.locator("canvas").evaluate(async (canvas) => {
      canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
      await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
    });
    await frames(page);
    await sees(page, BLUE);
  }
});

test("a context that is lost while the page loads comes back too", async (t) => {
  const before = () => addEventListener("DOMContentLoaded", () => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await sees(await visit(t, twoRooms(t), { before }), RED);
});

test("with no WebGL2 there is a plain message", async (t) => {
  const page = await visit(t, SITE, { waits: false, before: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  assert.match(await page.locator("#cover").innerText(), /^This page needs WebGL2/);
});

test("a script that never returns is stopped, and the page goes on", async (t) => {
  const deep = `fn down(n) { ${"if n > 0 { ".repeat(8)} down(n + 1); ${"}".repeat(8)} }\nfn tick() { down(1); }`;
  for (const script of ["fn tick() { loop {} }", deep]) {
    const page = await visit(t, SITE);
    await rig.choose(page, { "a.toml": `script = "a.rhai"\n${TWO_ROOMS}`, "a.rhai": script });
    await click(page, "Text");
    await page.locator("#code-fault", { hasText: "limit" }).waitFor();
  }
});

test("the progress bar follows the download, and a page that is cut short says so", async (t) => {
  const site = fs.readFileSync(rig.SITE_FILE);
  const responses = [];
  const address = await rig.serve(t, (_, response) => {
    responses.push(response.setHeader("content-type", "text/html"));
    response.write(site.subarray(0, site.length / 2));
  });
  const page = await visit(t, "about:blank", { waits: false });
  await page.goto(address, { waitUntil: "commit" });
  await eventually(async () => assert.ok(Math.abs((await page.locator("progress").evaluate((it) => it.position)) - 0.5) < 0.1));
  responses[0].end();
  await page.locator("#cover", { hasText: "cut short" }).waitFor();
});

test("in a frame it leaves the wheel and the focus to the outer page, and keeps the arrows", async (t) => {
  const game = fs.readFileSync(new URL(twoRooms(t)));
  const outer = '<link rel="icon" href="data:,"><body style="height: 5000px"><iframe src="game" width="600" height="450"></iframe>';
  const address = await rig.serve(t, ({ url }, response) => response.setHeader("content-type", "text/html").end(url === "/" ? outer : game));
  const page = await visit(t, address, { waits: false });
  const frame = page.frameLocator("iframe");
  await sees(page, RED, [0.4, 0.4], frame);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
  for (const scrolled of [20, 40]) {
    await page.mouse.move(300, 100);
    await page.mouse.wheel(0, 20);
    await eventually(async () => assert.equal(await page.evaluate(() => scrollY), scrolled));
    await page.mouse.click(300, 100);
  }
  for (const key of ["ArrowDown", "Space", "ArrowRight"]) await page.keyboard.down(key);
  await sees(page, BLUE, [0.4, 0.4], frame);
  assert.equal(await page.evaluate(() => scrollY), 40);
});
