import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { call, expect, expectAccessible, open, suma, test, write } from "./support/rung.ts";

const rows = (page: Page) => page.getByRole("treeitem");
const chosen = (page: Page) => page.getByRole("treeitem", { selected: true });
const markedCase = (page: Page) => page.locator("#evaluator [data-marked]");

async function saved(page: Page, format: string): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: `Save the tree as ${format}` }).click();
  return readFile(await (await download).path(), "utf8");
}

test("a chosen call marks its case, its form and its names", async ({ page }) => {
  await open(page, { code: suma, lang: "lex", view: "derive" });
  await expect(rows(page)).toHaveCount(15);
  await expect(rows(page).first()).toContainText("⟧∅ = 8");
  await rows(page).filter({ hasText: "⟦f 3⟧" }).click();
  await expect(markedCase(page).first()).toContainText("case *core.App:");
  await expect(markedCase(page).last()).toContainText("f.Env.Extend(f.Param, v2)");
  await expect(page.locator("#editor .mark-derived")).toHaveText("f 3");
  await expect(page.locator(".derivation-legend [data-needed]")).toHaveText([/^E₁ = /, /^E₂ = /]);
  const source = await readFile("../interp/internal/eval/ladder/lex.go", "utf8");
  await expect(page.locator("#evaluator > div")).toHaveText(source.trimEnd().split("\n"));
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Run" }).click();
  await expect(page.locator("#editor .mark-derived")).toHaveCount(0);
});

test("the tree folds from the keyboard and with the pointer, and follows the program", async ({ page }) => {
  await open(page, { code: "1 + 2 * 3", view: "derive" });
  await expect(page.locator("#derive-status")).toContainText("the tree of arith");
  await page.getByRole("tree").focus();
  await page.keyboard.press("End");
  await expect(chosen(page)).toHaveText("⟦3⟧ = 3");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(rows(page)).toHaveText(["⟦1 + 2 * 3⟧ = 7", "⟦1⟧ = 1", "⟦2 * 3⟧ = 6"]);
  await expect(chosen(page)).toHaveAttribute("aria-expanded", "false");
  await chosen(page).locator(".fold").click();
  await expect(rows(page)).toHaveCount(5);
  await page.getByRole("button", { name: "Fold all", exact: true }).click();
  await expect(rows(page)).toHaveCount(1);
  await write(page, "abort 4");
  await expect(rows(page)).toHaveText(["⟦abort 4⟧∅ ∅ k₁ = 4", "⟦4⟧∅ ∅ k₁ = k₁(4, ∅)"]);
  await write(page, "callcc(λk. 1)");
  await expect(page.locator("#derive-status")).toContainText("none runs this program");
  await expect(page.getByRole("tree")).toBeHidden();
});

test("the folds and the choice outlast a change of view and of language", async ({ page }) => {
  await open(page, { code: "1 + 2 * 3", view: "derive" });
  await rows(page).filter({ hasText: "⟦2 * 3⟧" }).locator(".fold").click();
  await page.click("#tab-run");
  await page.click("#tab-derive");
  await page.selectOption("#language", "es");
  await expect(page.locator("#derive-summary")).toContainText("Llamadas");
  await expect(rows(page)).toHaveCount(3);
  await expect(chosen(page)).toHaveText("⟦2 * 3⟧ = 6");
});

test("a failed run opens at the call that failed", async ({ page }) => {
  await open(page, { code: "let f = λx. f (x + 1) in f 1", lang: "lex", view: "derive" });
  await expect(chosen(page)).toHaveText("⟦f⟧∅[x := 1] = ✗");
  await expect(markedCase(page).first()).toContainText("case *core.Var:");
  await expect(page.locator("#derive-status")).toContainText("is not defined");
  await expectAccessible(page);
});

test("an endless run shows a window on its first calls", async ({ page }) => {
  await open(page, { code: "let f = λn. f (n + 1) in f 0", lang: "dyn", view: "derive" });
  await expect(page.locator("#derive-status")).toContainText("first 10,000 calls");
  await expect(rows(page).first()).toContainText("= ?");
  await page.getByRole("button", { name: "Unfold all" }).click();
  await page.getByRole("button", { name: "Rows below: 9,800" }).click();
  await expect(chosen(page)).toHaveAttribute("data-call", "200");
  await page.keyboard.press("End");
  await expect(chosen(page)).toHaveAttribute("data-call", "9999");
  await expect(chosen(page)).toBeInViewport();
  await expect(rows(page)).toHaveCount(200);
});

