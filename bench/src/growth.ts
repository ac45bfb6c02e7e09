// Ten times the constructors, arms, items or addresses, on the rung meta.
import { figure, type Lab, table } from "./lab.ts";
import { lines, measure } from "./scaling.ts";

const declare = (n: number) => `data T = Last\n${lines(n, (i) => `  | K${i} a`)}\n`;

/** Calls `f` on 200 values, spread evenly over its arms. Each arm that is passed over is a step, so the calls must not grow too. */
const calls = (n: number, value: (i: number) => string) =>
  `sum (map f [${lines(200, (i) => `${value((i * n) / 200)},`)} ${value(0)}])`;

const shapes: Record<string, [grows: (n: number) => string, size: number]> = {
  constructors: [
    (n) =>
      `${declare(n)}letrec\n${lines(n, (i) => `  f (K${i} a) = a + ${i}`)}\n  f Last = 0\n` +
      `in ${calls(n, (i) => `K${i} 1`)}`,
    1000,
  ],
  "arms on numbers": [
    (n) => `let f k = case k of\n${lines(n, (i) => `  ${i} -> ${i % 7}`)}\n  _ -> 0\nin ${calls(n, String)}`,
    2000,
  ],
  "arms on strings": [
    (n) =>
      `let f k = case k of\n${lines(n, (i) => `  "${i}" -> ${i % 7}`)}\n  _ -> 0\n` + `in ${calls(n, (i) => `"${i}"`)}`,
    2000,
  ],
  "nested arms": [
    (n) =>
      `let f k = case k of\n${lines(n, (i) => `  Just (${i}, x :: _) -> x`)}\n  _ -> 0\n` +
      `in ${calls(n, (i) => `Just (${i}, [1])`)}`,
    1000,
  ],
  "a list in the text": [(n) => `reverse [${lines(n, (i) => `${i},`)} 0]`, 4000],
  "a list in the run": [
    (n) => `foldl (λa b. a + b) 0 (filter (λx. x % 2 == 0) (map (λx. x * 3) (range 1 ${n} @ [0])))`,
    20_000,
  ],
  "stored addresses": [
    (n) =>
      `let m = foldl (λm v. store m (allocate m) v) emptyMemory (range 1 ${n}) in\n` +
      `sum (map (dereference m) (range 0 ${n - 1}))`,
    4000,
  ],
};

const requests = [
  { command: "run" },
  { command: "run", strategy: "need" },
  { command: "diagnose" },
  { command: "fmt" },
];

export async function growth(lab: Lab): Promise<void> {
  const rows: string[][] = [];
  for (const [name, [grows, size]] of Object.entries(shapes)) {
    const row = [name];
    for (const request of requests) {
      const small = await measure(lab, {
        ...request,
        lang: "meta",
        source: grows(size),
      });
      const large = await measure(lab, {
        ...request,
        lang: "meta",
        source: grows(10 * size),
      });
      row.push(`${figure(large.milliseconds / small.milliseconds)} / ${figure(large.bytes / small.bytes)}`);
    }
    rows.push(row);
  }
  table(
    "Ten times the size on `meta`: times the time / times the memory",
    ["What grows", "`run`", "`run` by need", "`diagnose`", "`fmt`"],
    rows,
  );
}
