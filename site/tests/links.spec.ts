import { deflateSync } from "node:zlib";
import { editor, expect, holdEngine, open, suma, test, write } from "./support/rung.ts";

const packed = (plain: string) => `#z=1.${deflateSync(plain).toString("base64url")}`;

test("a shared link restores the program, semantics, view and step", async ({ page, context }) => {
  await open(page, { code: suma, scope: "dynamic", strategy: "need", view: "step", step: 5 });
  await page.click("#share");
  const other = await context.newPage();
  await other.goto(await page.inputValue("#share-link"));
  await expect(other.locator("#result")).toHaveText("3");
  await expect(other.locator("#strategy")).toHaveValue("need");
  await expect(other.locator("#view-step").getByRole("slider")).toHaveValue("5");
});

test("the embedded form runs in a course's page, and leads to the whole tool", async ({ page, context }) => {
  await open(page, { code: suma, lang: "dyn", title: '"><script>' });
  await page.click("#share");
  const markup = await page.inputValue("#share-embed");
  await page.goto("manifest.json");
  await page.setContent(markup);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("#result")).toHaveText("3");
  await expect(frame.locator("#share")).toHaveCount(0);
  const [whole] = await Promise.all([context.waitForEvent("page"), frame.getByText("Open in Rung").click()]);
  await expect(whole.locator("#result")).toHaveText("3");
  await expect(whole.locator("#share")).toBeVisible();
});

test("a bad link says what is wrong, and harms nothing", async ({ page }) => {
  await open(page);
  await write(page, "1 + 1");
  for (const [fragment, reason] of [
    [packed("code=1%2B2%2B3").slice(0, -3), "truncated or damaged"],
    [packed(`code=${"a".repeat(50 << 20)}`), "4 MiB"],
    ["#code=1%2", "truncated or damaged"],
    ["#z=9.abc", "later version"],
    ["#code=1&lang=le", "lang=le"],
  ] as const) {
    await page.goto(`./${fragment}`);
    await expect(page.locator("#error")).toContainText(reason);
    await expect(page.locator("#result")).toBeEmpty();
    await expect(editor(page)).toHaveText("1 + 1");
  }
  await page.reload();
  await expect(page.locator("#error")).toHaveAttribute("data-kind", "link");
  await page.click("#run");
  await expect(page.locator("#result")).toHaveText("2");
});

test("what is typed while a packed link loads is kept beside its program", async ({ page }) => {
  const release = await holdEngine(page);
  await page.goto(`./${packed("code=6*7")}`, { waitUntil: "commit" });
  await write(page, "1 + 1");
  release();
  await expect(page.locator("#result")).toHaveText("42");
  await page.click("#drafts");
  await expect(page.locator(".drafts small")).toHaveText("1 + 1");
});

test("a link's scope on a rung that has another is an error, and not ignored", async ({ page }) => {
  await open(page, { code: suma, lang: "lex", scope: "dynamic" });
  await expect(page.locator("#error")).toHaveAttribute("data-kind", "rung");
  await expect(page.locator("#scope")).toBeVisible();
});
