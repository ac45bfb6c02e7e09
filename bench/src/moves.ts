// A move in the Step view, from the click until its picture is laid out, deep in a recursion and near its top.
import type { Page } from "@playwright/test";
import { figure, type Lab, median, spread, table } from "./lab.ts";

const depths = [10, 100_000];

/** At the bottom of the recursion, line 2 has enough to do for all the moves that are timed. */
const program = (depth: number) => `letrec f n = if n == 0 then
  (let s = 0 in let add a b = a + b in for i = 1 to 200 do s := add s i; s)
else 1 + f (n - 1) in f ${depth}`;

function timeClicks(page: Page, button: string, count: number): Promise<number[]> {
  return page.evaluate(
    async ({ button, count }) => {
      const pane = document.querySelector("#pane-1") as HTMLElement;
      const times: number[] = [];
      while (times.length < count) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        await new Promise((resolve) => {
          new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(pane, {
            attributeFilter: ["data-step"],
          });
          document.getElementById(button)?.click();
        });
        pane.getBoundingClientRect();
        times.push(performance.now() - start);
      }
      return times;
    },
    { button, count },
  );
}

async function timeMoves(lab: Lab, grain: string, depth: number): Promise<number[][]> {
  const page = await lab.browser.newPage({ serviceWorkers: "block", viewport: { width: 1366, height: 768 } });
  try {
    await page.goto(`${lab.url}rung/#view=step&grain=${grain}&code=${encodeURIComponent(program(depth))}`);
    await page.locator('#pane-1[aria-busy="false"] .sentence').waitFor({ timeout: 0 });
    await page.fill("#step-line-number", "2");
    await timeClicks(page, "step-line", 1);
    await timeClicks(page, "step-forward", 100); // warms the page and the engine up
    return [await timeClicks(page, "step-forward", 61), await timeClicks(page, "step-back", 61)];
  } finally {
    await page.close();
  }
}

export async function moves(lab: Lab): Promise<void> {
  const rows: string[][] = [];
  for (const grain of ["written", "lecture"]) {
    const times: number[][][] = [];
    for (const depth of depths) times.push(await timeMoves(lab, grain, depth));
    for (const [i, way] of ["forward", "back"].entries()) {
      const [shallow = [], deep = []] = times.map((atDepth) => atDepth[i]);
      rows.push([grain, way, spread(shallow), spread(deep), figure(median(deep) / median(shallow))]);
    }
  }
  const head = ["Grain", "Move", ...depths.map((depth) => `${depth.toLocaleString("en")} calls deep`), "Ratio"];
  table("A move with its drawing, in milliseconds", head, rows);
}
