// The specialiser in WebAssembly, where the stack is shallow and every step is slower.
import { readFileSync } from "node:fs";
import { call, expect, open, test } from "./support/rung.ts";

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
