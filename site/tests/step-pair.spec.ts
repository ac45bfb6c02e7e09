import { expect, expectAccessible, open, ready, suma, test } from "./support/rung.ts";
import { expectStep, openSteps, pane, press } from "./support/step.ts";

test("from Compare, two scopes part at the lookup of x", async ({ page }) => {
  await open(page, { code: suma, view: "compare" });
  await page.getByRole("button", { name: "Step side by side" }).click();
  await page.getByRole("button", { name: "Where do they part?" }).click();
  await expect(page.locator("#parting")).toHaveText(/part at x: .* line 1, which is 5, .* line 3, which is 0\./);
  await expect(pane(page, 1).locator(".box.found")).toContainText("x = 5");
  await expect(pane(page, 2).locator(".box.found")).toContainText("x = 0");
  await expect(page.locator(".outcome")).toHaveText(["gives 8", "gives 3"]);
  await expect(page.locator("#editor .mark-second")).toHaveText("x");
  for (const box of await page.locator(".box.found, .box.current").all()) {
    await expect(box).toBeInViewport({ ratio: 0.99 });
  }
  await expectAccessible(page);
});

test("two runs move together and alone, and a link restores both", async ({ page }) => {
  await openSteps(page, { code: suma, with: "lex,dyn", step: 2, step2: 5 });
  await expectStep(page, 5, 2);
  await press(page, "ArrowRight");
  await expectStep(page, 3, 1);
  await expectStep(page, 6, 2);
  await pane(page, 2).getByRole("button", { name: "Forward, in this run alone" }).click();
  await press(page, "ArrowRight");
  await expectStep(page, 8, 2);
  await expectStep(page, 3, 1);
  await expect(page).toHaveURL(/step2=8/);
  await page.reload();
  await ready(page);
  await expectStep(page, 3, 1);
  await expectStep(page, 8, 2);
  await page.click("#step-export");
  await expect(page.getByRole("dialog").getByRole("img")).toHaveCount(2);
});

test("Side by side picks a semantics that disagrees, and either can be changed", async ({ page }) => {
  await openSteps(page, { code: "(λx. 1) (print 2)" });
  await page.click("#step-pair");
  const second = pane(page, 2).getByRole("combobox");
  await expect(second).toHaveValue("lexical/name");
  await page.click("#step-part");
  await expect(page.locator("#parting")).toContainText("lexical/value evaluates print 2 now");

  await second.selectOption("dynamic/value");
  await expect(page.locator("#parting")).not.toContainText("print 2");
  await page.click("#step-part");
  await expect(page.locator("#parting")).toContainText("never part");

  await second.selectOption("arith");
  await expect(pane(page, 2).locator(".problem")).toContainText("arith");
  await page.click("#step-part");
  await expect(page.locator("#parting")).toContainText("arith");

  await page.click("#step-pair");
  await expect(pane(page, 2)).toBeHidden();
  await expect(page.locator("#editor .mark-second")).toHaveCount(0);
  await expect(page).not.toHaveURL(/with=/);
});

test("a link that names no semantics says so", async ({ page }) => {
  await openSteps(page, { code: suma, with: "lex,<b>lexx" });
  await expect(pane(page, 2).locator(".problem")).toContainText("<b>lexx");
});
