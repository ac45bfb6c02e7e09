// Back, Forward and a reload show what was there.
import { editor, expect, fragment, holdEngine, open, ready, test, write } from "./support/rung.ts";

test("Back and Forward go through drafts, links, examples and generated code", async ({ page }) => {
  await open(page);
  await write(page, "1 + 1");
  await open(page, { code: "2 + 2" });
  await write(page, "3 + 3");
  await page.click("#examples");
  await page.getByRole("button", { name: "suma under dynamic scope" }).click();
  await open(page, { code: "λn. n * (2 + 3)", view: "specialize" });
  await page.locator("#view-specialize").getByRole("button", { name: "Open" }).last().click();
  const shown = ["1 + 1", "3 + 3", /suma/, "λn. n * (2 + 3)", /n \* 5/];
  await expect(editor(page)).toHaveText(/n \* 5/);
  for (const text of shown.toReversed().slice(1)) {
    await page.goBack();
    await expect(editor(page)).toHaveText(text);
  }
  for (const text of shown.slice(1, 4)) {
    await page.goForward();
    await expect(editor(page)).toHaveText(text);
  }
  await expect(page.locator("#view-specialize")).toBeVisible();
});

test("each embedded frame comes back with its own program", async ({ page, context, baseURL }) => {
  await open(page);
  await write(page, "0 + 0");
  const frames = ["1", "2"].map((code) => `<iframe src="./${fragment({ code, embed: 1 })}" width="900" height="320">`);
  await context.route("**/course", (route) =>
    route.fulfill({ contentType: "text/html", body: frames.join("</iframe>") }),
  );
  await page.goto(`${baseURL}course`);
  const frame = (n: number) => page.frameLocator("iframe").nth(n);
  for (const n of [0, 1]) {
    await expect(frame(n).locator("#result")).toHaveText(String(n + 1));
    await frame(n).locator("#editor .cm-content").press("End");
    await page.keyboard.type("0");
  }
  await open(page);
  await expect(editor(page)).toHaveText("0 + 0");
  await page.goBack();
  await expect(frame(0).locator("#result")).toHaveText("10");
  await expect(frame(1).locator("#result")).toHaveText("20");
});

test("a reload that overtakes the change of address still shows the edit of a link", async ({ page }) => {
  await open(page, { code: "1 + 1", lang: "arith" });
  await page.evaluate(() => {
    history.replaceState = () => {};
  });
  await write(page, "6 * 7");
  await expect(page).toHaveURL(/#code=1/);
  await page.reload();
  await expect(page.locator("#result")).toHaveText("42");
  await expect(page).not.toHaveURL(/#/);
  await open(page, { code: "1 + 1", lang: "arith" });
  await page.reload();
  await expect(page.locator("#result")).toHaveText("2");
});

test("an edit of a link before the engine has loaded survives a reload", async ({ page }) => {
  const release = await holdEngine(page);
  await page.goto(`./${fragment({ code: "1 + 1", lang: "arith" })}`, { waitUntil: "commit" });
  await write(page, "6 * 7");
  await page.reload({ waitUntil: "commit" });
  await expect(editor(page)).toHaveText("6 * 7");
  release();
  await ready(page);
  await expect(page.locator("#result")).toHaveText("42");
  await expect(page.locator("#lang")).toHaveValue("arith");
});
