import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { editor, expect, open, ready, run, suma, test, write } from "./support/rung.ts";

/** Checks the beginnings of the stored drafts' texts, in any order. */
async function expectDrafts(page: Page, texts: string[]): Promise<void> {
  await page.click("#drafts");
  expect((await page.locator(".drafts small").allTextContents()).sort()).toEqual(texts.toSorted());
  await page.keyboard.press("Escape");
}

async function download(page: Page, button: string): Promise<{ name: string; text: string }> {
  await page.click("#drafts");
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button }).click()]);
  await page.keyboard.press("Escape");
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

async function upload(page: Page, button: string, name: string, buffer: Buffer): Promise<void> {
  await page.click("#drafts");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: button }).click(),
  ]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

test("a draft survives a reload, with its name and rung", async ({ page }) => {
  await open(page, { code: "1" });
  await write(page, suma);
  await page.selectOption("#lang", "dyn");
  await page.click("#drafts");
  await page.fill("#draft-name", "<i>task 1</i>");
  await page.reload();
  await expect(page.locator("#result")).toHaveText("3");
  await expect(page.locator("#drafts")).toContainText("<i>task 1</i>");
});

test("a long draft survives a reload straight after typing", async ({ page }) => {
  await open(page, { code: "-- a line of a long program\n".repeat(2000) });
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("4");
  await expect(page).not.toHaveURL(/#/);
  await page.keyboard.type("2");
  await page.reload();
  await expect(page.locator("#result")).toHaveText("42");
});

test("a link never overwrites a draft, and becomes one when it is edited", async ({ page }) => {
  await open(page);
  await write(page, "1 + 1");
  await open(page, { code: "2 + 2" });
  await expect(page.locator("#result")).toHaveText("4");
  await expectDrafts(page, ["1 + 1"]);
  await write(page, "3 + 3");
  await expect(page).not.toHaveURL(/#/);
  await page.reload();
  await expect(page.locator("#result")).toHaveText("6");
  await expectDrafts(page, ["1 + 1", "3 + 3"]);
});

test("two tabs do not overwrite each other", async ({ page, context }) => {
  await open(page);
  await write(page, "1 + 1");
  const other = await context.newPage();
  await open(other);
  await expect(editor(other)).toHaveText("1 + 1");
  await write(other, "2 + 2");
  await expect(page.locator("#notices")).toContainText("Another tab");
  await write(page, "3 + 3");
  await Promise.all([page.reload(), other.reload()]);
  await expect(page.locator("#result")).toHaveText("6");
  await expect(other.locator("#result")).toHaveText("4");
  await expectDrafts(other, ["2 + 2", "3 + 3"]);
});

test("a deleted draft can be brought back", async ({ page }) => {
  await open(page);
  await write(page, "1 + 1");
  await page.click("#drafts");
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.locator(".drafts small")).toHaveCount(0);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator(".drafts small")).toHaveText("1 + 1");
});

test("files open in any encoding, and save with their rung", async ({ page }) => {
  await open(page);
  const text = (n: number) => `-- año\r\nlet x =\u00a0${n} in\r\nx`;
  const files = [
    Buffer.from(`\ufeff${text(0)}`),
    Buffer.from(`\ufeff${text(1)}`, "utf16le"),
    Buffer.from(`\ufeff${text(2)}`, "utf16le").swap16(),
    Buffer.from(text(3), "latin1"),
  ];
  for (const [n, buffer] of files.entries()) {
    await upload(page, "Open a file", `task${n}.rung`, buffer);
    await expect(page.locator("#result")).toHaveText(String(n));
    await expect(editor(page)).toContainText("año");
  }
  await page.selectOption("#lang", "env");
  expect(await download(page, "Save as a file")).toEqual({
    name: "task3.rung",
    text: "#lang env\n-- año\nlet x =\u00a03 in\nx",
  });
  await upload(page, "Open a file", "photo.rung", Buffer.from([0x89, 0x50, 0, 0]));
  await expect(page.locator("#notices")).toContainText("it is not text");
});

test("a file dropped on the editor is a new draft", async ({ page }) => {
  await open(page);
  await write(page, "1 + 1");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["6 * 7"], "dropped.rung"));
    return transfer;
  });
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await expect(page.locator("#result")).toHaveText("42");
  await expectDrafts(page, ["1 + 1", "6 * 7"]);
});

test("a backup takes the drafts to another browser", async ({ page, browser, baseURL }) => {
  await open(page);
  await write(page, "1 + 1");
  const backup = await download(page, "Export all");
  const other = await browser.newPage({ baseURL });
  await open(other);
  await write(other, "2 + 2");
  await upload(other, "Import", backup.name, Buffer.from(backup.text.slice(0, -5)));
  await expect(other.locator("#notices")).toContainText("Nothing was changed");
  await upload(other, "Import", backup.name, Buffer.from(backup.text));
  await expect(other.locator("#notices")).toContainText("New drafts: 1");
  await expectDrafts(other, ["1 + 1", "2 + 2"]);
  await other.close();
});

const troubles = {
  forbidden: () => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  },
  full: () => {
    for (let size = 1 << 23, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};

for (const [name, trouble] of Object.entries(troubles)) {
  test(`where storage is ${name}, the page says so and keeps working`, async ({ page }) => {
    await page.addInitScript(trouble);
    await page.goto("./");
    await ready(page);
    await run(page, "6 * 7");
    await expect(page.locator("#result")).toHaveText("42");
    await expect(page.locator("#notices")).toContainText("cannot be saved");
    await page.locator("#notices").getByRole("button", { name: "Close" }).click();
    expect((await download(page, "Export all")).text).toContain("6 * 7");
  });
}
