import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, open, type Parameters, ready, test, write } from "./support/rung.ts";
import { expectStep, press } from "./support/step.ts";

const current = (page: Page) => page.locator("#terms [aria-current]");

async function expectTerm(page: Page, number: number): Promise<void> {
  await expect(page.locator('#rewriting[aria-busy="false"]')).toHaveAttribute("data-term", String(number));
}

async function openRewriting(page: Page, parameters: Parameters): Promise<void> {
  await open(page, { view: "step", grain: "rewriting", ...parameters });
  await expect(page.locator("#rewriting")).toHaveAttribute("aria-busy", "false");
}

test("a term is rewritten forward and back, in the order chosen, and saved as LaTeX", async ({ page }) => {
  await openRewriting(page, { code: "(λx. x + x) (print 7; 1 + 2)" });
  await expect(current(page).locator(".redex")).toHaveText("print 7");
  await press(page, "ArrowRight", "PageDown", "O", "ArrowRight");
  await expect(current(page)).toHaveText("(λx. x + x) 3");
  await expect(current(page).locator(".result")).toHaveText("3");
  await expect(page.locator("#rewriting .so-far pre")).toHaveText("7\n");
  await expectAccessible(page);
  await press(page, "End");
  await expect(page.locator("#terms li").nth(-2)).toHaveText("3 + 3");
  await expect(page.locator("#rewriting .sentence")).toContainText("Nothing is left to rewrite.");
  await page.click("#step-back");
  await expectTerm(page, 4);

  await page.selectOption("#order", "name");
  await expectTerm(page, 0);
  await expect(page.locator("#rewriting .so-far")).toBeHidden();
  await page.click("#step-forward");
  await expectTerm(page, 1);
  await expect(page).toHaveURL(/term=1/);
  await page.reload();
  await ready(page);
  await expect(current(page)).toHaveText("(print 7; 1 + 2) + (print 7; 1 + 2)");

  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#rewriting-latex")]);
  expect(await readFile(await saved.path(), "utf8")).toContain("\\by{beta}");

  await page.selectOption("#step-grain", "lecture");
  await expectStep(page, 0);
  await expect(page.locator("#rewriting")).toBeHidden();
});

test("a rewriting that cannot start, fails or never ends says so", async ({ page }) => {
  const notice = page.locator("#rewriting .pane-notice");
  await openRewriting(page, { code: "(λx. x x) (λx. x x)" });
  await expect(page.locator("#rewriting .total")).toHaveText("of 500 so far");
  await press(page, "End");
  await expectTerm(page, 10_000);
  await expect(notice).toContainText("cut short after 10,000 steps");

  await write(page, "1 + 2 / (3 - 3)");
  await expectTerm(page, 1);
  await expect(notice).toContainText("Division");
  await expect(page.locator("#rewriting .sentence")).not.toContainText("Nothing is left");

  await write(page, "let x = 1 in x := 2");
  await expect(notice).toContainText("Rewriting takes no program that assigns");
  await expect(page.locator("#terms")).toBeHidden();
});
