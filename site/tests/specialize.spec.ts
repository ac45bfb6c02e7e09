import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { editor, expect, expectAccessible, open, type Parameters, ready, test, write } from "./support/rung.ts";

const droppedCall = ".<fun f -> fun x -> .~((fun y -> x) .<f x>.)>.";
const power = "letrec power n x = if n == 0 then 1 else x * power (n - 1) x in power 3";
const stagedPower = (n: number) =>
  `letrec power n x = if n == 0 then .<1>. else .<.~x * .~(power (n - 1) x)>.\nin .<λx. .~(power ${n} x)>.`;

const show = (page: Page, code: string, more: Parameters = {}) => open(page, { code, view: "specialize", ...more });
const left = (page: Page) => page.locator("#left-code .cm-content");
const right = (page: Page) => page.locator("#right-code .cm-content");
const pointer = (page: Page) => page.locator(".pointer");
const values = (page: Page) => page.locator(".outcomes .value");

/** A mark may be cut into several elements. */
async function expectMarked(within: Locator, mark: string, text: string): Promise<void> {
  await expect.poll(async () => (await within.locator(mark).allTextContents()).join("")).toBe(text);
}

async function settled(page: Page): Promise<void> {
  await expect(page.locator("#view-specialize")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator(".outcomes")).toHaveAttribute("aria-busy", "false");
}

test("underlines the dynamic source, follows edits, and leaves no mark behind", async ({ page }) => {
  await show(page, ".<λn. n * .~(lift (1 + 2))>.", { lang: "twolevel" });
  await expect(left(page)).toHaveText("λn. n * 3");
  await expectMarked(editor(page), ".mark-dynamic", ".<λn. n * >.");
  await expect(editor(page).locator(".mark-dynamic").first()).toHaveCSS("text-decoration-line", "underline");
  await expect(page.locator(".outcomes")).toContainText("waits for an argument");
  await page.getByLabel("Try it on arguments").fill("7");
  await expect(values(page)).toHaveText(["21"]);

  await write(page, "print 9; .<λn. n + .~(lift 5)>.");
  await expect(values(page)).toHaveText(["12"]);
  await expect(page.locator("#left-code")).toContainText("Printed while the code was built: 9");
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Run" }).click();
  await expect(editor(page).locator(".mark-dynamic")).toHaveCount(0);
});

test("pointing at code marks its source, by mouse and by keyboard", async ({ page }) => {
  await show(page, ".<λn. n * .~(lift (10 + 20))>.");
  await settled(page);
  await left(page).getByText("30").hover();
  await expectMarked(editor(page), ".mark-pointed", "lift (10 + 20)");
  await expect(pointer(page)).toHaveText("From line 1, column 14: lift (10 + 20).");
  await page.mouse.move(0, 0);
  await expect(page.locator(".mark-pointed")).toHaveCount(0);

  await left(page).focus();
  for (let i = 0; i < "λn. ".length; i++) await page.keyboard.press("ArrowRight");
  await expectMarked(editor(page), ".mark-pointed", "n");
  await expectAccessible(page);
  await page.keyboard.press("Tab");
  await expect(page.locator(".mark-pointed")).toHaveCount(0);
  await expect(page.locator(".arguments")).toBeFocused();
});

test("counts tags, writes OCaml, and keeps the choices over a reload", async ({ page }) => {
  await show(page, "(fun x → x + 1) (2 + 3)", { lang: "staged" });
  await expect(page.locator("#tags-all .count")).toHaveText("11");
  await expect(page.locator("#tags-needed .count")).toHaveText("0");
  await expect(page.getByRole("checkbox", { name: "twolevel against letins" })).toBeHidden();
  await page.locator("#tags-all").click();
  await expect(left(page)).toContainText("VInt (f_int x + f_int (VInt 1))");
  await expect(page.locator(".outcomes")).toContainText(/with its tags · 95 steps.*Without tags: 9 steps/);
  await page.locator("#as-ocaml").click();
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save" }).click(),
  ]);
  expect(saved.suggestedFilename()).toMatch(/\.ml$/);
  expect(readFileSync(await saved.path(), "utf8")).toContain("VInt of int");

  await expect(page).toHaveURL(/as=ocaml/);
  await page.reload();
  await ready(page);
  await expect(page.locator("#view-specialize [aria-pressed=true]")).toHaveText([/^All/, "OCaml"]);
  await expect(values(page)).toHaveText(["6"]);
  await expectAccessible(page);
});

test("sets twolevel against letins, and runs both", async ({ page }) => {
  await show(page, droppedCall, { lang: "letins", arguments: "(λn. print n) 5" });
  await page.getByRole("checkbox", { name: "twolevel against letins" }).check();
  await expect(left(page)).toHaveText("λf. λx. x");
  await expect(right(page)).toHaveText("λf. λx. let a = f x in x");
  await expect(page.locator(".outcomes .outcome")).toHaveText([/twolevel.*5$/, /letins.*5Prints 5$/]);
  await expect(page.locator(".outcomes")).toContainText("behave differently");

  await write(page, ".<λf. reset(f 1)>.");
  await expect(page.locator("#left-code")).toContainText("twolevel does not take this program");
  await expect(page.locator(".outcomes .outcome")).toHaveText([/letins/]);
  await page.locator("#tags-all").click();
  await expect(page.locator("#right-code")).toContainText("cannot be written with tags");
  await expectAccessible(page);
});

