// The editor's help with a long program.
import type { Page } from "@playwright/test";
import { editor, expect, expectAccessible, open, test } from "./support/rung.ts";

const shapes = `#lang meta
data Shape = Circle Int | Square Int | Dot
letrec
  -- Roughly.
  area shape = case shape of
    Circle radius -> 3 * radius * radius
in `;

async function typeAtEnd(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

/** CodeMirror ignores a key in the first 75 ms after the list opens. */
async function accept(page: Page, name: string, key: string): Promise<void> {
  await expect(
    page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) li").first(),
  ).toContainText(name);
  await page.waitForTimeout(100);
  await page.keyboard.press(key);
}

test("names, constructors and the library are completed in half-typed text", async ({ page }) => {
  await open(page, { code: shapes });
  await typeAtEnd(page, "fol");
  await expect(page.locator(".cm-completionInfo")).not.toBeEmpty();
  await expectAccessible(page);
  await accept(page, "foldl", "Enter");
  await page.keyboard.type(" (\\total s. tot");
  await accept(page, "total", "Tab");
  await page.keyboard.type(" + area s) 0 [Cir");
  await accept(page, "Circle", "Enter");
  await page.keyboard.type(" 2]");
  await page.keyboard.press("Control+Enter");
  await expect(page.locator("#result")).toHaveText("12");
});

test("a name has help and a jump, and the library opens beside the draft", async ({ page }) => {
  const code = `${shapes}map area`;
  await open(page, { code });
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.press("F1");
  await expect(page.locator(".name-help")).toContainText(/area shape = case.*Roughly.*line 5/);
  await page.keyboard.press("F12");
  await expect.poll(() => page.evaluate(() => getSelection()?.focusNode?.textContent)).toContain("area shape");
  await page
    .locator("#editor .cm-line")
    .last()
    .hover({ position: { x: 50, y: 14 } });
  await page.locator(".name-help").getByRole("button", { name: "library" }).click();
  await expect(page.locator("#library .mark-current")).toHaveText("map");
  await expect(page.locator("#library .mark-current")).toBeInViewport();
  await page.keyboard.type("x");
  await expect(page.locator("#library .mark-current")).toHaveText("map");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(editor(page)).toHaveText(code.replaceAll("\n", ""));
});

test("search and replace speak the user's language", async ({ page }) => {
  await open(page, { code: `${"-- …\n".repeat(20)}let x = 2 in x * x`, ui: "es" });
  await page.click("#find");
  await page.getByRole("textbox", { name: "Buscar" }).pressSequentially("x");
  await page.getByRole("textbox", { name: "Reemplazar por" }).pressSequentially("lado");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Reemplazar todo" }).click();
  await expect(editor(page)).toContainText("let lado = 2 in lado * lado");
});

test("the missing arms are written from the warning, or with a key", async ({ page }) => {
  await open(page, { code: `${shapes}area Dot` });
  await page.locator("#warnings").getByRole("button", { name: "Write the missing arms" }).click();
  await expect(editor(page)).toContainText(/Square _ -> error.*Dot -> error/);
  await expect(page.locator("#error")).toHaveAttribute("data-kind", "user");
  await expect(page.locator("#warnings")).toBeEmpty();
  await expect(page.locator(".cm-lintRange-warning")).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator(".cm-lintRange-warning").first()).toBeVisible();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(editor(page)).toContainText("Dot -> error");
});

test("a form of meta offers the rung, and a quote is coloured and checked", async ({ page }) => {
  await open(page, { code: "length [[| let x = 1 in x |]]", strategy: "need" });
  await page.locator("#error").getByRole("button", { name: "Run it on meta" }).click();
  await expect(page.locator("#result")).toHaveText("1");
  await expect(page.locator("#strategy")).toHaveValue("need");
  await expect(page.locator("#scope")).toBeHidden();
  await expect(page.locator(".glance")).toContainText("[|");
  await expect(page.locator(".token-quoted.token-keyword")).toHaveText(["let", "in"]);
  await typeAtEnd(page, "; [| 1 + * |]");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("*");
  await page.reload();
  await expect(page.locator("#lang")).toHaveValue("meta");
  await expect(page.locator("#strategy")).toHaveValue("need");
});

test("an error lists the calls in progress, and each leads to its place", async ({ page }) => {
  await open(page, { code: "let inner x = 1 + 1 / x in\nlet outer y = 1 + inner (y - 7) in\n1 + outer 7" });
  await expect(page.locator("#error .calls code")).toHaveText([/inner 0/, /outer 7/]);
  await page.locator("#error .calls").getByRole("button", { name: "line 2" }).click();
  await page.keyboard.type("2 * ");
  await expect(editor(page)).toContainText("1 + 2 * inner (y - 7)");
});
