// What a step costs under each semantics, near the surface and far below it.
import { check, type Engine, figure, type Lab, median, megabytes, type Request, table, withEngine } from "./lab.ts";
import { fibProgram } from "./programs.ts";

const eight = ["lexical", "dynamic"].flatMap((scope) =>
  ["value", "reference", "name", "need"].map((strategy) => ({ scope, strategy })),
);

async function nanosecondsPerStep(engine: Engine, request: Request): Promise<number> {
  const { steps } = await engine.ask(request);
  return (median(await engine.times(request)) * 1e6) / steps;
}

/**
 * Calls, lookups of a far name and a generator, below so many waiting frames.
 * Assignments count, since call by name would turn a parameter into a chain of thunks.
 */
function atDepth(depth: number): string {
  return `let total = 0 in let level = 0 in let one = 1 in let next = nil in
    let add x = total := total + x in
    letrec down _ =
      if level < ${depth} then (level := level + 1; 0 + down 0)
      else (for i = 1 to 400000 do add one;
            next := reset(for i = 1 to 40000 do shift(λk. k); nil);
            for i = 1 to 40000 do next := next 0;
            total)
    in down 0`;
}

export async function semantics(lab: Lab): Promise<void> {
  await withEngine(lab, async (engine) => {
    const rows: string[][] = [];
    let base = 0;
    for (const pair of eight) {
      const source = fibProgram.rung(pair.strategy === "name" ? 23 : 27);
      const cost = await nanosecondsPerStep(engine, { source, ...pair });
      base ||= cost;
      const shallow = await nanosecondsPerStep(engine, { source: atDepth(10), ...pair });
      const deep = await nanosecondsPerStep(engine, { source: atDepth(100_000), ...pair });
      rows.push([`${pair.scope}/${pair.strategy}`, ...[cost, cost / base, shallow, deep].map(figure)]);
    }
    table("A step, in nanoseconds", ["Semantics", "`fib`", "Over lexical/value", "10 deep", "100,000 deep"], rows);
  });

  const rows: string[][] = [];
  for (const rounds of [500_000, 50_000_000]) {
    await withEngine(lab, async (engine) => {
      const reply = await engine.ask({
        source: `letrec loop n = if n == 0 then 7 else loop (n - 1) in loop ${rounds}`,
      });
      check("the loop", reply.value, 7);
      rows.push([rounds.toLocaleString("en"), figure(reply.milliseconds), megabytes(reply.bytes)]);
    });
  }
  table("A tail-recursive loop", ["Rounds", "Milliseconds", "The worker's memory, MB"], rows);
}
