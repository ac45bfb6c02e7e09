// Prints the figures of docs/performance.md. Arguments choose sections; with none, all run.
import { cpus } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromium as executablePath } from "../../site/tests/support/browsers.js";
import { repository, serve } from "../../site/tests/support/server.ts";
import { compilers } from "./compilers.ts";
import { grading } from "./grading.ts";
import { growth } from "./growth.ts";
import { judging } from "./judging.ts";
import type { Lab } from "./lab.ts";
import { loading } from "./loading.ts";
import { moves } from "./moves.ts";
import { peers } from "./peers.ts";
import { scaling } from "./scaling.ts";
import { semantics } from "./semantics.ts";
import { staging } from "./staging.ts";
import { transforms } from "./transforms.ts";
import { travel } from "./travel.ts";

const sections: Record<string, (lab: Lab) => Promise<void>> = {
  loading,
  peers,
  semantics,
  travel,
  moves,
  staging,
  compilers,
  scaling,
  transforms,
  growth,
  judging,
  grading,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections);
const unknown = chosen.find((name) => !sections[name]);
if (unknown) {
  console.error(`There is no section ${unknown}. Choose from: ${Object.keys(sections).join(", ")}.`);
  process.exit(2);
}

const server = await serve(join(repository, ".tools/bench"));
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(`${server.url}rung/`);
  await page.evaluate(() => window.rung.ready);
  console.log(`Chromium ${browser.version()}, on ${cpus().length} cores of ${cpus()[0]?.model}.`);
  for (const name of chosen) await sections[name]?.({ browser, url: server.url, page });
} finally {
  await browser.close();
  await server.stop();
}
