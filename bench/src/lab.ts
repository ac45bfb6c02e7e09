// What every section of the benchmark uses: a browser, engines in it, and a way to report.
import type { Browser, Page } from "@playwright/test";

export interface Lab {
  browser: Browser;
  /** The address of the folder that holds rung/, peers/ and hello/. */
  url: string;
  /** Rung's page, started. */
  page: Page;
}

export interface Reply {
  milliseconds: number;
  /** All that the worker's WebAssembly holds, which never shrinks. */
  bytes: number;
  value?: string | null;
  steps: number;
  program?: string | null;
  judgement?: { agrees: boolean; tried: number };
  grades?: { passed: number }[];
  error: { kind: string; message: string } | null;
}

export type Request = { command?: string; source: string } & Record<string, unknown>;

declare global {
  interface Window {
    rungHost: { spawnWorker(): Worker };
    workers: Record<string, Worker | undefined>;
  }
}

/** One of Rung's own workers. A request is timed in the page, from its message to its answer. */
export class Engine {
  private static count = 0;
  private readonly name = `engine ${Engine.count++}`;

  constructor(private readonly page: Page) {}

  /** Throws unless the request ends as expected: well, or in that kind of error. */
  async ask(request: Request, errorKind?: string): Promise<Reply> {
    const reply = await this.page.evaluate(
      ({ name, request: { source, ...options } }) => {
        window.workers ??= {};
        const worker = window.workers[name] ?? window.rungHost.spawnWorker();
        window.workers[name] = worker;
        const message = { source, options: JSON.stringify({ command: "run", ...options }), forView: false };
        return new Promise<Reply>((resolve, reject) => {
          worker.onerror = (event) => reject(new Error(event.message));
          worker.onmessage = ({ data }) => {
            const milliseconds = performance.now() - start;
            const { value, steps, program, judgement, grades, error } = JSON.parse(data.response);
            const brief = value?.slice(0, 100);
            resolve({ milliseconds, bytes: data.memory, value: brief, steps, program, judgement, grades, error });
          };
          const start = performance.now();
          worker.postMessage(message);
        });
      },
      { name: this.name, request },
    );
    if (reply.error?.kind !== errorKind) {
      throw new Error(`${request.source.slice(0, 200)}: ${reply.error?.message ?? "no error"}`);
    }
    return reply;
  }

  /** The time of each of several requests, after some that warm the engine up. */
  times(request: Request, runs = 5): Promise<number[]> {
    return sample(async () => (await this.ask(request)).milliseconds, runs, 2);
  }

  async close(): Promise<void> {
    await this.page.evaluate((name) => window.workers[name]?.terminate(), this.name);
  }
}

export async function withEngine<T>(lab: Lab, use: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = new Engine(lab.page);
  try {
    return await use(engine);
  } finally {
    await engine.close();
  }
}

export async function sample(measure: () => Promise<number>, runs: number, warmUps = 0): Promise<number[]> {
  const values: number[] = [];
  for (let i = 0; i < warmUps + runs; i++) values.push(await measure());
  return values.slice(warmUps);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function figure(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: value < 1 ? 2 : 3 });
}

/** A median, and the range that it comes from. */
export function spread(values: number[]): string {
  return `${figure(median(values))} (${figure(Math.min(...values))}–${figure(Math.max(...values))})`;
}

export const megabytes = (bytes: number): string => figure(bytes / 1e6);

export function check(what: string, got: unknown, want: unknown): void {
  if (String(got) !== String(want)) throw new Error(`${what} gave ${got}, not ${want}`);
}

/** Prints a table in Markdown. */
export function table(title: string, head: string[], rows: string[][]): void {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}
