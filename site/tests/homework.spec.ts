import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { drop, predict, press, task, type } from "./support/lessons.ts";
import { expect, expectAccessible, open, ready, test } from "./support/rung.ts";
import { dist } from "./support/server.ts";

const week = `# Week 1: scope

<!-- SECRET: they got this wrong last year -->

What does this give?

~~~rung predict dyn
let x = 1 in let f = λ_. x in let x = 2 in f 0
=> 2
~~~

> SECRET: the caller's x.

Which strategy is hidden here?

~~~rung identify lex name
(λSECRET. 1) (print 2)
=> name
~~~

Double a number.

~~~rung implement
let double n = {{let SECRET = 2 in n * SECRET}} in double 1
? double 2 => 4
?? double 5 => 10
~~~
`;

async function download(page: Page, button: string): Promise<{ name: string; text: string }> {
  const started = page.waitForEvent("download");
  await press(page, button);
  const file = await started;
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

test("from a lesson file to a table of marks, in rung.html with no network", async ({ page, context, browser }) => {
  const single = pathToFileURL(join(dist, "rung.html")).href;
  await context.setOffline(true);
  await open(page, {}, single);
  await drop(page, { "week1.md": week });
  await expect(page.locator("#checked")).toContainText("Examples: 0. Exercises: 3. Problems: 0.");
  await page.getByText("For the teacher").click();
  const handout = await download(page, "Download the handout");
  expect(handout.name).toBe("week1-handout.md");
  expect(handout.text).not.toMatch(/SECRET|double 5/);
  await expect(page.locator("#for-teacher .warnings").last()).toContainText("can see it");
  await press(page, "Share");
  const link = await page.locator("#share-link").inputValue();
  await press(page.locator("#dialog"), "Close");

  const home = await browser.newContext({ offline: true });
  const student = await home.newPage();
  await student.goto(link);
  await ready(student);
  await predict(task(student, "predict"), "2");
  await expect(task(student, "predict").locator(".verdict")).toContainText("recorded");
  await task(student, "identify").getByRole("radio", { name: "name" }).check();
  await type(task(student, "implement"), "let double n = n * n in 0");
  await press(student, "Run the tests");
  await expect(task(student, "implement").locator(".verdict")).toHaveText(/^The tests shown here pass/);
  await expect(student.locator("#lesson-progress")).toHaveText("Exercises answered: 3 of 3");
  await expect(student.getByText(/Show an answer|Solved|For the teacher/)).toHaveCount(0);
  expect(await student.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/SECRET|double 5/);
  await student.getByLabel("Your name").fill("=José <b>");
  const answers = await download(student, "Save my answers");
  await expectAccessible(student);
  await drop(student, { [answers.name]: answers.text });
  await expect(student.locator(".problem")).toContainText("Use the teacher's copy");
  await home.close();

  await drop(page, { [answers.name]: answers.text, "cut.answers": answers.text.slice(0, 50) });
  await expect(page.locator("#graded")).toHaveText("Files graded: 2 of 2");
  await drop(page, {
    "endless.rung": "let double n = while true do n := n * n in 0",
    "huge.rung": " ".repeat(2 << 20),
    "right.rung": "let double n = n + n in 0",
  });
  await expect(page.locator("#graded")).toHaveText("Files graded: 5 of 5");
  await expect(page.locator("#marks .score")).toHaveText(["0/3", "0/3", "0/3", "1/3", "2/3"]);
  const reasons = [/damaged/, /limit/, /larger than 1 MiB/, /No answer/, /double 5 gives 25, not 10/];
  await expect(page.locator("#marks .reasons")).toHaveText(reasons);
  await expect(page.getByRole("cell", { name: "=José <b>" })).toBeVisible();
  await expectAccessible(page);
  expect((await download(page, "Download as CSV")).text).toContain(",'=José <b>,2,3,1,1,0,");

  // A new edition of the lesson grades the same files again.
  await drop(page, { "week1.md": week.replace("double 5 => 10", "double 0 => 0") });
  await expect(page.locator("#marks .score").last()).toHaveText("3/3");
});
