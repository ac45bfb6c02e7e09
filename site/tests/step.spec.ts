import { expect, expectAccessible, open, ready, suma, test, write } from "./support/rung.ts";
import { expectStep, openSteps, pane, press } from "./support/step.ts";

const twice = "let double = λn. n + n in\nlet a = double 4 in\nprint a;\nprint (double a)";

test("a link opens a step, with its mark, sentence, continuation and diagram", async ({ page }) => {
  await openSteps(page, { code: suma, lang: "lex", step: 13 });
  await expect(pane(page).getByRole("status")).toHaveText("x is looked up where f was made, and is 5.");
  await expect(page.locator("#editor .mark-current")).toHaveText("x");
  await expect(pane(page).locator(".frames li")).toHaveText(["□ + y E5", "end of the program"]);
  await expect(page.locator(".box.found text")).toHaveText(["E2", "suma 5", "x", "=", "5"]);
  await expect(page.locator(".box.current")).toContainText("y = 3");
  await expect(page.locator(".box.unreachable")).toHaveCount(5);
  await expect(page.getByRole("listitem").filter({ hasText: "E4: x = 0; extends E3 [unreachable]" })).toHaveCount(1);
  expect(
    await pane(page)
      .locator(".viewport")
      .evaluate((v) => v.scrollHeight - v.clientHeight),
  ).toBe(0);
  await expectAccessible(page);

  await page.click("#tab-run");
  await expect(page.locator("#editor .mark-current")).toHaveCount(0);
  await page.click("#tab-step");
  await expect(page.locator("#editor .mark-current")).toHaveText("x");
});

test("buttons and keys travel alike", async ({ page }) => {
  await openSteps(page, { code: twice });
  const sentence = pane(page).locator(".sentence");
  for (const byKey of [false, true]) {
    const use = (name: string, key: string) =>
      byKey ? press(page, key) : page.getByRole("button", { name, exact: true }).click();
    await use("End", "End");
    await expect(sentence).toContainText("is the program's result");
    await expect(pane(page).locator(".so-far pre")).toHaveText("8\n16\n");
    await use("Start", "Home");
    await expectStep(page, 0);
    await expect(pane(page).locator(".so-far")).toBeHidden();
    for (let i = 0; i < 4; i++) await use("Step", "ArrowRight");
    await use("Over", "o");
    await expect(sentence).toHaveText("4 + 4 is 8.");
    await expectStep(page, 8);
    await use("Back", "ArrowLeft");
    await use("Back", "PageUp");
    await expectStep(page, 6);
    await use("Out", "u");
    await expectStep(page, 8);
    await page.locator("#editor .cm-line").nth(3).click();
    await page.locator("#view-step").focus();
    await use("To line", "l");
    await expect(page.locator("#editor .cm-line").nth(3).locator(".mark-current")).toHaveText("double");
    await expect(pane(page).locator(".so-far pre")).toHaveText("8\n");
  }
});

test("a step looks the same however it was reached, and the address follows", async ({ page }) => {
  await openSteps(page, { code: twice, step: 12 });
  const looks = () => pane(page).locator(".machine").innerHTML();
  const byLink = await looks();
  await pane(page).getByRole("slider").fill("3");
  await expectStep(page, 3);
  await press(page, ...Array(30).fill("ArrowLeft"), ...Array(15).fill("ArrowRight"), "PageUp", "PageUp", "PageUp");
  await expectStep(page, 12);
  expect(await looks()).toBe(byLink);

  await pane(page).getByRole("spinbutton").fill("7");
  await press(page, "Enter");
  await expect(page).toHaveURL(/step=7/);
  await page.reload();
  await ready(page);
  await expectStep(page, 7);
});

test("moves that come at once take two requests", async ({ page }) => {
  await openSteps(page, { code: "for i = 1 to 100 do i", grain: "lecture" });
  const requests = page.evaluate(async () => {
    let count = 0;
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      count++;
      post.call(this, message);
    };
    for (let i = 0; i < 200; i++) document.getElementById("step-forward")?.click();
    while (document.getElementById("pane-1")?.dataset.step !== "200") await new Promise(requestAnimationFrame);
    return count;
  });
  expect(await requests).toBe(2);
});

