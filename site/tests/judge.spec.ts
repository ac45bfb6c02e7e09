import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { editor, expect, expectAccessible, open, test, write } from "./support/rung.ts";
import { repository } from "./support/server.ts";

const right = (name: string) =>
  readFileSync(join(repository, "interp/internal/teach/judge/testdata/right", `${name}.rung`), "utf8");
const verdict = (page: Page) => page.locator("#judge-verdict");
const chosen = (page: Page, tree: string) => page.locator(`#${tree} [aria-selected="true"]`);

test("a slip opens both derivations where they part, and leads to the rung that it agrees with", async ({ page }) => {
  await open(page, { code: "1 + 2", view: "judge" });
  await page.getByRole("button", { name: "Open an example" }).click();
  await expect(verdict(page)).toContainText(/On .* yours fails with .* and lex gives 1\./);
  await expect(verdict(page)).toContainText("Yours agrees with dyn on all 10,000 programs tried.");
  await expect(chosen(page, "your-calls")).toHaveText(/^⟦x⟧.* = ✗$/);
  await expect(chosen(page, "reference-calls")).toHaveText(/^⟦x⟧.* = 1$/);
  await expect(editor(page).locator(".mark-derived-arm").first()).toContainText("ExprVar");
  await expectAccessible(page);

  await page.click("#judge-switch");
  await expect(verdict(page)).toHaveText("Yours agrees with dyn on all 10,000 programs tried.");
  await expect(page.locator("#judge-calls")).toBeHidden();
  await expect(editor(page).locator(".mark-derived-arm")).toHaveCount(0);
  await expect(page).toHaveURL(/against=dyn/);
});

test("the view guesses the rung, follows the text, and steps through the program that it found", async ({ page }) => {
  await open(page, {
    code: right("mem").replace("fst (eval e emptyEnv emptyMemory)", "eval e emptyEnv emptyMemory"),
    view: "judge",
  });
  await expect(verdict(page)).toContainText("Leave out the memory with fst");
  await write(page, right("mem").replace("eval b env m1 in", "eval b env m in"));
  await expect(verdict(page)).toContainText("and mem gives");
  await expect(page.locator("#against")).toHaveValue("mem");
  await page.click("#judge-step");
  await expect(page.locator("#tab-step")).toHaveAttribute("aria-selected", "true");
  await expect(editor(page)).toContainText(":=");
  await page.goBack();
  await expect(editor(page)).toContainText("ExprAssign");
});

test("a slow interpreter shows its progress, and Stop leaves no verdict", async ({ page }) => {
  const slow = right("lex").replace(
    "in λe. eval",
    "  spin n = if n == 0 then 0 else spin (n - 1)\nin λe. spin 20000; eval",
  );
  await open(page, { code: slow, view: "judge" });
  await expect(page.locator("#judge-progress")).toContainText(/Programs tried: \d/);
  await page.locator("#judge-progress").getByRole("button", { name: "Stop" }).click();
  await expect(verdict(page)).toContainText("Stopped, so there is no verdict.");
  await page.keyboard.press("Enter");
  await expect(page.locator("#judge-progress")).toContainText("Stop");
});
