// Generating code, and specialising.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../site/tests/support/server.ts";
import { check, type Engine, figure, type Lab, median, spread, table, withEngine } from "./lab.ts";
import { fibProgram } from "./programs.ts";

const power = (n: number) =>
  `letrec power n x = if n == 0 then .<1>. else .<.~x * .~(power (n - 1) x)>. in .<λx. .~(power ${n} x)>.`;

function specializeCases(): { title: string; source: string }[] {
  const text = readFileSync(join(repository, "testdata/cases/specialize.txt"), "utf8");
  return text
    .split(/^== /m)
    .slice(1)
    .map((entry) => {
      const [title = "", ...lines] = entry.split("\n");
      return { title, source: lines.filter((line) => !line.startsWith("=>")).join("\n") };
    });
}

async function generating(engine: Engine): Promise<void> {
  const rows: string[][] = [];
  for (const lang of ["full", "twolevel", "letins"]) {
    const small = await engine.times({ command: "stage", lang, source: power(1000) }, 9);
    const large = await engine.times({ command: "stage", lang, source: power(10_000) }, 9);
    rows.push([`\`${lang}\``, spread(small), spread(large), figure(median(large) / median(small))]);
  }
  table("Generating code, in milliseconds", ["Rung", "`power 1000`", "`power 10000`", "Ratio"], rows);
}

async function specialising(engine: Engine): Promise<void> {
  const timed: { title: string; milliseconds: number; residual: string }[] = [];
  for (const { title, source } of specializeCases()) {
    const { milliseconds, program } = await engine.ask({ command: "specialize", source });
    timed.push({ title, milliseconds, residual: program ?? "" });
  }
  const [slowest] = timed.toSorted((a, b) => b.milliseconds - a.milliseconds);
  const compiledFib = timed.find(({ title }) => title.endsWith("compiles fib"))?.residual ?? "";
  const compiled = await engine.ask({ source: compiledFib, arguments: "20" });
  const direct = await engine.ask({ source: fibProgram.rung(20) });
  check("the compiled fib", compiled.value, direct.value);
  table(
    "Specialising",
    ["Measure", "Figure"],
    [
      [
        `Milliseconds for each of the ${timed.length} cases, at the first try`,
        spread(timed.map((t) => t.milliseconds)),
      ],
      ["The slowest case", slowest?.title ?? ""],
      [
        "Steps of `fib 20` compiled from an interpreter, over those of `fib 20`",
        (compiled.steps / direct.steps).toFixed(3),
      ],
    ],
  );
}

export function staging(lab: Lab): Promise<void> {
  return withEngine(lab, async (engine) => {
    await generating(engine);
    await specialising(engine);
  });
}
