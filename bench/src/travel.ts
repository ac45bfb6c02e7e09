// Time travel: going to any step of a long run, stepping from there, and drawing a deep state.
import { type Engine, figure, type Lab, median, megabytes, sample, spread, table, withEngine } from "./lab.ts";
import { fibProgram } from "./programs.ts";

const steps = 10_000_000;

/** Each list cell takes 32 bytes while stepping, so the second program has 9.6 MB live. */
const longRuns = {
  "`fib`, almost nothing live": fibProgram.rung(30),
  "a loop, 9.6 MB live": `let xs = nil in let s = 0 in let add a b = a + b in
    for i = 1 to 300000 do xs := [i, xs]; while true do s := add s 1`,
};

/** Asks for one state, as the Step view does. Each of these runs ends at the step limit. */
async function visit(engine: Engine, source: string, fromStep: number) {
  return engine.ask({ command: "trace", source, fromStep, count: 1, maxSteps: steps, detail: true }, "limit");
}

async function longRun(engine: Engine, name: string, source: string): Promise<string[]> {
  await engine.ask({ command: "trace", source: fibProgram.rung(20), count: 200 }); // warms the engine up
  const pass = (await visit(engine, source, 0)).milliseconds;
  const [seeks, forward, back]: [number[], number[], number[]] = [[], [], []];
  let bytes = 0;
  for (let i = 1; i <= 31; i++) {
    const step = 10 + Math.floor(((i * 0.618034) % 1) * (steps - 20));
    seeks.push((await visit(engine, source, step)).milliseconds);
    back.push((await visit(engine, source, step - 1)).milliseconds);
    const reply = await visit(engine, source, step);
    forward.push(reply.milliseconds);
    bytes = reply.bytes;
  }
  const share = (times: number[]) => `${spread(times)}, 1/${figure(pass / median(times))}`;
  return [name, figure(pass), share(seeks), share(forward), share(back), megabytes(bytes)];
}

export async function travel(lab: Lab): Promise<void> {
  const rows: string[][] = [];
  for (const [name, source] of Object.entries(longRuns)) {
    rows.push(await withEngine(lab, (engine) => longRun(engine, name, source)));
  }
  table(
    "A run of 10 million steps, in milliseconds and as a share of the pass",
    ["Program", "First pass", "Go to any step", "Forward", "Back", "Memory, MB"],
    rows,
  );

  const drawn: string[][] = [];
  await withEngine(lab, async (engine) => {
    for (const depth of [100, 100_000]) {
      const source = `letrec f n = if n == 0 then error 0 else 2 * f (n - 1) in f ${depth}`;
      const request = { command: "trace", source, fromStep: steps, format: "svg", detail: true };
      const times = await sample(async () => (await engine.ask(request, "user")).milliseconds, 21, 20);
      drawn.push([depth.toLocaleString("en"), spread(times)]);
    }
  });
  table("Drawing a state as SVG", ["Frames deep", "Milliseconds"], drawn);
}
