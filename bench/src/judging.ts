// A verdict on a student's interpreter, beside fib 27 in the same engine.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../site/tests/support/server.ts";
import { check, figure, type Lab, median, spread, table, withEngine } from "./lab.ts";
import { fibProgram } from "./programs.ts";

const interpreter = (name: string) =>
  readFileSync(join(repository, "interp/internal/teach/judge/testdata/right", `${name}.rung`), "utf8");

const rungs = ["arith", "env", "mem", "control", "cont", "dyn", "lex", "name", "need", "lexmem"];

/** Each row is an interpreter, and what it is judged against. The last differs, so its verdict includes shrinking and `like`. */
const rows = [...rungs.map((rung) => [rung, rung]), ["lexmem", "lexical/value"], ["dyn", "lex"]] as [string, string][];

export async function judging(lab: Lab): Promise<void> {
  await withEngine(lab, async (engine) => {
    const fib = await engine.times({ source: fibProgram.rung(fibProgram.size) });
    const lines = [["fib 27", "", spread(fib), "1"]];
    for (const [name, against] of rows) {
      const request = { command: "judge", source: interpreter(name), against, count: 1000 };
      const { judgement } = await engine.ask(request);
      const agrees = name !== "dyn" || against === "dyn";
      check(`${name} against ${against}`, judgement?.agrees && judgement.tried === 1000, agrees);
      const times = await engine.times(request);
      lines.push([name, against, spread(times), figure(median(times) / median(fib))]);
    }
    const title = "A verdict on 1,000 programs, in milliseconds (the target is at most 50 times fib 27)";
    table(title, ["Interpreter", "Against", "Time", "Times fib 27"], lines);
  });
}
