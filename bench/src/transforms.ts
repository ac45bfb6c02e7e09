// Ten times the program, for each pass of `transform`.
import { figure, type Lab, table } from "./lab.ts";
import { lines, measure } from "./scaling.ts";

const programs: Record<string, (n: number) => string> = {
  "A chain of `if`s": (n) =>
    `let f x = x in let x0 = 0 in\n${lines(n, (i) => `let x${i + 1} = if x${i} < 9 then f 1 else f 2 in`)}\nx${n}`,
  "A sum of calls": (n) => `let f x = x in\n${lines(n, (i) => `f ${i} +`)} 0`,
  Functions: (n) => `let f0 x = x in\n${lines(n, (i) => `let f${i + 1} x = 1 + f${i} x in`)}\nf${n} 0`,
  Clauses: (n) => `#lang meta\nletrec\n${lines(n, (i) => `  f ${i} = 1 + f ${i + 1}`)}\n  f _ = 0\nin f 0`,
  Closures: (n) => `#lang meta\nmap (λf. f 1) [${lines(n, (i) => `λx. x + ${i},`)} id]`,
};

const pipelines = ["anf", "cps", "defun", "cps,defun"];
const size = 300;

async function cost(lab: Lab, source: string, to: string[]) {
  const answer = await lab.page.evaluate((options) => window.rung.call("transform", options), { source, to });
  const { program, error } = answer as { program: string | null; error: { message: string } | null };
  if (program === null) throw new Error(error?.message);
  return { output: program.length, ...(await measure(lab, { command: "transform", source, to })) };
}

export async function transforms(lab: Lab): Promise<void> {
  const rows: string[][] = [];
  for (const [name, grows] of Object.entries(programs)) {
    const row = [name];
    for (const pipeline of pipelines) {
      const small = await cost(lab, grows(size), pipeline.split(","));
      const large = await cost(lab, grows(10 * size), pipeline.split(","));
      row.push((["output", "milliseconds", "bytes"] as const).map((of) => figure(large[of] / small[of])).join(" / "));
    }
    rows.push(row);
  }
  table(
    "Ten times the program to transform: times the output / the time / the memory",
    ["Program", ...pipelines.map((pipeline) => `\`${pipeline}\``)],
    rows,
  );
}
