import type { Page } from "@playwright/test";
import { readClaims } from "./support/cases.ts";
import { call, expect, open, test } from "./support/rung.ts";

// Enough for every case that ends, and few enough that those that do not are quick.
const maxSteps = 500_000;

/** Writes code with the printer's parentheses, and with its binders numbered in order. */
async function canonical(page: Page, value: string | null | undefined): Promise<string | null | undefined> {
  if (!value?.startsWith(".<")) return value;
  const { program } = await call(page, "desugar", { source: value });
  const numbers = new Map<string, string>();
  let binders = 0;
  const tokens = program?.match(/[A-Za-z_][\w']*|\S/g) ?? [value];
  const renamed = tokens.map((token, i) => {
    if (tokens[i - 1] === "λ" || tokens[i - 1] === "let") numbers.set(token, `v${binders++}`);
    return numbers.get(token) ?? token;
  });
  return renamed.join(" ");
}

for (const file of ["lecture.txt", "syntax.txt", "control.txt", "staging.txt", "meta.txt"]) {
  test(`every line of ${file} holds`, async ({ page }) => {
    await open(page);
    const claims = readClaims(file);
    expect(claims.length).toBeGreaterThan(30);
    for (const { title, options, value, error, output } of claims) {
      const answer = await call(page, "run", { ...options, maxSteps });
      expect.soft({ ...answer, value: await canonical(page, answer.value) }, title).toMatchObject({
        value: (await canonical(page, value)) ?? null,
        error: error ?? null,
        output,
      });
    }
  });
}
