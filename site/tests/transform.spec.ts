import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { call, editor, expect, expectAccessible, open, test, write } from "./support/rung.ts";

const golden = readFileSync(new URL("../../interp/testdata/transform/cek.txtar", import.meta.url), "utf8");
const evaluator = golden.split(/^-- \w+ --\n/m)[1] ?? "";
const fib = "letrec fib n =\n  if n < 2 then n\n  else fib (n - 1) + fib (n - 2)\nin fib 10";

const stage = (page: Page) => page.locator("#stage .cm-content");
const before = (page: Page) => page.locator("#stage-before .cm-content");
const verdict = (page: Page) => page.locator(".outcomes .verdict").first();

async function marked(page: Page, within: string): Promise<string> {
  return (await page.locator(`${within} .mark-pointed`).allTextContents()).join("");
}

/** Moves the mouse to the start of some text in the last stage. */
async function pointAt(page: Page, text: string): Promise<void> {
  const line = stage(page).locator(".cm-line", { hasText: text }).first();
  await line.scrollIntoViewIfNeeded();
  const { x, y } = await line.evaluate((element, wanted) => {
    let offset = (element.textContent ?? "").indexOf(wanted);
    const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let node = nodes.nextNode() as Text;
    for (; offset >= node.length; node = nodes.nextNode() as Text) offset -= node.length;
    const range = new Range();
    range.setStart(node, offset);
    range.setEnd(node, offset + 1);
    const box = range.getBoundingClientRect();
    return { x: box.left + 1, y: box.top + box.height / 2 };
  }, text);
  await page.mouse.move(x, y);
}

test("view=desugar opens the expansion, which follows the program and its strategy", async ({ page }) => {
  await open(page, { code: "letrec f = λx. x in f 1", view: "desugar" });
  await expect(page.locator("#tab-transform")).toHaveAttribute("aria-selected", "true");
  await expect(stage(page)).toContainText("let f = nil in");
  await expect(verdict(page)).toHaveText("Both do the same.");
  await page.selectOption("#strategy", "need");
  await expect(stage(page)).toContainText("letrec f");
  await write(page, "1 +");
  await expect(page.locator("#view-transform")).toContainText("Syntax error");
  await write(page, "1 < 2 && false");
  await pointAt(page, "then false");
  await expect.poll(() => marked(page, "#editor")).toBe("1 < 2 && false");
  await page.click("#pass-cps");
  await expect(page.locator("#transform-problem")).toContainText("runs under lexical/need");
});

test("each stage stands beside the one before, and pointing leads back to the program", async ({ page }) => {
  await open(page, { code: fib, view: "transform" });
  await page.click("#pass-defun");
  await page.click("#pass-cps");
  await expect(page).toHaveURL(/to=cps%2Cdefun/);
  await expect(before(page)).toContainText("λv2. k (v1 + v2)");
  await expect(page.locator(".outcomes .value")).toHaveText(["55", "55"]);
  await expect(verdict(page)).toHaveText("Both do the same.");
  await pointAt(page, "AddRight v k)");
  await expect.poll(() => marked(page, "#stage-before")).toBe("λv2. k (v1 + v2)");
  expect(await marked(page, "#editor")).toBe("fib (n - 2)");
  await expectAccessible(page);
  await page.click("#pass-anf");
  await expect(before(page)).toContainText("let t1 = n < 2");
  await pointAt(page, "< 2");
  await expect.poll(() => marked(page, "#editor")).toBe("n < 2");
  await page.click("#pass-expansion");
  await expect(before(page)).toBeHidden();
  await expect(page.locator("#only")).toBeHidden();
});

test("an evaluator becomes a machine, which is tried on a term and opens as a draft", async ({ page }) => {
  await open(page, { code: evaluator, view: "transform", to: "cps,defun", only: "evl" });
  await expect(page.locator("#transform-problem")).toContainText("no function of that name");
  await expect(page.locator("#function-names option")).toHaveCount(3);
  await page.fill("#only", "eval");
  await expect(stage(page)).toContainText("AddLeft Expr (Env Val) Cont");
  await expect(verdict(page)).toContainText("waits for an argument");
  await page.fill(".arguments", "[| (λx. x + x) 21 |]");
  await expect(page.locator(".outcomes .value")).toHaveText(["VN 42", "VN 42"]);
  await page.reload();
  await expect(page.locator(".outcomes .value")).toHaveText(["VN 42", "VN 42"]);
  await page.locator("#stage").getByRole("button", { name: "Open" }).click();
  await expect(editor(page)).toContainText("data Cont = Done");
  await expect(page.locator("#lang")).toHaveValue("meta");
});

test("where defun changes what a program prints, the view says so", async ({ page }) => {
  await open(page, { code: "print (λx. x); 1", view: "transform", to: "defun" });
  await expect(verdict(page)).toContainText("makes functions data");
});

// Native Go hides a recursion that lacks its guard; only the browser's stack shows it.
const depth = 3000;
const deep = [
  ["anf,cps", `let f x = x in ${"f 1 + (".repeat(depth)}0${")".repeat(depth)}`],
  ["cps,anf", `#lang meta\nlet f x = x in length [${"f 1, ".repeat(depth - 1)}1]`],
  ["anf,cps,defun", `let f x = x + 1 in ${"f (".repeat(depth)}0${")".repeat(depth)}`],
  ["cps,defun", `let f x = x in let n = 1 in ${"let n = if true then f (n + 1) else n in ".repeat(depth - 1)}n`],
  ["cps,defun", `let n = 0 in ${"(".repeat(depth)}0${"; n := n + 1)".repeat(depth)}; n`],
  ["defun,cps", `let f g = g 0 in ${"f (λx. 1 + ".repeat(depth)}0${")".repeat(depth)}`],
] as const;

test("programs 3,000 levels deep go through the passes", async ({ page }) => {
  test.slow();
  await open(page, { code: "1" });
  for (const [to, source] of deep) {
    const { program, error } = await call(page, "transform", { source, to: to.split(",") });
    expect(error, source.slice(0, 60)).toBeNull();
    expect(await call(page, "run", { source: program })).toMatchObject({ value: `${depth}` });
  }
});
