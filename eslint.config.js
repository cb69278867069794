import { readFileSync } from "node:fs";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

const exempt = new URL(".ci/tsconfig.exempt.json", import.meta.url);
/** @type {{ files: string[] }} */
const { files } = JSON.parse(readFileSync(exempt, "utf8"));
const BROWSER = ["**/static/**/*.{js,mjs}"];

export default defineConfig(
  globalIgnores([".venv", ".*_cache", "dist", ...files.map((file) => file.replace("../", ""))]),
  js.configs.recommended,
  { files: BROWSER, languageOptions: { globals: globals.browser } },
  { ignores: BROWSER, languageOptions: { globals: globals.nodeBuiltin } },
);
