// What the tests of the Step view share.
import type { Locator, Page } from "@playwright/test";
import { expect, open, type Parameters } from "./rung.ts";

export function pane(page: Page, number = 1): Locator {
  return page.locator(`#pane-${number}`);
}

/** Waits until a run has come to rest at a step. */
export async function expectStep(page: Page, step: number, number = 1): Promise<void> {
  await expect(page.locator(`#pane-${number}[aria-busy="false"]`)).toHaveAttribute("data-step", String(step));
}

/** Opens the Step view, and waits for its first state. */
export async function openSteps(page: Page, parameters: Parameters): Promise<void> {
  await open(page, { view: "step", ...parameters });
  await expect(page.locator('#pane-1[aria-busy="false"] .sentence')).toBeVisible();
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Lists the diagram's text that lies on other text, out of its box or under an arrow, as the browser has set it. */
export function overlaps(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const found: string[] = [];
    const texts = [...document.querySelectorAll<SVGTextElement>("#pane-1 .picture text")].map((text) => {
      const { x, y, width, height } = text.getBBox();
      const leading = height / 6;
      return { text, left: x, right: x + width, top: y + leading, bottom: y + height - leading };
    });
    const points = [...document.querySelectorAll<SVGPathElement>("#pane-1 .arrow path")].flatMap((path) =>
      Array.from({ length: path.getTotalLength() / 4 }, (_, i) => path.getPointAtLength(4 * i)),
    );
    for (const a of texts) {
      const box = a.text.parentElement?.querySelector("rect")?.getBBox() ?? new DOMRect();
      const onText = texts.some(
        (b) => b !== a && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
      );
      const underArrow = points.some(({ x, y }) => a.left < x && x < a.right && a.top < y && y < a.bottom);
      if (onText || underArrow || a.left < box.x || a.right > box.x + box.width) found.push(a.text.textContent);
    }
    return found;
  });
}
