// Finds the browsers of the tests. Run as a script, it fails if there is no Chromium.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium as playwrights } from "@playwright/test";

/** @param {string | undefined} chosen @param {string[]} names @param {string[]} elsewhere */
function find(chosen, names, elsewhere) {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const usual = [...names.flatMap((name) => directories.map((directory) => join(directory, name))), ...elsewhere];
  return (chosen ? [chosen] : usual).find((path) => existsSync(path));
}

// The headless shell comes first: a whole browser spends much of a test on drawing its own window.
export const chromium = find(
  process.env.CHROMIUM,
  ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
  ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", playwrights.executablePath()],
);
export const firefox = find(
  process.env.FIREFOX,
  ["firefox-esr", "firefox"],
  ["/Applications/Firefox.app/Contents/MacOS/firefox"],
);

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exit(chromium ? 0 : 1);
