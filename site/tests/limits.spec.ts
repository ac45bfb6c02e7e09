// Deep and endless programs. The browser's stack and memory are not native Go's, so these run here too.
import { call, expect, open, run, test } from "./support/rung.ts";

const omega = "(λw. w w) (λw. w w)";
const sum = (n: number) => `letrec sum n = if n == 0 then 0 else n + sum (n - 1) in sum ${n}`;
const list = "letrec list n = if n == 0 then nil else [n, list (n - 1)] in ";
const doubled = "let t = [0] in for i = 1 to 100 do t := [t, t]; ";

const deep: [string, object, string][] = [
  ["recursion 10,000 deep on lexmem", { source: sum(10_000), lang: "lexmem" }, "50005000"],
  ["50,000 nested parentheses", { source: `${"(".repeat(50_000)}1${")".repeat(50_000)}` }, "1"],
  ["recursion 1,000,000 deep", { source: sum(1_000_000) }, "500000500000"],
  ["comparing lists 1,000,000 long", { source: `${list}list 1000000 == list 1000000` }, "true"],
  ["printing a list 1,000,000 long", { source: `${list}("" ++ list 1000000) == ""` }, "false"],
  [
    "forcing a chain of 1,000,000 thunks",
    { source: "letrec f n a = if n == 0 then a else f (n - 1) (a + 1) in f 1000000 0", strategy: "need" },
    "1000000",
  ],
];

for (const [title, options, value] of deep) {
  test(`gives its answer: ${title}`, async ({ page }) => {
    await open(page);
    expect(await call(page, "run", options)).toMatchObject({ value, error: null });
  });
}

const endless: [string, object][] = [
  ["ω on lex", { source: omega, lang: "lex" }],
  ["ω on full", { source: omega, maxSteps: 20_000_000 }],
  ["a loop on cont", { source: "while true do 0", lang: "cont", maxSteps: 1_000_000 }],
  ["a number squared for ever", { source: "let n = 2 in while true do n := n * n" }],
  ["a string doubled for ever", { source: 'let s = "a" in while true do s := s ++ s' }],
  ["a tuple doubled for ever", { source: "let t = [0] in while true do t := [t, t]" }],
  ["a doubled tuple, printed", { source: `${doubled}print t` }],
  ["a doubled tuple, compared with itself", { source: `${doubled}t == t`, maxSteps: 20_000_000 }],
  ["endless recursion", { source: "letrec f n = 1 + f n in f 0" }],
  ["endlessly growing code", { source: "let c = .<1>. in while true do c := .<.~c + .~c>." }],
  ["4 MiB of (", { source: "(".repeat(4 << 20) }],
];

for (const [title, options] of endless) {
  test(`ends in a limit error, and the next run works: ${title}`, async ({ page }) => {
    await open(page);
    expect(await call(page, "run", options)).toMatchObject({ value: null, error: { kind: "limit" } });
    expect(await call(page, "run", { source: "1 + 1" })).toMatchObject({ value: "2" });
  });
}

test("16 MiB of output is all kept, and only its ends are laid out", async ({ page }) => {
  await open(page, { code: 'while true do print "123456789012345"' });
  await expect(page.locator("#error")).toContainText("16 MiB", { timeout: 150_000 });
  const sizes = await page.locator("#output").evaluate((output: HTMLElement) => ({
    kept: output.textContent?.length,
    // biome-ignore lint/performance/useDomNodeTextContent: what is laid out is the question
    laidOut: output.innerText.length,
  }));
  expect(sizes.kept).toBe(16 << 20);
  expect(sizes.laidOut).toBeLessThan(32 << 10);
  await run(page, "1 + 1");
  await expect(page.locator("#result")).toHaveText("2");
  await expect(page.locator("#output")).toBeEmpty();
});

test("a worker that has grown large is replaced", async ({ page }) => {
  await open(page, { code: "1" });
  await expect(page.locator("#result")).toHaveText("1");
  const replaced = page.workers()[0]?.waitForEvent("close", { timeout: 150_000 });
  await run(page, "let t = 0 in while true do t := [t, t]");
  await replaced;
  await expect(page.locator("#error")).toContainText("256 MiB");
  await run(page, "1 + 1");
  await expect(page.locator("#result")).toHaveText("2");
});