test("markup in a string is text, on the page and in each export", async ({ page }) => {
  const text = '"<script>&%_\\\\"';
  await open(page, { code: text, lang: "lexmem", view: "derive" });
  const judgement = `⟦${text}⟧∅ ∅ = (${text}, ∅)`;
  await expect(rows(page)).toHaveText([judgement]);
  expect(await saved(page, "Text")).toBe(`${judgement}\n`);
  expect(await saved(page, "LaTeX")).toContain("\\char60{}script\\char62{}\\char38{}\\char37{}\\char95{}\\char92{}");
  const drawn = await page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("text")?.textContent,
    await saved(page, "SVG"),
  );
  expect(drawn).toBe(judgement);
});

test("the lecture's rungs go deep, and end at their limits, within the browser's stack", async ({ page }) => {
  await open(page);
  const nested = `${"1 + (".repeat(40_000)}0${")".repeat(40_000)}`;
  for (const lang of ["arith", "env", "mem", "cont"]) {
    expect((await call(page, "run", { source: nested, lang })).value, lang).toBe("40000");
  }
  for (const [lang, source, options, limit] of [
    ["name", "(λw. w w) (λw. w w)", {}, "200,000 nested"],
    ["need", "(λw. w w) (λw. w w)", {}, "200,000 nested"],
    ["cont", "while true do 0", { maxSteps: 1_000_000 }, "1,000,000 steps"],
    ["lexmem", "let t = nil in while true do t := [t, t]", { maxMemory: 16 }, "16 MiB"],
  ] as const) {
    const answer = await call(page, "run", { source: `print 1; ${source}`, lang, ...options });
    expect(answer.error?.message, source).toContain(limit);
    expect(answer.output).toBe("1\n");
  }
});

const interpreter = `#lang meta
letrec
  eval (ExprConstNum n) env = n
  eval (ExprVar x) env = lookupEnv env x
  eval (ExprLet x a body) env = eval body (bind x (eval a env) env)
  bind x v env = extendEnv env x v
in eval [| let x = 1 in x |] emptyEnv`;

test("on meta the tree is that of a function's calls, which a link can name", async ({ page }) => {
  await open(page, { code: interpreter, view: "derive" });
  await expect(rows(page)).toHaveText(["⟦let x = 1 in x⟧∅ = 1", "⟦1⟧∅ = 1", "⟦x⟧∅[x := 1] = 1"]);
  await rows(page).last().click();
  await expect(page.locator("#editor .mark-derived-arm")).toHaveText("eval (ExprVar x) env = lookupEnv env x");
  expect(await saved(page, "LaTeX")).toContain("\\infer{Let}");
  await expectAccessible(page);
  await page.selectOption("#calls", "bind");
  await expect(rows(page)).toHaveText(['bind "x" 1 ∅ = ∅[x := 1]']);
  await expect(page).toHaveURL(/calls=bind/);
  await page.reload();
  await expect(page.locator("#calls")).toHaveValue("bind");
  await write(page, "#lang meta\nlet f x = x in f 1");
  await expect(page.locator("#derive-status")).toContainText("no function bind");
  await page.selectOption("#calls", "f");
  await expect(rows(page)).toHaveText(["f 1 = 1"]);
});

test("on full a function can be chosen in place of the lecture's evaluator", async ({ page }) => {
  await open(page, { code: "let f x = x + 1 in callcc (λk. f 1)", view: "derive" });
  await expect(page.locator("#derive-status")).toContainText("choose it in the Derive view");
  await page.selectOption("#calls", "f");
  await expect(rows(page)).toHaveText(["f 1 = 2"]);
  await write(page, "let f x = x + 1 in f 2");
  await expect(rows(page)).toHaveText(["f 2 = 3"]);
  await page.selectOption("#calls", "");
  await expect(page.locator("#evaluator")).toBeVisible();
});
