// What the tests of lessons and of homework share.
import type { Locator, Page } from "@playwright/test";
import { open } from "./rung.ts";

export const lesson = (page: Page, name: string) => open(page, { view: "lessons", lesson: name });
export const task = (page: Page, kind: string) => page.locator(`.task[data-kind="${kind}"]`).first();
export const press = (within: Locator | Page, name: string) =>
  within.getByRole("button", { name, exact: true }).click();

export async function type(card: Locator, program: string): Promise<void> {
  await card.locator(".cm-content").focus();
  await card.page().keyboard.press("ControlOrMeta+a");
  await card.page().keyboard.insertText(program);
}

export async function predict(card: Locator, result: string): Promise<void> {
  await card.getByLabel("Its result").fill(result);
  await card.getByLabel("Its result").press("Enter");
}

export async function chooseFile(page: Page, button: string, name: string, buffer: Buffer): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
}

/** Drops files together, given their texts by their names. */
export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