test("Play goes on to the end, and a move pauses it", async ({ page }) => {
  await openSteps(page, { code: "1 + 2", lang: "arith" });
  await expect(pane(page).locator(".diagram")).toBeHidden();
  await press(page, "p");
  await expect(page.locator("#step-play")).toHaveText("Pause");
  await expectStep(page, 4);
  await expect(page.locator("#step-play")).toHaveText("Play");
  await press(page, "p", "ArrowRight");
  await expect(page.locator("#step-play")).toHaveText("Play");
});

test("an edit keeps the step, through a syntax error and a shorter program", async ({ page }) => {
  await openSteps(page, { code: suma, step: 13 });
  await write(page, "let x =");
  await expect(pane(page).locator(".problem")).toContainText("Syntax error");
  await expect(pane(page).locator(".machine")).toBeHidden();
  await expectAccessible(page);
  await write(page, "7");
  await expect(pane(page).locator(".sentence")).toContainText("7 is the program's result");
  await write(page, suma.replace("5", "6"));
  await expect(pane(page).locator(".sentence")).toHaveText("x is looked up where f was made, and is 6.");
  await page.getByRole("combobox", { name: "Scope" }).selectOption("dynamic");
  await expect(pane(page).locator(".sentence")).toHaveText("x is looked up where f was called, and is 0.");
});

test("a step that is none is the start, and one past the end is the end", async ({ page }) => {
  for (const [step, shown] of Object.entries({ "-3": 0, "99999999999999999999": 16, soon: 0 })) {
    await openSteps(page, { code: suma, step });
    await expectStep(page, shown);
  }
});

test("a run that fails is stepped up to its error", async ({ page }) => {
  await openSteps(page, { code: "print 1; 2 + 3 / 0" });
  await press(page, "End");
  await expect(pane(page).locator(".sentence[data-failed]")).toContainText("The run ends in an error.");
  await expect(page.locator("#editor .mark-current")).toHaveText("3 / 0");
  await expect(pane(page).locator(".frames li").first()).toHaveText("2 + □");
  await expectAccessible(page);
  await press(page, "ArrowLeft");
  await expect(pane(page).locator(".sentence")).toHaveText("0 is already a value.");
});

test("a run that never ends is followed for ten million steps, and further if asked", async ({ page }) => {
  await openSteps(page, { code: "let n = 0 in while true do n := n + 1" });
  await page.locator("#program").getByRole("button", { name: "Stop" }).click();
  await expect(pane(page)).toContainText("The run has not ended after 10,000,000 steps.");
  await page.click("#step-end");
  await expectStep(page, 10_000_000);
  await press(page, "ArrowLeft");
  await expectStep(page, 9_999_999);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Follow it for 100,000,000" }).click();
  await expect(pane(page)).toContainText("of 100,000,000", { timeout: 120_000 });
  await expectStep(page, 9_999_999);
});

test("a long pass can be stopped, and its start stepped", async ({ page }) => {
  await open(page, { code: "while true do 0", view: "step", step: 900_000_000 });
  await pane(page).getByRole("button", { name: "Stop" }).click();
  await page.getByRole("button", { name: "Step through the first 100,000 steps" }).click();
  await expectStep(page, 100_000);
});

test("the paper's rungs say that they have no steps", async ({ page }) => {
  await open(page, { code: "1 + 2", view: "step", lang: "letins" });
  await expect(pane(page).locator(".problem")).toContainText("letins");
  await press(page, "ArrowRight", "p");
  await page.click("#step-export");
  await expect(page.getByRole("dialog")).toContainText("no step to export");
});

test("the keys are listed, and a change of language keeps the step", async ({ page }) => {
  await openSteps(page, { code: suma, step: 12 });
  await page.click("#step-keys");
  await expect(page.getByRole("dialog")).toContainText("Page Down");
  await expectAccessible(page);
  await press(page, "ArrowRight", "Escape");
  await page.selectOption("#language", "es");
  await expectStep(page, 12);
  await page.locator("#view-step").focus();
  await press(page, "ArrowRight");
  await expect(pane(page).locator(".sentence")).toContainText("x se busca");
  await expectStep(page, 13);
});
