// internal/sitetool rewrites the module's branches and data. That must change no answer.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { readClaims } from "./support/cases.ts";
import { expect, open, test } from "./support/rung.ts";
import { repository } from "./support/server.ts";

type Request = [command: string, options: object];

function requests(): Request[] {
  const claims = ["lecture.txt", "syntax.txt", "control.txt", "staging.txt"].flatMap(readClaims);
  const programs = [...new Set(claims.map(({ options }) => options.source))];
  const commands = ["fmt", "desugar", "trace", "derive", "stage", "annotate", "specialize"];
  return [
    ...claims.map(({ options }): Request => ["run", { ...options, maxSteps: 20_000 }]),
    ...programs.map((source, i): Request => [commands[i % commands.length] ?? "", { source, maxSteps: 200 }]),
  ];
}

async function answers(page: Page, asked: Request[]): Promise<unknown[]> {
  await open(page);
  return page.evaluate(
    (all) => Promise.all(all.map(([command, options]) => window.rung.call(command, options))),
    asked,
  );
}

test("the module answers the cases alike as Go links it and as the site has it", async ({ page, context }) => {
  const linked = readFileSync(join(repository, ".tools/parts/app/rung.wasm"));
  const other = await context.newPage();
  let differs = false;
  await other.route("**/rung.wasm", async (route) => {
    differs = !linked.equals(await (await route.fetch()).body());
    await route.fulfill({ body: linked });
  });
  const asked = requests();
  const [before, after] = await Promise.all([answers(other, asked), answers(page, asked)]);
  expect(differs).toBe(true);
  expect(before.length).toBeGreaterThan(500);
  expect(before).not.toContainEqual(expect.objectContaining({ error: expect.objectContaining({ kind: "internal" }) }));
  expect(after).toEqual(before);
});
