import { expect, open, test, write } from "./support/rung.ts";

test("a run that was cut short has no outcome", async ({ page }) => {
  const endless = 'let s = "a" in while true do s := s ++ s';
  await open(page, { code: endless, view: "compare" });
  await expect(page.locator("#verdict")).toContainText("Every run was cut short");
  await expect(page.locator("#comparison .group")).toHaveText(Array(8).fill("No outcome ?"));
  await write(page, `(λx. 1) (${endless})`);
  await expect(page.locator("#verdict")).toContainText("The 4 runs that reached their end agree.");
  await expect(page.locator("#comparison input:checked")).toHaveCount(0);
});

test("a slow comparison shows each cell as it ends, says where it is, and keeps the cells after Stop", async ({
  page,
}) => {
  const code = "let x = 1 in\nwhile true do x := x * 3";
  await open(page, { code, view: "compare", with: "arith,lex,control" });
  const verdict = page.locator("#verdict");
  await expect(page.locator("#comparison .cell")).toHaveCount(2);
  await expect(verdict).toContainText(
    /In the loop while true do x := x \* 3 on line 2, with numbers of about [\d,]+ digits/,
  );
  await verdict.getByRole("button", { name: "Stop" }).click();
  await expect(verdict).toContainText("The run was stopped");
  await expect(page.locator("#comparison .cell")).toHaveCount(2);
});
