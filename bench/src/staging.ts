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

const classic = (name: string, argument: string) =>
  `${readFileSync(join(repository, "interp/internal/pass/specialize/testdata", `${name}.rung`), "utf8").trim()} ${argument}`;

async function selfInterpreting(engine: Engine): Promise<void> {
  const programs = [
    ["`fib 15`", "letrec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2) in fib", "15"],
    [
      "Factorial of 20 in CPS",
      "letrec fact n k = if n == 0 then k 1 else fact (n - 1) (λv. k (n * v)) in λn. fact n (λv. v)",
      "20",
    ],
  ] as const;
  const rows: string[][] = [];
  for (const [title, program, input] of programs) {
    const source = classic("interpreters/functions", `[| ${program} |]`);
    const request = { command: "specialize", source };
    const residual = (await engine.ask(request)).program ?? "";
    const direct = await engine.ask({ source: program, arguments: input });
    const interpreted = await engine.ask({ source, arguments: input });
    const compiled = await engine.ask({ source: residual, arguments: input });
    check(title, compiled.value, direct.value);
    const steps = [direct, interpreted, compiled].map((run) => String(run.steps));
    rows.push([title, ...steps, spread(await engine.times(request, 9))]);
  }
  const heads = ["Program", "Steps, directly", "Interpreted", "Residual", "Milliseconds to specialise"];
  table("Specialising a self-interpreter", heads, rows);
}

async function matching(engine: Engine): Promise<void> {
  const rows: string[][] = [];
  for (const length of [16, 32, 64]) {
    const word = `${"a".repeat(length - 1)}b`;
    const source = classic("matchers/consel-danvy", `(chars "${word}")`);
    const text = `(chars "${"a".repeat(1000)}b")`;
    const { milliseconds, program } = await engine.ask({ command: "specialize", source });
    const original = await engine.ask({ source, arguments: text });
    const residual = await engine.ask({ source: program ?? "", arguments: text });
    check("the matcher's residual", residual.value, original.value);
    rows.push([String(length), String(original.steps), String(residual.steps), figure(milliseconds)]);
  }
  const heads = ["Length of `aa…ab`", "Steps on 1,001 characters", "Residual", "Milliseconds to specialise"];
  table("Specialising the Consel–Danvy matcher", heads, rows);
}

export function staging(lab: Lab): Promise<void> {
  return withEngine(lab, async (engine) => {
    await generating(engine);
    await specialising(engine);
    await selfInterpreting(engine);
    await matching(engine);
  });
}
