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
  const restarted = await context.newPage();
  await open(restarted);
  await expect(editor(restarted)).toHaveText("2 + 2");
  await restarted.close();
  await write(page, "3 + 3");
  await Promise.all([page.reload(), other.reload()]);
  await expect(page.locator("#result")).toHaveText("6");
  await expect(other.locator("#result")).toHaveText("4");
  await expectDrafts(other, ["2 + 2", "3 + 3"]);
});

test("each deleted draft can be brought back, and the name field renames no other", async ({ page }) => {
  for (const n of [1, 2, 3]) {
    await open(page, { code: "0", title: `draft ${n}` });
    await write(page, `${n} + ${n}`);
  }
  await page.click("#drafts");
  await page.getByRole("button", { name: "Delete draft 3" }).click();
  await expect(page.locator("#draft-name")).toHaveValue("Untitled");
  await page.getByRole("button", { name: "Delete draft 2" }).click();
  await page.fill("#draft-name", "new");
  await expect(page.locator(".drafts .choice")).toHaveText(["new", /draft 3.*deleted/, /draft 2.*deleted/, /draft 1/]);
  await page.getByRole("button", { name: "Undo" }).last().click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator(".drafts small")).toHaveText(["", "3 + 3", "2 + 2", "1 + 1"]);
  await expect(editor(page)).toHaveText("3 + 3");
});

test("the first edit asks for persistent storage, and Drafts says if it is not granted", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      document.body.dataset.asked = "";
      return "grants" in document.body.dataset;
    };
  });
  await open(page);
  await expect(page.locator("body")).not.toHaveAttribute("data-asked");
  await write(page, "1");
  await expect(page.locator("body")).toHaveAttribute("data-asked");
  await page.click("#drafts");
  await expect(page.locator("#not-persistent")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.evaluate(() => {
    document.body.dataset.grants = "";
    delete document.body.dataset.asked;
  });
  await page.click("#drafts");
  await expect(page.locator("body")).toHaveAttribute("data-asked");
  await expect(page.locator("#not-persistent")).toBeHidden();
});

test("a cell of Compare and a link with no program only try their semantics", async ({ page }) => {
  const stored = () => page.evaluate(() => Object.values(localStorage).filter((value) => value.includes("suma")));
  await open(page);
  await write(page, `#lang full\n${suma}`);
  const before = await stored();
  await page.click("#tab-compare");
  await page.click('[data-semantics="dynamic/value"] .open');
  await expect(page.locator("#result")).toHaveText("3");
  await page.reload();
  await expect(page.locator("#result")).toHaveText("3");
  await page.locator("#trial-bar").getByRole("button", { name: "Go back" }).click();
  await expect(page.locator("#result")).toHaveText("8");
  expect(await stored()).toEqual(before);

  await open(page, { lang: "dyn" });
  await expect(page.locator("#result")).toHaveText("3");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("0");
  expect(JSON.parse((await stored()).join())).toMatchObject({ text: `#lang full\n${suma}0`, lang: "full" });
  await page.locator("#trial-bar").getByRole("button", { name: "Keep this" }).click();
  expect(JSON.parse((await stored()).join())).toMatchObject({ text: `#lang dyn\n${suma}0`, lang: "dyn" });
});

test("files open as on the command line, and save with their semantics", async ({ page }) => {
  await open(page);
  const text = (n: number) => `-- año\r\nlet x =\u00a0${n} in\r\nx`;
  const files = [
    Buffer.from(`\ufeff${text(0)}`),
    Buffer.from(`\ufeff${text(1)}`, "utf16le"),
    Buffer.from(`\ufeff${text(2)}`, "utf16le").swap16(),
    Buffer.from(text(3)),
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
  const shiftJIS = Buffer.from([0x31, 0x0a, 0x23, 0x20, 0x93, 0xfa, 0x96, 0x7b]);
  await upload(page, "Open a file", "lesson.md", shiftJIS);
  await expect(page.locator("dialog .notice")).toContainText(/lesson.md.*Line 2.*not UTF-8/);
  await page.keyboard.press("Escape");
  await expect(page.locator("#notices")).toContainText("not UTF-8");

  await write(page, suma);
  await page.selectOption("#lang", "full");
  await page.selectOption("#scope", "dynamic");
  await page.selectOption("#strategy", "name");
  const saved = await download(page, "Save as a file");
  expect(saved.text).toBe(`#lang dynamic/name\n${suma}`);
  await open(page, { code: "0" });
  await upload(page, "Open a file", saved.name, Buffer.from(saved.text));
  await expect(page.locator("#result")).toHaveText("3");
  await expect(page.locator("#strategy")).toHaveValue("name");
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
  await expect(other.locator(".notice")).toContainText("Nothing was changed");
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

test("Undo reopens a deleted draft that another tab has gone on with, and keeps both texts", async ({
  page,
  context,
}) => {
  await open(page);
  await write(page, "1 + 1");
  const other = await context.newPage();
  await open(other);
  await other.click("#drafts");
  await other.getByRole("button", { name: /^Delete/ }).click();
  await write(page, "2 + 2");
  await other.waitForFunction(() => Object.values(localStorage).some((value) => value.includes("2 + 2")));
  await other.getByRole("button", { name: "Undo" }).click();
  await expect(editor(other)).toHaveText("1 + 1");
  await expect(other.locator(".drafts small")).toHaveText(["2 + 2", "1 + 1"]);
});
