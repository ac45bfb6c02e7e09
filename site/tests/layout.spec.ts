import type { Locator } from "@playwright/test";
import { expect, open, suma, test, write } from "./support/rung.ts";

async function box(locator: Locator): Promise<{ top: number; bottom: number; height: number }> {
  return locator.evaluate((element) => element.getBoundingClientRect().toJSON());
}

test("on a phone on its side, the tools stay above the first line", async ({ page }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await open(page, { code: `${suma} +`, ui: "es" });
  await expect(page.locator("#error")).not.toBeEmpty();
  const tools = await box(page.locator("#below-tools"));
  expect(tools.bottom).toBeLessThanOrEqual((await box(page.locator("#editor"))).top);
});

test("the summary follows the rung, and leaves the output more room than it takes", async ({ page }) => {
  const summary = page.locator(".glance");
  await page.setViewportSize({ width: 1024, height: 640 });
  await open(page, { code: "1", lang: "env" });
  await expect(summary.getByText("let x = 1")).toBeVisible();
  await expect(summary).not.toContainText("letrec");
  await open(page, { code: "print 1" });
  await expect(page.locator("#output")).toHaveText("1");
  await expect(summary).not.toHaveAttribute("open");
  await summary.locator("summary").click();
  await expect(summary).toContainText("letrec");
  expect((await box(summary)).height).toBeLessThan((await box(page.locator("#printed"))).height);
});

test("Ctrl+Enter runs from outside the editor, and the status is in the user's language", async ({ page }) => {
  await open(page, { code: "1", scope: "dynamic", ui: "es" });
  await write(page, "6 * 7");
  await page.locator("#examples").press("Control+Enter");
  await expect(page.locator("#result")).toHaveText("42");
  await expect(page.locator("#run-status")).toContainText("full (alcance dinámico, por valor)");
  await expect(page.locator("dialog")).toHaveCount(0);
});

test("a long interpreter keeps its shape and its room, under warnings and an error", async ({ page }) => {
  const code = `#lang meta
data Val = VN Int | VB Bool
letrec
  num (VN n) = n
  eval (ExprConstNum n) env = VN n
  eval (ExprConstBool b) env = VB b
  eval (ExprAdd a b) env = VN (num (eval a env) + num (eval b env))
in eval [| 1 + (2 + true) |] emptyEnv${"\n".repeat(20)}`;
  await open(page, { code });
  await expect(page.locator("#error .calls")).toBeVisible();
  await expect(page.locator("#warnings")).toContainText("No clause");
  const line = (text: string) => page.locator("#editor .cm-line", { hasText: text });
  const lineHeight = (await box(line("letrec"))).height;
  expect((await box(page.locator("#editor"))).height).toBeGreaterThan(7 * lineHeight);
  const carriedOverBy = await line("ExprAdd").evaluate((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    const pieces = [...range.getClientRects()];
    const { left, bottom } = pieces[0] as DOMRect;
    return (pieces.find(({ top }) => top >= bottom)?.left ?? 0) - left;
  });
  expect(carriedOverBy).toBeGreaterThan(20);
  await page.locator("#divider").press("ArrowRight");
  await page.reload();
  await expect(page.locator("#divider")).toHaveAttribute("aria-valuenow", "40");
});
