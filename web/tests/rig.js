// Chromium, and pages in it that fail a test if they ask the network for anything or throw.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const SITE_FILE = path.join(ROOT, "target/web/index.html");
export const SITE = pathToFileURL(SITE_FILE).href;
export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 1.5, hasTouch: true, isMobile: true };
/** Only how long a failure takes to be told. */
const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

/** A red room that leads, to the right, into a blue one. */
export const TWO_ROOMS = `
title = "Two rooms"
look = "flat"
[[room]]
name = "near"
floor = "#ff0000"
portal = [{ name = "way", points = [[1, -50], [1, 50]] }]
[[room]]
name = "far"
floor = "#0000ff"
[[link]]
from = "way"
room = "far"
one_way = true
`;
export const [RED, GREEN, BLUE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"],
});
after(() => browser.close());

/** A folder with these files in it, which lasts as long as the test. */
export function scratch(t, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "unflat-web-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

export function unflat(cwd, ...words) {
  return execFileSync(process.env.UNFLAT ?? path.join(ROOT, "target/debug/unflat"), words, { cwd, encoding: "utf8", stdio: "pipe" });
}

export function unzip(cwd, name) {
  execFileSync("python3", ["-m", "zipfile", "--extract", name, "."], { cwd });
}

/** Gives the address of the page that `unflat export` makes of some files. */
export function exported(t, files, ...words) {
  const folder = scratch(t, files);
  unflat(folder, "export", ...words, "--runtime", SITE_FILE, "-o", "out.html");
  return pathToFileURL(path.join(folder, "out.html")).href;
}

/** Gives the address of a server that answers with `send`. */
export async function serve(t, send) {
  const server = http.createServer(send);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** A new user, with storage of their own. `before` runs in each page before its scripts. */
export async function visit(t, address, { before, waits = true, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 900, height: 500 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  const faults = [];
  context.on("request", (request) => {
    if (!request.isNavigationRequest() && !request.url().startsWith("data:")) faults.push(`asked for ${request.url()}`);
  });
  context.on("weberror", (error) => faults.push(String(error.error())));
  // A request that the page's own policy stops is told here.
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(address);
  if (waits) await loaded(page);
  return Object.assign(page, { faults });
}

export async function loaded(page) {
  await page.locator("#cover").waitFor({ state: "hidden" });
  await frames(page);
}

export async function reload(page) {
  await page.reload();
  await loaded(page);
}

export async function frames(page, count = 3) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** Tries a check until it passes. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await new Promise((resolve) => setTimeout(resolve, 100))) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > end) throw failure;
    }
  }
}

/** The colour on the screen, at shares of the picture's width and height. By default that is just left of the player. */
export async function colorAt(page, [across, down] = [0.4, 0.4], frame = page) {
  const { x, y, width, height } = await frame.locator("#stage").boundingBox();
  const clip = { x: x + across * width, y: y + down * height, width: 2, height: 2 };
  return [...PNG.sync.read(await page.screenshot({ clip })).data.subarray(0, 3)];
}

export function sees(page, color, ...where) {
  return eventually(async () => assert.deepEqual(await colorAt(page, ...where), color));
}

export function titled(page, title) {
  return eventually(async () => assert.equal(await page.title(), title));
}

export function click(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Opens files by the chooser. */
export async function choose(page, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Open")]);
  await chooser.setFiles(Object.entries(files).map(([name, it]) => ({ name, mimeType: "", buffer: Buffer.from(it) })));
}

export async function withTwoRooms(t, options) {
  const page = await visit(t, SITE, options);
  await choose(page, { "two.toml": TWO_ROOMS });
  await sees(page, RED);
  return page;
}

/** Gives the download that an action starts, as its name and bytes. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
}

export async function sharedLink(page) {
  await click(page, "Share");
  const link = await page.getByLabel("Link").inputValue();
  await page.locator("dialog").getByRole("button", { name: "Close" }).click();
  return link;
}

export function dialogSays(page, words) {
  return page.locator("dialog[open]", { hasText: words }).waitFor();
}

/** Puts fingers on the screen, or with none lifts them all. */
export async function touch(page, ...points) {
  page.touches ??= await page.context().newCDPSession(page);
  const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
  await page.touches.send("Input.dispatchTouchEvent", { type: points.length > 0 ? "touchStart" : "touchEnd", touchPoints });
}
