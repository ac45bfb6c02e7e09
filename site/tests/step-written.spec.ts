// The grain "As written", and the choice between the grains.
import { expect, expectAccessible, ready, suma, test, write } from "./support/rung.ts";
import { expectStep, openSteps, pane, press } from "./support/step.ts";

const map = `data List = Nil | Cons x rest
letrec map f xs = case xs of
  Nil -> Nil
  Cons x rest -> Cons (f x) (map f rest)
in map (λn. n * 2) (Cons 1 (Cons 2 (Cons 3 Nil)))`;

test("a program with sugar is stepped as written, in few moves and few boxes", async ({ page }) => {
  await openSteps(page, { code: suma });
  await expect(page.getByLabel("How to step")).toHaveValue("lecture");
  await write(page, map);
  await expect(page.getByLabel("How to step")).toHaveValue("written");
  await page.locator("#view-step").focus();
  const sentences: string[] = [];
  while (!sentences.at(-1)?.includes("program's result")) {
    await press(page, "ArrowRight");
    sentences.push(await page.locator('#pane-1[aria-busy="false"] .sentence').innerText());
    expect(sentences.length).toBeLessThanOrEqual(45);
    expect(await page.locator(".picture .box").count()).toBeLessThanOrEqual(12);
  }
  expect(sentences).toContain("Cons 2 (Cons 3 Nil) does not fit Nil. It fits Cons x rest.");
  await press(page, "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await expect(pane(page).locator(".sentence")).toHaveText(sentences.at(-4) ?? "");
  await expectAccessible(page);
});

test("a link with a step and no grain is the lecture's, and the chooser keeps the step", async ({ page }) => {
  await openSteps(page, { code: map, step: 60 });
  await expect(pane(page)).toHaveAttribute("data-grain", "lecture");
  await page.getByLabel("How to step").selectOption("As written");
  await expect(page.locator(".box.current .row.changed")).toHaveText(["x2", "restCons 3 Nil"]);
  await expectStep(page, 60);
  await expect(page).toHaveURL(/grain=written/);
  await page.reload();
  await ready(page);
  await expect(pane(page)).toHaveAttribute("data-grain", "written");
  await expectStep(page, 60);
});

test("a click opens a long value and a waiting call, and folds them again", async ({ page }) => {
  const items = Array.from({ length: 100 }, (_, i) => 1000 + i).join(", ");
  const code = `letrec f xs ys n = if n == 0 then error 0 else 1 + f xs ys (n - 1) in let xs = [${items}] in f xs xs 2`;
  await openSteps(page, { code });
  await press(page, "End");
  const value = page.locator(".box.current .row", { hasText: /^xs/ });
  await expect(value).toContainText("…");
  await value.click();
  await expect(value).toContainText("1099]");
  await value.click();
  await expect(value).toContainText("…");

  const waiting = page.locator(".box.call").first();
  await expect(waiting.locator(".row")).toHaveText(["waits in1 + □"]);
  await waiting.locator(".head").click();
  await expect(waiting.locator(".row", { hasText: /^n/ })).toHaveText("n2");
});
