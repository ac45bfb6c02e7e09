// A presenter's keys move the run wherever the last click left the focus.
import { editor, expect, open, suma, test } from "./support/rung.ts";
import { expectStep, press } from "./support/step.ts";

test("the keys step after a tab, Run, a picker, a typed step and an example", async ({ page }) => {
  await open(page, { code: suma });
  await page.click("#tab-step");
  await expectStep(page, 0);
  await press(page, "ArrowRight");
  await expectStep(page, 1);
  await page.click("#run");
  await press(page, "PageDown");
  await expectStep(page, 2);
  await page.focus("#strategy");
  await press(page, "PageDown", "ArrowRight");
  await expectStep(page, 4);
  await expect(page.locator("#strategy")).toHaveValue("value");
  await page.locator("#pane-1 .timeline input[type=number]").fill("7");
  await press(page, "Enter", "ArrowRight");
  await expectStep(page, 8);
  await editor(page).press("ArrowRight");
  await page.click("#examples");
  await press(page, "End");
  await expectStep(page, 8);
  await page.locator(".examples .choice").first().click();
  await expectStep(page, 0);
  await press(page, "PageDown");
  await expectStep(page, 1);
});
