import { call, expect, open, test } from "./support/rung.ts";

// Native Go hides a recursion that lacks its guard; only the browser's stack shows it.
const longest = 100_000;
const chains: [string, string, string][] = [
  ["let", "let x = 1 in ", ""],
  [";", "1; ", ""],
  ["else if", "if x then 0 else ", ""],
  ["one operator", "", " + 1"],
  ["parentheses", "1 + (", ")"],
];

for (const [name, before, after] of chains) {
  test(`a chain of 100,000 of ${name} is read, expanded and printed`, async ({ page }) => {
    test.slow();
    await open(page, { code: "1" });
    const chain = (length: number) => `${before.repeat(length)}1 + 1${after.repeat(length)}`;
    const source = chain(longest - 1);
    const { program } = await call<{ program: string }>(page, "desugar", { source });
    expect(program.replaceAll(/\s+/g, " ") === source).toBe(true);
    expect(await call(page, "fmt", { source: chain(longest + 1) })).toMatchObject({ error: { kind: "limit" } });
  });
}
