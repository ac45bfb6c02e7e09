import type { Page } from "@playwright/test";
import { editor, expect, expectAccessible, open, ready, suma, test } from "./support/rung.ts";

/** Opens each view that the page has, and waits until it has drawn something. */
async function visitEveryView(page: Page, check: () => Promise<void>): Promise<void> {
  const openers = [...(await page.getByRole("tab").all()), ...(await page.locator("#lessons").all())];
  expect(openers.length).toBeGreaterThan(2);
  for (const opener of openers) {
    await opener.click();
    await expect(page.locator(".panel:visible")).not.toBeEmpty();
    await expect(page.locator(".busy:visible")).toHaveCount(0);
    await test.step(`${await opener.textContent()}`, check);
  }
}

test("axe-core finds nothing in any view", async ({ page }) => {
  await open(page, { code: `print 1;\n${suma}`, lang: "lex" });
  await visitEveryView(page, () => expectAccessible(page));
  const ids = await page.locator("[id]").evaluateAll((all) => all.map((element) => element.id));
  expect(ids.filter((id, n) => ids.indexOf(id) !== n)).toEqual([]);
});

test("axe-core finds nothing in an error, a notice, a dialog or the embedded form", async ({ page }) => {
  await open(page, { code: "#lang env\nlet count = 1 in cuont", lang: "lex" });
  await expect(page.locator("#error")).toContainText("count");
  await expectAccessible(page);
  await editor(page).press("Space");
  for (const opener of await page.locator("[aria-haspopup=dialog]:visible").all()) {
    await opener.click();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await expect(opener).toBeFocused();
  }
  await open(page, { code: suma, embed: 1 });
  await expect(page.locator("#result")).toHaveText("8");
  await expectAccessible(page);
});

for (const ui of ["en", "es", "ja"]) {
  test(`no view is wider than a phone, in ${ui}`, async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await open(page, { code: suma, lang: "lex", ui });
    await visitEveryView(page, async () => {
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    });
  });
}

test("the keyboard leaves the editor, widens it, and moves among the views", async ({ page }) => {
  await open(page, { code: "1" });
  await expect(page.locator("#result")).toHaveText("1"); // until then, Stop may be next in order
  await editor(page).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#program")).toHaveJSProperty("offsetWidth", Math.round(1366 * 0.4));
  await page.keyboard.press("Tab");
  await expect(page.locator("#tab-run")).toBeFocused();
  await page.keyboard.press("End");
  await expect(page.getByRole("tab").last()).toBeFocused();
  await expect(page.getByRole("tab").last()).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#view-run")).toBeVisible();
});

test("the theme and projector mode are remembered", async ({ page }) => {
  await open(page);
  await page.click("#display");
  await page.selectOption("#theme", "dark");
  await page.getByLabel("Projector mode").check();
  await page.reload();
  await ready(page);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 23, 29)");
  await expect(page.locator("html")).toHaveCSS("font-size", "21.6px");
});

test.describe("in a Spanish browser", () => {
  test.use({ locale: "es-AR" });

  test("the language is the browser's, then the switch's, then the link's", async ({ page }) => {
    await open(page, { code: "print 1; 1 / 0" });
    await expect(page.locator("#run")).toHaveText("Ejecutar");
    await expect(page.locator("#error")).toContainText("cero");
    await page.selectOption("#language", "ja");
    await expect(page.locator("#error")).toContainText("ゼロ除算");
    await expect(page.locator("#output")).toHaveText("1");
    await expect(page.locator("#lang")).toHaveValue("full");
    await page.reload();
    await expect(page.locator("#run")).toHaveText("実行");
    await expect(page.locator("html")).toHaveAttribute("lang", "ja");
    await open(page, { code: "1 / 0", ui: "en" });
    await expect(page.locator("#error")).toContainText("Division by zero");
  });
});
