// What a move's sentence speaks of can be read without scrolling, on a laptop and on a projector.
import type { Page } from "@playwright/test";
import { expect, suma, test } from "./support/rung.ts";
import { expectStep, openSteps } from "./support/step.ts";

/** How many moves of each example are measured, spread over its run. With RUNG_MOVES=Infinity, all are. */
const movesOfEach = Number(process.env.RUNG_MOVES ?? 12);

const counter = `let counter = λ_. let n = 0 in λ_. (n := n + 1; n) in
let a = counter nil in let b = counter nil in
print (a nil); [a nil, b nil, a nil]`;

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** Goes through the run that is open, and lists what was out of sight or too small. It is null if there is no run. */
function faultsOfRun(page: Page, moves = Number.POSITIVE_INFINITY): Promise<string[] | null> {
  return page.evaluate(async (moves) => {
    const all = (selector: string, root: ParentNode = document) => [...root.querySelectorAll<HTMLElement>(selector)];
    const panes = all(".pane:not([hidden])");
    const atRest = () =>
      new Promise<void>((resolve) => {
        const check = () => {
          if (panes.some((pane) => pane.ariaBusy !== "false")) return;
          observer.disconnect();
          resolve();
        };
        const observer = new MutationObserver(check);
        for (const pane of panes) observer.observe(pane, { attributeFilter: ["aria-busy"] });
        check();
      });

    const within = (inner: DOMRect, outer: DOMRect) =>
      inner.top > outer.top - 1 &&
      inner.left > outer.left - 1 &&
      inner.bottom < outer.bottom + 1 &&
      inner.right < outer.right + 1;
    const inSight = (element: Element, area = element.getClientRects()[0]): boolean => {
      const clipper = element.parentElement?.closest(".viewport, .frames, .so-far pre, .cm-scroller, #view-step");
      if (!area) return false;
      if (!clipper) return within(area, new DOMRect(0, 0, innerWidth, innerHeight));
      return within(area, clipper.getBoundingClientRect()) && inSight(clipper, area);
    };
    const typeSize = (text: Element) =>
      Number.parseFloat(getComputedStyle(text).fontSize) *
      (text instanceof SVGGraphicsElement ? (text.getScreenCTM()?.a ?? 0) : text.currentCSSZoom);

    const faults = (pane: HTMLElement) => {
      const spokenOf = all(".sentence, .picture :is(.current, .changed, .found)", pane);
      const current = all(".box.current", pane)[0]?.dataset.box;
      if (pane.dataset.grain === "lecture") {
        const parent = all(`.arrow[data-from="${current}"]`, pane).map((arrow) => arrow.dataset.to);
        spokenOf.push(...parent.flatMap((id) => all(`.box.environment[data-box="${id}"]`, pane)));
        spokenOf.push(...all(".handed code", pane));
      }
      spokenOf.push(...all(".so-far mark", pane));
      if (panes.length === 1) spokenOf.push(...all("#editor .mark-current").slice(0, 1));
      const texts = all(".sentence, .sentence code, .frames *, .so-far pre, .picture :is(text, tspan)", pane);
      const drawn = (element: Element) => element.checkVisibility();
      return [
        ...spokenOf.filter((element) => drawn(element) && !inSight(element)).map((e) => `unseen: ${e.textContent}`),
        ...texts.filter((text) => drawn(text) && typeSize(text) < 13).map((text) => `small: ${text.textContent}`),
      ].map((fault) => `step ${pane.dataset.step}, ${fault}`);
    };
    const look = async () => {
      await atRest();
      if (panes.flatMap(faults).length === 0 && all("#editor .mark-current").length > 0) return [];
      // The editor draws what it has scrolled to in the next frame.
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return panes.flatMap(faults);
    };

    const found = await look();
    const slider = document.querySelector<HTMLInputElement>("#pane-1 .timeline:not([hidden]) [type=range]");
    if (!slider) return null;
    for (let left = moves; slider.value !== slider.max; left--) {
      const stride = Math.ceil((Number(slider.max) - slider.valueAsNumber) / left);
      if (stride > 1) {
        slider.valueAsNumber += stride;
        slider.dispatchEvent(new Event("input"));
      } else {
        document.getElementById("step-forward")?.click();
      }
      found.push(...(await look()));
    }
    return found.slice(0, 3);
  }, moves);
}

const screens = [
  { name: "a laptop", viewport: { width: 1366, height: 768 }, projector: false },
  { name: "a projector", viewport: { width: 1280, height: 720 }, projector: true },
];

for (const { name, viewport, projector } of screens) {
  test.describe(`on ${name}`, () => {
    test.use({ viewport });
    test.beforeEach(({ page }) =>
      page.addInitScript(
        (settings) => localStorage.setItem("rung:settings", settings),
        JSON.stringify({ version: 1, projector }),
      ),
    );

    test("the moves of each example are in sight, in type of 13 px or more", async ({ page }) => {
      if (process.env.RUNG_MOVES) test.setTimeout(0);
      await openSteps(page, { code: suma });
      expect(await page.locator("html[data-projector]").count()).toBe(Number(projector));
      let stepped = 0;
      for (let i = 0; ; i++) {
        const title = await page.evaluate((index) => {
          document.getElementById("examples")?.click();
          const example = document.querySelectorAll<HTMLElement>(".examples .choice")[index];
          example?.click();
          document.getElementById("tab-step")?.click();
          return example?.textContent;
        }, i);
        if (!title) break;
        const found = await faultsOfRun(page, movesOfEach);
        if (found) stepped++;
        expect.soft(found ?? [], title).toEqual([]);
      }
      expect(stepped).toBeGreaterThan(40);
    });

    test("each step of a closure as an object is in sight, alone and side by side", async ({ page }) => {
      await openSteps(page, { code: counter });
      expect(await faultsOfRun(page)).toEqual([]);
      await page.click("#step-start");
      await page.click("#step-pair");
      await expectStep(page, 0, 2);
      expect(await faultsOfRun(page)).toEqual([]);
      await page.getByLabel("How to step").selectOption("written");
      await page.click("#step-start");
      expect(await faultsOfRun(page)).toEqual([]);
    });
  });
}

test("the measure notices a window that is too low, and type that is too small", async ({ page }) => {
  await openSteps(page, { code: suma, step: 16 });
  await page.getByRole("button", { name: "Zoom out" }).click();
  await page.getByRole("button", { name: "Zoom out" }).click();
  expect(await faultsOfRun(page)).toContainEqual(expect.stringContaining("small"));
  await page.setViewportSize({ width: 1366, height: 240 });
  expect(await faultsOfRun(page)).toContainEqual(expect.stringContaining("unseen"));
});
