// What every browser test starts from. Build first, with ./build.sh.
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { dist, type Server, serve } from "./server.ts";

export { expect };

export const test = base.extend<{ noPageErrors: undefined }, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serve(dist);
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  noPageErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on("weberror", (error) => errors.push(error.error().message));
      await use(undefined);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export type Parameters = Record<string, string | number>;

/** Writes a link's `#code=…&…`. */
export function fragment(parameters: Parameters): string {
  const pairs = Object.entries(parameters).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return pairs.length > 0 ? `#${pairs.join("&")}` : "";
}

export async function ready(page: Page): Promise<void> {
  await page.evaluate(() => window.rung.ready);
}

/** Opens the page with a link's parameters, and waits until it has started. */
export async function open(page: Page, parameters: Parameters = {}, address = "./"): Promise<void> {
  await page.goto(address + fragment(parameters));
  await ready(page);
}

/** Keeps the engine from loading until the returned function is called. */
export async function holdEngine(page: Page): Promise<() => void> {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  return release;
}

export function editor(page: Page): Locator {
  return page.locator("#editor .cm-content");
}

/** Replaces the program, as pasting would. */
export async function write(page: Page, program: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(program);
}

export async function run(page: Page, program: string): Promise<void> {
  await write(page, program);
  await page.keyboard.press("Control+Enter");
}

/** The fields of a command's JSON that most tests need. */
export interface Answer {
  value?: string | null;
  output?: string;
  steps?: number;
  program?: string | null;
  error: { kind: string; message: string; line: number; column: number } | null;
}

export function call<T = Answer>(page: Page, command: string, options: object): Promise<T> {
  return page.evaluate((request) => window.rung.call(request.command, request.options), {
    command,
    options,
  }) as Promise<T>;
}

/** Runs axe-core on the page as it stands, in light and in dark. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.target} ${n.failureSummary}`));
    expect(found, colorScheme).toEqual([]);
  }
}

export const suma = "let suma = λx.λy.(x + y) in\nlet f = suma 5 in\nlet x = 0 in\n  f 3";
