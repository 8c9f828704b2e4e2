import fs from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// The page's scripts are joined into one, in this order. Each may use only the names of those before it.
const read = (name) => fs.readFileSync(new URL(name, import.meta.url), "utf8");
const scripts = Array.from(read("index.html").matchAll(/\{include (\S+\.js)\}/g), (found) => found[1]);
const namesIn = (script) => Array.from(read(script).matchAll(/^(?:const|function|async function) (\w+)/gm), (found) => [found[1], "readonly"]);

export default [
  js.configs.recommended,
  ...scripts.map((script, place) => ({
    files: [script],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, wasm_bindgen: "readonly", ...Object.fromEntries(scripts.slice(0, place).flatMap(namesIn)) },
    },
    rules: {
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_$" }],
      "no-restricted-properties": ["error", ...["innerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  })),
  { files: ["eslint.config.js", "tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser, app: "readonly" } } },
];
