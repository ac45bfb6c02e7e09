import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, suma, test } from "./support/rung.ts";
import { expectStep, openSteps, overlaps, pane, press } from "./support/step.ts";

const programs = {
  "suma under lexical scope": { code: suma, lang: "lex" },
  "suma under dynamic scope": { code: suma, lang: "dyn" },
  "a counter": { code: "let next = (let n = 0 in λ_. (n := n + 1; n)) in next nil; next nil" },
  letrec: { code: "letrec fact n = if n == 0 then 1 else n * fact (n - 1) in fact 1" },
  "a shared thunk": { code: "(λx. x + x) (print 0; 21)", lang: "need" },
  swap: { code: "let x = 1 in let y = 2 in (λa b. let t = a in a := b; b := t) x y", strategy: "reference" },
  "a tree": { code: "data T = Nil | Leaf a | Bin a l r\nlet t = Bin 1 (Leaf 2) (Bin 3 Nil (Leaf 4)) in t" },
  shift: { code: "1 + reset (2 * shift (λk. k (k 10)))" },
  "wide characters": {
    code: 'let 合計を求める関数の名前 = λ数. ["日本語の長い文字列です", 数] in 合計を求める関数の名前 "値"',
  },
};

for (const [name, program] of Object.entries(programs)) {
  test(`nothing overlaps and no box moves in ${name}`, async ({ page }) => {
    await openSteps(page, { ...program, grain: "lecture" });
    await pane(page).getByRole("button", { name: "Unfold everything" }).click();
    const last = Number(await pane(page).getByRole("slider").getAttribute("max"));
    let before: string[] = [];
    for (let step = 1; step <= last; step++) {
      await press(page, "ArrowRight");
      await expectStep(page, step);
      expect(await overlaps(page), `step ${step}`).toEqual([]);
      const places = await page
        .locator(".box > rect:first-of-type")
        .evaluateAll((boxes) => boxes.map((box) => `${box.getAttribute("x")},${box.getAttribute("y")}`));
      expect(places.slice(0, before.length), `step ${step}`).toEqual(before);
      before = places;
    }
    expect(before.length).toBeGreaterThan(2);
  });
}

test("a diagram has only what the rung has", async ({ page }) => {
  const arrowsFromFunction = page.locator('.arrow[data-from="1"]');
  const cells = page.locator(".box.environment rect:nth-of-type(2)");
  await openSteps(page, { code: "let f = λx. x in 1", lang: "lexmem", step: 2 });
  await expect(arrowsFromFunction).toHaveCount(1);
  await expect(cells).toHaveCount(1);
  await page.selectOption("#lang", "dyn");
  await expect(arrowsFromFunction).toHaveCount(0);
  await expect(cells).toHaveCount(0);
  await expect(page.locator(".box.function")).toHaveCount(1);
});

test("a deep state folds, and what changed stays in sight at any zoom", async ({ page }) => {
  const code = "letrec f n = if n == 100000 then\nn\nelse 1 + f (n + 1) in f 0";
  await openSteps(page, { code, grain: "lecture" });
  await page.fill("#step-line-number", "2");
  await press(page, "Enter");
  await expect(pane(page).locator(".more-frames")).toHaveText(/^99,9\d\d more frames$/);
  await expect(pane(page).locator(".more-frames")).toBeInViewport();
  await expect(pane(page).locator(".more-boxes")).toHaveText(/more boxes are not shown/);
  await expect(page.locator(".box.found")).toBeInViewport({ ratio: 0.99 });
  const width = async () => (await page.locator(".box.found").boundingBox())?.width ?? 0;
  const normal = await width();
  await pane(page).getByRole("button", { name: "Zoom in" }).click();
  expect(await width()).toBeGreaterThan(1.2 * normal);
  await expect(page.locator(".box.found")).toBeInViewport({ ratio: 0.99 });
  await expectAccessible(page);
});

test("on a phone nothing sticks out", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openSteps(page, { code: `print 1; ${suma}`, with: "lex,dyn", step: 16, step2: 16 });
  await expectStep(page, 16, 2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});

async function save(page: Page, format: string): Promise<Buffer> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: `Save as ${format}` }).click();
  expect((await download).suggestedFilename()).toMatch(new RegExp(`-lexical-value-4\\.${format}$`, "i"));
  return readFile(await (await download).path());
}

test("a state exports as SVG and PNG, in light colours, with its strings as text", async ({ page }) => {
  const text = String.raw`"<script>&%_\\"`;
  await page.emulateMedia({ colorScheme: "dark" });
  await openSteps(page, { code: `let s = ${text} in print s`, step: 4 });
  await expect(pane(page).locator(".sentence")).toContainText(text);
  await expect(pane(page).locator(".so-far pre")).toHaveText("<script>&%_\\");
  await expect(page.locator("#view-step script")).toHaveCount(0);

  await page.click("#step-export");
  const svg = (await save(page, "SVG")).toString();
  const png = await save(page, "PNG");
  const seen = await page.evaluate(
    async (files) => {
      const picture = new DOMParser().parseFromString(files.svg, "image/svg+xml");
      const image = await createImageBitmap(new Blob([new Uint8Array(files.png)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context?.drawImage(image, 0, 0);
      const pixels = context?.getImageData(0, 0, image.width, image.height).data ?? [];
      return {
        faults: picture.querySelectorAll("parsererror, script").length,
        code: [...picture.querySelectorAll("tspan")].map((span) => span.textContent),
        scale: image.width / Number(picture.documentElement.getAttribute("width")),
        corner: [...pixels.slice(0, 4)],
        hasInk: pixels.some((channel) => channel < 60),
      };
    },
    { svg, png: [...png] },
  );
  const code = [text, "<script>&%_\\"]; // in the sentence, and as the output
  expect(seen).toEqual({ faults: 0, code, scale: 2, corner: [255, 255, 255, 255], hasInk: true });
  await expectAccessible(page);
});
