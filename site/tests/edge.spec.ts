// The edge worker as it is built, under Miniflare. Build first, with ./build.sh and wasm/edge/build.sh.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type APIRequestContext, test as base, expect } from "@playwright/test";
import { type Answer, open, suma } from "./support/rung.ts";
import { dist, repository, type Server } from "./support/server.ts";

async function serveEdge(...script: string[]): Promise<Server> {
  const child = spawn(process.execPath, [join(repository, "wasm/edge/serve.mjs"), "0", ...script], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const failed = exited.then(() => ["Miniflare did not start. Run wasm/edge/build.sh."]);
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  return {
    url,
    async stop() {
      child.kill();
      await exited;
    },
  };
}

const test = base.extend<object, { edge: string }>({
  edge: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { url, stop } = await serveEdge();
      await use(url);
      await stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ edge }, use) => use(edge),
});

// One Miniflare serves them all, so that each request follows the earlier ones.
test.describe.configure({ mode: "default" });

async function send(request: APIRequestContext, command: string, data: object | Buffer, method = "POST") {
  const response = await request.fetch(`/api/${command}`, { method, data, timeout: 120_000 });
  expect(response.headers()["content-type"]).toContain("application/json");
  return { status: response.status(), ...((await response.json()) as Answer) };
}

async function expectStillServing(request: APIRequestContext): Promise<void> {
  expect(await send(request, "run", { source: suma })).toMatchObject({ status: 200, value: "8", error: null });
}

const answered: [string, string, object, object][] = [
  ["a result", "run", { source: suma, scope: "dynamic" }, { value: "3", output: "", error: null }],
  [
    "a program's error",
    "run",
    { source: 'print "¡λ!";\n    y' },
    { value: null, output: "¡λ!\n", error: { kind: "unbound", line: 2, column: 5 } },
  ],
  ["a residual", "specialize", { source: "λn. n * (1 + 2)" }, { program: "λn. n * 3", error: null }],
  ["a comparison", "compare", { source: suma, with: ["lex", "dyn"] }, { results: [{ value: "8" }, { value: "3" }] }],
  [
    "a comparison whose rows each fill the memory",
    "compare",
    { source: "letrec f n = 1 + f n in f 0" },
    { results: Array(8).fill({ error: { kind: "limit" } }), error: null },
  ],
  [
    "a deep recursion",
    "run",
    { source: "letrec f n = if n == 0 then 0 else 1 + f (n - 1) in f 10000", lang: "lexmem" },
    { value: "10000" },
  ],
  ["a deeply nested program", "run", { source: `${"(".repeat(20_000)}1${")".repeat(20_000)}` }, { value: "1" }],
];
for (const [name, command, options, answer] of answered) {
  test(`answers ${name}`, async ({ request }) => {
    expect(await send(request, command, options)).toMatchObject({ status: 200, ...answer });
    await expectStillServing(request);
  });
}

const refused: [string, number, string, object | Buffer, string?][] = [
  ["an unknown command", 400, "walk", { source: "1" }],
  ["bad JSON", 400, "run", Buffer.from('{"source": ')],
  ["a bad option", 400, "run", { source: "1", strategy: "luck" }],
  ["a wrong method", 400, "run", { source: "1" }, "PUT"],
  ["a body past 256 KiB", 413, "run", { source: " ".repeat(256 << 10) }],
  ["a body far past 256 KiB", 413, "run", { source: " ".repeat(4 << 20) }],
];
for (const [name, status, command, data, method] of refused) {
  test(`refuses ${name}`, async ({ request }) => {
    expect(await send(request, command, data, method)).toMatchObject({ status, error: { kind: "usage" } });
    await expectStillServing(request);
  });
}

const stopped: [string, object, string][] = [
  ["an endless loop", { source: "while true do 0" }, "20,000,000 steps"],
  ["a memory hog", { source: "let l = nil in while true do l := [l, l, l, l]" }, "32 MiB"],
  ["an endless recursion", { source: "letrec f n = 1 + f n in f 0" }, "32 MiB"],
  ["an endless recursion in Go", { source: "(λx. x x) (λx. x x)", lang: "lex" }, "limit"],
  ["endless output", { source: `while true do print "${"x".repeat(1000)}"` }, "4 MiB"],
];
for (const [name, options, words] of stopped) {
  test(`stops ${name}, whatever the request asks for`, async ({ request }) => {
    const answer = await send(request, "run", { ...options, maxSteps: 0, maxMemory: 4096 });
    expect(answer).toMatchObject({ status: 200, value: null, error: { kind: "limit" } });
    expect(answer.error?.message).toContain(words);
    await expectStillServing(request);
  });
}

const tooDeep = { source: "print 1;\nletrec f n = if n == 0 then 0 else 1 + f (n - 1) in f 60000", lang: "lexmem" };

test("a run that outgrows the instance meets a limit, with its output and place", async ({ request }) => {
  expect(await send(request, "run", tooDeep)).toMatchObject({
    status: 200,
    output: "1\n",
    error: { kind: "limit", line: 2, hint: expect.stringContaining("outgrew this server's memory") },
  });
  await expectStillServing(request);
});

test("a text that outgrows the instance meets a limit, in the request's language", async ({ request }) => {
  const source = `${"(".repeat(99_000)}1${")".repeat(99_000)}`;
  expect(await send(request, "run", { source, ui: "es" })).toMatchObject({
    status: 200,
    value: null,
    error: { kind: "limit", message: expect.stringContaining("más memoria") },
  });
  await expectStillServing(request);
});

test("requests that arrive together take turns in one memory of at most 96 MiB", async () => {
  // The worker as built, but for a module in front that notes each memory that an instance is given.
  const entry = `
    import worker from "./entry.mjs";
    const memories = new Set();
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, args) {
        const instance = new Instance(...args);
        memories.add(instance.exports.mem);
        return instance;
      },
    });
    export default {
      fetch: (request, ...rest) =>
        request.method === "GET" ? Response.json([...memories].map((m) => m.buffer.byteLength)) : worker.fetch(request, ...rest),
    };`;
  const { url, stop } = await serveEdge(entry);
  try {
    const post = async (options: object) =>
      (await fetch(`${url}api/run`, { method: "POST", body: JSON.stringify(options) })).json();
    const long = (n: number) => ({
      source: `let i = 0 in while i < 9000 do print ${n}000000000; i := i + 1 end; ${n}`,
    });
    const numbers = [1, 2, 3, 4, 5, 6];
    const [deep, ...answers] = await Promise.all([tooDeep, ...numbers.map(long)].map(post));
    expect(deep).toMatchObject({ error: { kind: "limit" } });
    expect(answers).toMatchObject(numbers.map((n) => ({ value: `${n}`, output: `${n}000000000\n`.repeat(9000) })));
    const [bytes, ...others] = await (await fetch(url)).json();
    expect(others).toEqual([]);
    expect(bytes).toBeLessThanOrEqual(96 << 20);
  } finally {
    await stop();
  }
});

test("serves dist/ with no redirect, and the page works from it", async ({ request, page }) => {
  for (const [path, file] of Object.entries({ "/": "index.html", "/index.html": "", "/rung.html": "" })) {
    const response = await request.get(path, { maxRedirects: 0 });
    expect((await response.body()).equals(readFileSync(join(dist, file || path))), path).toBe(true);
  }
  expect((await request.get("/nothing")).status()).toBe(404);
  await open(page, { code: suma });
  await expect(page.locator("#result")).toHaveText("8");
});
