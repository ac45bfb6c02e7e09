// The specialiser in WebAssembly, where the stack is shallow and every step is slower.
import { readFileSync } from "node:fs";
import { call, expect, expectAccessible, open, test } from "./support/rung.ts";

const cases = readFileSync(new URL("../../testdata/cases/specialize.txt", import.meta.url), "utf8")
  .split(/^== /m)
  .slice(1)
  .map((text) => {
    const [title = "", ...lines] = text.trim().split("\n");
    return {
      title,
      source: lines.filter((line) => !line.startsWith("=> ")).join("\n"),
      runs: lines.flatMap((line) => {
        const [, args, answer] = /^=> applied to (.*?): (.*)$/.exec(line) ?? [];
        return args === undefined ? [] : [{ args, answer }];
      }),
    };
  });

test("the residual of each case gives the case's answers", async ({ page }) => {
  await open(page);
  expect(cases.length).toBeGreaterThanOrEqual(30);
  for (const { title, source, runs } of cases) {
    const { program, error } = await call(page, "specialize", { source });
    expect(error, title).toBeNull();
    expect(runs.length, title).toBeGreaterThan(0);
    for (const { args, answer } of runs) {
      const run = await call(page, "run", { source: program, arguments: args, maxSteps: 1_000_000 });
      const ending = run.error ? `error ${run.error.kind}` : run.value;
      expect(run.output ? `${ending} after ${JSON.stringify(run.output)}` : ending, title).toBe(answer);
    }
  }
});

const deep = 99_000;
const deepPrograms = [
  { name: `${deep} nested lets`, source: `λx. ${"let x = x + 1 in ".repeat(deep)}x`, value: `${deep + 1}` },
  { name: "20000 nested unknown tests", source: `λx. ${"if x == 0 then 0 else ".repeat(20_000)}2 + 3`, value: "5" },
  { name: `${deep} nested tuples`, source: `λx. ${"[".repeat(deep)}x${"]".repeat(deep)} == [x]`, value: "false" },
];

for (const { name, source, value } of deepPrograms) {
  test(`${name} are specialised`, async ({ page }) => {
    test.slow();
    await open(page);
    const { program, error } = await call(page, "specialize", { source });
    expect(error).toBeNull();
    expect(program).not.toBe(source);
    expect((await call(page, "run", { source: program, arguments: "1" })).value).toBe(value);
  });
}

test("the view says what each function was made for, and a larger budget unfolds more", async ({ page }) => {
  const code =
    "letrec find last i x =\n  if i == last then nil else if x == i then i else find last (i + 1) x\nin find 150 0";
  await open(page, { code, view: "specialize" });
  await expect(page.locator("#functions li")).toHaveText([/line 1.*find is find for last = 150\./]);
  await expect(page.locator("#notes")).toContainText("Something in i changes");
  await expectAccessible(page);

  await page.getByLabel("budget").selectOption("2");
  await expect(page.locator("#right-code .cm-content")).toContainText("if x == 1 then 1");
  await expect(page.locator("#notes, #functions li")).toHaveCount(0);
  await expect(page).toHaveURL(/budget=2/);
});
