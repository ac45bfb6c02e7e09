// The compilers that `annotate` generates from two of the page's interpreters.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../site/tests/support/server.ts";
import { check, type Engine, figure, type Lab, median, type Request, spread, table, withEngine } from "./lab.ts";

interface Subject {
  title: string;
  /** The interpreter's file among the page's examples. */
  file: string;
  /** The program as a tree for the interpreter, and as Rung. */
  tree: string;
  direct: string;
  input: string;
}

const fib = "let fib self n = if n < 2 then n else self self (n - 1) + self self (n - 2) in fib fib";

const subjects: Subject[] = [
  {
    title: "`while`: the sum of 50,000 squares",
    file: "03-while.rung",
    tree: `(Local "s" (Num 0) (Block [
      While (Less (Num 0) (Var "n")) (Block [
        Set "s" (Add (Var "s") (Mul (Var "n") (Var "n"))), Set "n" (Sub (Var "n") (Num 1))]),
      Set "n" (Var "s")]))`,
    direct: "λn. let s = 0 in (while 0 < n do (s := s + n * n; n := n - 1)); s",
    input: "50000",
  },
  { title: "`lex`: fib 22", file: "02-lex.rung", tree: `[| ${fib} |]`, direct: fib, input: "22" },
];

async function programOf(engine: Engine, request: Request): Promise<string> {
  return (await engine.ask(request)).program ?? "";
}

/** One row for the table of runs, and one for that of compiling. */
async function measure(engine: Engine, { title, file, tree, direct, input }: Subject) {
  const interpreter = readFileSync(join(repository, "wasm/page/internal/examples/compiler", file), "utf8");
  const annotate = { command: "annotate", source: interpreter, static: 1 };
  const compile = { command: "stage", source: await programOf(engine, annotate), arguments: tree };
  const specialize = { command: "specialize", source: interpreter, arguments: tree };

  const runs = [
    { source: interpreter, arguments: `${tree} ${input}` },
    { source: await programOf(engine, compile), arguments: input },
    { source: await programOf(engine, specialize), arguments: input },
    { source: direct, arguments: input, lang: "meta" },
  ];
  const answer = (await engine.ask({ source: direct, arguments: input })).value;
  const running = [title];
  for (const run of runs) {
    const { value, steps } = await engine.ask(run);
    check(title, value, answer);
    running.push(`${spread(await engine.times(run))}, ${steps.toLocaleString("en")} steps`);
  }

  const generating = await engine.times(annotate, 9);
  const compiling = await engine.times(compile, 9);
  const specialising = await engine.times(specialize, 9);
  const ratio = figure(median(specialising) / median(compiling));
  return { running, making: [title, spread(generating), spread(compiling), spread(specialising), ratio] };
}

export function compilers(lab: Lab): Promise<void> {
  return withEngine(lab, async (engine) => {
    const rows = [];
    for (const subject of subjects) rows.push(await measure(engine, subject));
    table(
      "Compiled against interpreted, in milliseconds",
      ["Program", "Interpreted", "From the compiler", "From `specialize`", "Written in Rung"],
      rows.map((row) => row.running),
    );
    table(
      "Compiling against specialising, in milliseconds",
      ["Program", "Making the compiler, once", "Compiling", "`specialize`", "`specialize` over compiling"],
      rows.map((row) => row.making),
    );
  });
}
