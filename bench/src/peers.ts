// Rung beside other interpreters that run in a browser.
import { metaPrograms } from "./interpreters.ts";
import { check, figure, geometricMean, type Lab, median, spread, table, withEngine } from "./lab.ts";
import type { Peer } from "./peers.worker.ts";
import { type Program, programs } from "./programs.ts";

type Runner = (program: Program, size: number) => Promise<{ milliseconds: number; value?: string | null }>;

function onPeer(lab: Lab, peer: Peer): Runner {
  return (program, size) =>
    lab.page.evaluate(
      ({ address, peer, text }) => {
        window.workers ??= {};
        const worker = window.workers[peer] ?? new Worker(address, { type: "module" });
        window.workers[peer] = worker;
        return new Promise((resolve, reject) => {
          worker.onerror = (event) => reject(new Error(`${peer}: ${event.message}`));
          worker.onmessage = ({ data }) => {
            if (data.error) reject(new Error(`${peer}: ${data.error}`));
            resolve({ milliseconds: performance.now() - start, value: data.value });
          };
          const start = performance.now();
          worker.postMessage({ peer, text });
        });
      },
      {
        address: `${lab.url}peers/peers.js`,
        peer,
        text: peer === "quickjs" || peer === "cse" ? program.javascript(size) : program.lua(size),
      },
    );
}

/** Takes the runners in turn, so that a drift in the machine's speed touches all alike. */
async function race(runners: Runner[], program: Program, size: number, runs: number): Promise<number[][]> {
  const warmUps = 2;
  const times = runners.map((): number[] => []);
  for (let round = 0; round < warmUps + runs; round++) {
    for (const [i, runner] of runners.entries()) {
      const { milliseconds, value } = await runner(program, size);
      check(`${program.name} on runner ${i}`, value, program.answer(size));
      times[i]?.push(milliseconds);
    }
  }
  return times.map((all) => all.slice(warmUps));
}

export async function peers(lab: Lab): Promise<void> {
  await withEngine(lab, async (engine) => {
    const rung: Runner = (program, size) => engine.ask({ source: program.rung(size) });

    const names = ["quickjs", "wasmoon", "fengari"] as const;
    const rows: string[][] = [];
    const ratios = names.map((): number[] => []);
    for (const program of programs) {
      const [ours = [], ...theirs] = await race([rung, ...names.map((n) => onPeer(lab, n))], program, program.size, 5);
      for (const [i, times] of theirs.entries()) ratios[i]?.push(median(ours) / median(times));
      rows.push([program.name, spread(ours), ...theirs.map(spread)]);
    }
    rows.push(["Rung's time over theirs, geometric mean", "1", ...ratios.map((all) => figure(geometricMean(all)))]);
    table("Beside the peers, in milliseconds", ["Program", "Rung", "QuickJS", "wasmoon", "Fengari"], rows);

    const onMeta: string[][] = [];
    for (const program of metaPrograms) {
      const times = await race([rung, onPeer(lab, "quickjs"), onPeer(lab, "wasmoon")], program, program.size, 5);
      const [ours = [], quickJS = []] = times;
      onMeta.push([program.name, ...times.map(spread), figure(median(ours) / median(quickJS))]);
    }
    table("On meta, in milliseconds", ["Program", "Rung", "QuickJS", "wasmoon", "Rung over QuickJS"], onMeta);

    const small: string[][] = [];
    const factors: number[] = [];
    for (const program of programs) {
      if (!program.smallSize) continue;
      const [ours = [], theirs = []] = await race([rung, onPeer(lab, "cse")], program, program.smallSize, 3);
      const factor = median(theirs) / median(ours);
      factors.push(factor);
      small.push([
        `${program.name.replace(/ \d.*/, "")}, size ${program.smallSize}`,
        spread(ours),
        spread(theirs),
        figure(factor),
      ]);
    }
    small.push(["Geometric mean", "", "", figure(geometricMean(factors))]);
    table("Beside Source Academy's CSE machine, in milliseconds", ["Program", "Rung", "CSE", "Times as fast"], small);
  });
}
