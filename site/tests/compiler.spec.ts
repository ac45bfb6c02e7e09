import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { editor, expect, expectAccessible, open, ready, test, write } from "./support/rung.ts";
import { repository } from "./support/server.ts";

const power = "letrec power n x = if n == 0 then 1 else x * power (n - 1) x in power";
const whileLanguage = readFileSync(
  join(repository, "wasm/page/internal/examples/compiler/03-while.rung"),
  "utf8",
).replace(/^ *--.*\n/gm, "");
const countDown = '(While (Less (Num 0) (Var "n")) (Set "n" (Sub (Var "n") (Num 3))))';

const compiled = (page: Page) => page.locator("#right-code");
const values = (page: Page) => page.locator("#compiler-runs .value");

test("makes a compiler, compiles a program with it, and keeps both in the address", async ({ page }) => {
  await open(page, { code: "1 + 2", view: "specialize" });
  await expect(page.locator("#view-specialize")).toHaveAttribute("aria-busy", "false");
  await expect(page.getByLabel("Make a compiler")).toBeHidden();

  await write(page, power);
  await page.getByLabel("Make a compiler").selectOption("1");
  await expect(page.locator("#left-code")).toContainText("λn. .<λx. .~(power n x)>.");
  await expect(compiled(page)).toContainText("Type a program to compile");
  await page.getByLabel("Program to compile").fill("3");
  await page.getByLabel("Its input").fill("2");
  await expect(compiled(page)).toContainText("λx. x * (x * (x * 1))");
  await expect(values(page)).toHaveText(["8", "8"]);
  await expect(page.locator("#compiler-runs .caption")).toHaveText([
    /^Interpreter · \d+ steps$/,
    /^Compiler · \d+ steps$/,
    /^Compiled · \d+ steps$/,
  ]);
  await expectAccessible(page);

  await expect(page).toHaveURL(/arguments=2/);
  await page.reload();
  await ready(page);
  await expect(values(page)).toHaveText(["8", "8"]);

  await page.getByLabel("Program to compile").fill("3 +");
  await expect(compiled(page)).toContainText("Syntax error");
  await expect(values(page)).toHaveCount(0);
  await page.getByLabel("Make a compiler").selectOption("0");
  await expect(page.locator("#compiler")).toBeHidden();
  await expect(page.locator(".arguments")).toBeVisible();
});

test("links compiled code to the interpreter, and says why a tree stays", async ({ page }) => {
  await open(page, { code: whileLanguage, view: "specialize", static: 1, known: countDown, arguments: "10" });
  await expect(values(page)).toHaveText(["-2", "-2"]);
  await expect(compiled(page).getByText("letrec")).toBeInViewport();
  await compiled(page).locator(".cm-content").getByText("letrec").hover();
  await expect(editor(page).locator(".mark-pointed").first()).toContainText("letrec");
  await expect(page.locator("#annotation-notes")).toHaveCount(0);

  await write(page, whileLanguage.replace("exec body env; loop nil", "exec body env; exec c env"));
  await expect(page.locator("#annotation-notes")).toContainText("A known Command stays in the code");
  await expect(values(page)).toHaveText(["-2", "-2"]);
});
