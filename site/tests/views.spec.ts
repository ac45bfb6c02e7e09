import { expect, open, suma, test } from "./support/rung.ts";

test("Compare gives equal outcomes one label and one colour, and a cell opens its run", async ({ page }) => {
  await open(page, { code: suma, view: "compare" });
  const cells = page.locator("#comparison .cell");
  await expect(cells.locator(".value")).toHaveText(["8", "8", "8", "8", "3", "3", "3", "3"]);
  await expect(cells.locator(".group")).toHaveText([/A/, /A/, /A/, /A/, /B/, /B/, /B/, /B/]);
  const colours = await cells.evaluateAll((all) => all.map((cell) => getComputedStyle(cell).backgroundColor));
  expect(colours.map((colour) => colours.indexOf(colour))).toEqual([0, 0, 0, 0, 4, 4, 4, 4]);
  await page.click('[data-semantics="dynamic/need"]');
  await expect(page.locator("#result")).toHaveText("3");
  await expect(page.locator("#strategy")).toHaveValue("need");
  await expect(page.locator("#tab-run")).toHaveAttribute("aria-selected", "true");
});

test("Compare takes chosen rungs, whatever the #lang line, and shows output and errors", async ({ page }) => {
  await open(page, { code: "#lang lex\nlet x = (print 1; 2) in x + x", view: "compare" });
  await expect(page.locator('[data-semantics="name"]')).toContainText("1 ⏎ 1");
  await page.getByRole("checkbox", { name: "arith", exact: true }).check();
  await expect(page.locator('[data-semantics="arith"]')).toContainText("Not on this rung");
  await page.getByRole("button", { name: "Eight semantics" }).click();
  await expect(page.locator("#comparison .value")).toHaveText(Array(8).fill("4"));
});

test("two ticked cells open side by side in Step", async ({ page }) => {
  await open(page, { code: suma, view: "compare" });
  await page.locator('[data-semantics="lexical/need"] input').check();
  await page.locator('[data-semantics="dynamic/name"] input').check();
  await expect(page.locator("#comparison input:checked")).toHaveCount(2);
  await page.click("#side-by-side");
  await expect(page.locator("#tab-step")).toHaveAttribute("aria-selected", "true");
  await expect(page).toHaveURL(/with=lexical%2Fneed%2Cdynamic%2Fname/);
});