test("annotates and specialises a plain program, and says why a part is dynamic", async ({ page }) => {
  await show(page, power, { arguments: "2" });
  await expect(right(page)).toHaveText("λx. x * (x * (x * 1))");
  await expect(left(page).locator(".mark-dynamic").first()).toHaveText(".<1>.");
  await expect(values(page)).toHaveText(["8", "8"]);
  const [before = 0, after = 0] = (await page.locator(".outcomes .steps").allTextContents()).map(Number.parseFloat);
  expect(after).toBeLessThan(before);
  await expect(page.locator(".outcomes")).toContainText(`${after} in place of ${before}`);

  await editor(page).locator(".mark-dynamic").first().hover();
  await expect(pointer(page)).toContainText("x is dynamic. x is an input.");
  await page.locator("#reasons").getByRole("button", { name: "x * power (n - 1) x" }).focus();
  await expectMarked(editor(page), ".mark-pointed", "x * power (n - 1) x");
  await expectAccessible(page);

  await page.locator("#left-code").getByRole("button", { name: "Open" }).click();
  await expect(page.locator("#lang")).toHaveValue("letins");
  await expect(left(page)).toHaveText("λx. let a = x * 1 in let b = x * a in x * b");
});

test("shows a residual that has no annotated program, and the work left undone", async ({ page }) => {
  const code = "data List = Nil | Cons h t\nletrec up n = up (n + 1) in\nλl. case l of Nil -> up 0 | Cons h t -> h";
  await show(page, code, { arguments: '(Cons "<b>" Nil)' });
  await expect(page.locator("#left-code")).toContainText("takes data only on the rung meta");
  await expect(page.locator("#notes")).toContainText("line 2");
  await expect(values(page)).toHaveText(['"<b>"', '"<b>"']);
  await expectAccessible(page);

  await page.locator(".arguments").fill("(Cons 1");
  await expect(page.locator(".outcomes")).toContainText("Syntax error");
  await page.locator(".arguments").fill("3");
  await expect(page.locator(".outcomes .failure strong")).toHaveText(["Type error", "Type error"]);
});

test("tries a plain term, a negative argument and a program of meta", async ({ page }) => {
  await show(page, 'App(Fun("x", Add(Var "x", Int 1)), Add(Int 2, Int 3))');
  await expect(left(page)).toHaveText("lift ((λx. x + 1) (2 + 3))");
  await expect(values(page)).toHaveText(["6", "6"]);
  await show(page, power, { arguments: "-2" });
  await expect(values(page)).toHaveText(["-8", "-8"]);
  await show(page, "λxs. map (λn. n * (1 + 1)) xs", { lang: "meta", arguments: "[1, 2]" });
  await expect(values(page)).toHaveText(["[2, 4]", "[2, 4]"]);
});

test("says why there is nothing to show", async ({ page }) => {
  const problem = page.locator("#specialize-problem");
  await show(page, "λn. n * (1 + 2)", { lang: "dyn" });
  await expect(problem).toContainText("lexical scope");
  await expectAccessible(page);
  await problem.getByRole("button").click();
  await expect(right(page)).toHaveText("λn. n * 3");
  await write(page, "1 +");
  await expect(problem).toContainText("Syntax error");
  await expect(right(page)).toBeHidden();
  await write(page, ".<1 + .~(2 + 3)>.");
  await expect(page.locator("#left-code .problem")).toContainText("lift");
  await expect(page.locator(".trial-card")).toBeHidden();
  await write(page, "let c = .<λx. x + 2>. in .!c");
  await expect(page.locator("#left-code p.muted")).toContainText("a function, not code");
  await write(page, " ");
  await expect(problem).toContainText("Write a program");
});

test("stops an endless static part and an endless trial", async ({ page }) => {
  await show(page, ".<1>.");
  await write(page, "let n = 9 in while true do n := (n * n + 1) % 99999999999999999999999; .<1>.");
  await expect(page.locator("#view-specialize > .working")).toContainText("steps");
  await page.locator("#view-specialize > .working").getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#left-code")).toContainText("The run was stopped");

  await write(page, ".<λf. f 1>.");
  await page.locator(".arguments").fill("(λn. while true do n := (n * n + 1) % 99999999999999999999999)");
  await expect(page.locator(".trial-card .working")).toContainText("steps");
  await page.locator(".trial-card").getByRole("button", { name: "Stop" }).click();
  await expect(page.locator(".outcomes")).toContainText("The run was stopped");
});

test("lays out only what is in sight of large code", async ({ page }) => {
  await show(page, stagedPower(10_000), { lang: "letins", arguments: "(-1)" });
  await expect(values(page)).toHaveText(["1"]);
  expect(await page.locator("#view-specialize *").count()).toBeLessThan(2000);
  await left(page).locator(".token-number").first().hover();
  await expectMarked(editor(page), ".mark-pointed", "1");
});

test("fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await show(page, droppedCall, { lang: "letins", versus: 1, tags: "all", ui: "es" });
  await expect(right(page)).toContainText("VFun");
  await settled(page);
  expect(await page.locator("#view-specialize").evaluate((view) => view.scrollWidth)).toBeLessThanOrEqual(390);
  await expectAccessible(page);
});

test("the menu has the paper's interpreters", async ({ page }) => {
  await open(page);
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: "eval3, written in Rung" }).click();
  await expect(left(page)).toHaveText("λv. λv1. let a = v v1 in v1");
  await expect(page.locator(".outcomes")).toContainText("Prints 5");
});
