// Ten times the input, for every command.
import { figure, type Lab, median, type Request, table, withEngine } from "./lab.ts";

export const lines = (n: number, line: (i: number) => string) =>
  Array.from({ length: n }, (_, i) => line(i)).join("\n");

/** Programs by what grows in them, with the smaller of the two sizes. All are in the forms of `lex`, or of `letins`. */
const text = (n: number) => `let x0 = 1 in\n${lines(n, (i) => `let x${i + 1} = (λa. a % 7 + x0) x${i} in`)}\nx${n}`;
const steps = (n: number) =>
  `let loop self n = if n < 2 then n else self self (n / 2) + self self (n - n / 2) in loop loop ${n}`;
const depth = (n: number) => `let sum self n = if n == 0 then 0 else n + self self (n - 1) in sum sum ${n}`;
const list = (n: number) => `letrec upto n = if n == 0 then nil else [n, upto (n - 1)] in upto ${n}`;

type Trial = [command: string, options: object, grows: (n: number) => string, size: number];

const eager = { with: ["lexical/value", "lexical/reference", "lexical/need"] };
const trials: Trial[] = [
  ["run", {}, text, 2000],
  ["run", {}, steps, 200_000],
  ["run", {}, depth, 100_000],
  ["run", {}, list, 50_000],
  ["run", { lang: "lex" }, text, 2000],
  ["run", { lang: "lexmem" }, steps, 3000],
  ["run", { lang: "lexmem" }, depth, 3000],
  ["run", { lang: "lexmem" }, list, 3000],
  ["compare", eager, text, 1000],
  ["compare", eager, steps, 20_000],
  ["compare", eager, depth, 20_000],
  ["compare", eager, list, 20_000],
  ["trace", { count: 10 }, text, 2000],
  ["trace", { count: 10 }, steps, 30_000],
  ["trace", { count: 10 }, depth, 20_000],
  ["trace", { count: 10 }, list, 20_000],
  ["derive", { maxSteps: 0 }, text, 100],
  ["derive", { maxSteps: 0 }, steps, 30],
  ["derive", { maxSteps: 0 }, depth, 60],
  ["derive", { maxSteps: 0 }, list, 60],
  ["fmt", {}, text, 2000],
  ["desugar", {}, text, 2000],
  ["stage", { lang: "staged", tags: "needed" }, text, 1000],
  ["annotate", {}, text, 1000],
  ["specialize", {}, text, 1000],
  ["specialize", {}, steps, 300],
  ["specialize", {}, depth, 300],
  ["specialize", {}, list, 300],
];

/** Memory is that of a fresh worker after one request. */
export function measure(lab: Lab, request: Request): Promise<{ milliseconds: number; bytes: number }> {
  return withEngine(lab, async (engine) => {
    const { bytes } = await engine.ask(request);
    const times: number[] = [];
    // A session remembers the runs that it has traced, so each request differs by a comment.
    for (let i = 0; i < 3; i++)
      times.push((await engine.ask({ ...request, source: `${request.source} --x${i}` })).milliseconds);
    return { milliseconds: median(times), bytes };
  });
}

export async function scaling(lab: Lab): Promise<void> {
  const names = new Map([
    [text, "text"],
    [steps, "steps"],
    [depth, "depth"],
    [list, "list"],
  ]);
  const rows = new Map<string, Map<string, string>>();
  for (const [command, options, grows, size] of trials) {
    const small = await measure(lab, { command, ...options, source: grows(size) });
    const large = await measure(lab, { command, ...options, source: grows(10 * size) });
    const row = `\`${command}${"lang" in options ? " --lang" : ""}\``;
    const cell = `${figure(large.milliseconds / small.milliseconds)} / ${figure(large.bytes / small.bytes)}`;
    rows.set(row, (rows.get(row) ?? new Map()).set(names.get(grows), cell));
  }
  table(
    "Ten times the input: times the time / times the memory",
    ["Command", ...names.values()],
    [...rows].map(([command, cells]) => [command, ...[...names.values()].map((name) => cells.get(name) ?? "")]),
  );
}
