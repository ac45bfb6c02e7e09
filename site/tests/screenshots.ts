// The pictures of the README and the docs: see screenshots.config.ts.
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, open, suma, test } from "./support/rung.ts";
import { repository } from "./support/server.ts";
import { expectStep, openSteps } from "./support/step.ts";

test.use({ contextOptions: { reducedMotion: "reduce" } });

async function take(page: Page, name: string): Promise<void> {
  await expect(page.locator("#result")).not.toBeEmpty();
  await expect(page.locator(".busy")).toHaveCount(0);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(repository, "docs/images", `${name}.png`) });
}

test("a lookup under lexical scope", async ({ page }) => {
  await openSteps(page, { code: suma, title: "suma", lang: "lex", step: 13 });
  await expect(page.locator("#aside")).not.toBeEmpty();
  await take(page, "step");
});

test("an interpreter, as written", async ({ page }) => {
  const code = `#lang meta
data Value = Closure x body env

letrec eval e env = case e of
  ExprConstNum n -> n
  ExprVar x -> lookupEnv env x
  ExprAdd a b -> eval a env + eval b env
  ExprLam x body -> Closure x body env
  ExprApp f a ->
    let Closure x b r = eval f env in
    eval b (extendEnv r x (eval a env))
  _ -> error "not handled"
in
eval [| 1 + (λx. λy. x + y) 5 3 |] emptyEnv`;
  await openSteps(page, { code, title: "An interpreter" });
  await page.fill("#step-line-number", "6");
  await page.click("#step-line");
  await expect(page.locator("#pane-1 .sentence")).toContainText("ExprVar x");
  await take(page, "written");
});

test("where two scopes part", async ({ page }) => {
  await openSteps(page, { code: suma, title: "suma", lang: "lex", with: "lex,dyn" });
  await page.click("#step-part");
  await expectStep(page, 13, 1);
  await expectStep(page, 13, 2);
  await take(page, "side-by-side");
});

test("a captured continuation", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const code = "let twice = λk. k (k 10) in\nlet n = 2 in\n1 + reset (n * shift twice)";
  await openSteps(page, { code, title: "shift and reset", step: 13 });
  await take(page, "continuation");
});

test("a student's interpreter, judged", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 760 }); // The editor then shows whole lines.
  await open(page, { view: "judge" });
  await page.getByRole("button", { name: "Open an example" }).click();
  await expect(page.locator("#your-calls")).toBeVisible();
  await page.locator("#editor .cm-scroller").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await expect(page.locator("#editor .cm-line").last().locator("span").first()).toHaveText("in");
  await take(page, "judge");
});
