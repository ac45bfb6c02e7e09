// What a first visit fetches, how soon it shows a result, and how typing feels.
import { statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { dist } from "../../site/tests/support/server.ts";
import { figure, type Lab, median, sample, spread, table } from "./lab.ts";

/** A page with nothing cached. */
async function withFreshPage<T>(lab: Lab, use: (page: Page) => Promise<T>): Promise<T> {
  const page = await lab.browser.newPage({ serviceWorkers: "block" });
  try {
    return await use(page);
  } finally {
    await page.close();
  }
}

/** Milliseconds from the start of navigation until #result has text. */
async function firstResult(page: Page, address: string): Promise<number> {
  await page.addInitScript(() => {
    const shown = new Promise((resolve) => {
      new MutationObserver(() => {
        if (document.getElementById("result")?.textContent) resolve(performance.now());
      }).observe(document, { childList: true, subtree: true, characterData: true });
    });
    Object.assign(window, { shown });
  });
  await page.goto(address, { waitUntil: "commit" });
  return page.evaluate<number>("window.shown");
}

const firstVisit = "rung/#code=1%2B2";

async function gzippedBytes(lab: Lab, page: Page): Promise<number> {
  const fetched = new Set<string>();
  page.on("request", (request) => fetched.add(request.url()));
  await firstResult(page, lab.url + firstVisit);
  let bytes = 0;
  for (const address of fetched) {
    if (address.startsWith("http")) bytes += gzipSync(await (await fetch(address)).arrayBuffer(), { level: 9 }).length;
  }
  return bytes;
}

/** Milliseconds from each key to the next frame, in a 2,000-line program. */
async function typing(lab: Lab, page: Page, withEngine: boolean): Promise<number[]> {
  if (!withEngine) await page.route("**/*.wasm", () => {});
  await page.goto(`${lab.url}rung/`, { waitUntil: "domcontentloaded" });
  if (withEngine) await page.evaluate(() => window.rung.ready);
  await page.locator("#editor .cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  const definitions = Array.from({ length: 1999 }, (_, i) => `let f${i} x = x * ${i} + 1 in\n`).join("");
  await page.keyboard.insertText(`${definitions}while true do 1`);
  if (withEngine) await page.keyboard.press("Control+Enter");
  return sample(
    async () => {
      await page.evaluate(() => {
        const drawn = new Promise((resolve) => {
          const measure = (key: Event) => requestAnimationFrame(() => resolve(performance.now() - key.timeStamp));
          addEventListener("keydown", (key) => addEventListener("input", () => measure(key), { once: true }), {
            once: true,
            capture: true,
          });
        });
        Object.assign(window, { drawn });
      });
      await page.keyboard.press("1");
      const milliseconds = await page.evaluate<number>("window.drawn");
      await page.waitForTimeout(Math.random() * 400); // long enough, at times, for a check to start
      return milliseconds;
    },
    41,
    5,
  );
}

export async function loading(lab: Lab): Promise<void> {
  const [ours, hello]: [number[], number[]] = [[], []];
  for (let i = 0; i < 9; i++) {
    ours.push(await withFreshPage(lab, (page) => firstResult(page, lab.url + firstVisit)));
    hello.push(await withFreshPage(lab, (page) => firstResult(page, `${lab.url}hello/`)));
  }
  const inMegabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;
  table(
    "Loading and typing",
    ["Measure", "Figure"],
    [
      [
        "Fetched for the first result, gzipped",
        inMegabytes(await withFreshPage(lab, (page) => gzippedBytes(lab, page))),
      ],
      ["`dist/rung.html`", inMegabytes(statSync(join(dist, "rung.html")).size)],
      ["First result from a cold start, ms", spread(ours)],
      ['The same for Go\'s "hello world", ms', spread(hello)],
      ["Ratio", figure(median(ours) / median(hello))],
      [
        "Key to frame in 2,000 lines, with the engine running, ms",
        spread(await withFreshPage(lab, (page) => typing(lab, page, true))),
      ],
      [
        "The same before the engine has loaded, ms",
        spread(await withFreshPage(lab, (page) => typing(lab, page, false))),
      ],
    ],
  );
}
