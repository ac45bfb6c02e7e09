import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { editor, expect, open, ready, run, suma, test, write } from "./support/rung.ts";
import { dist, repository, serve, sitetool } from "./support/server.ts";

test("rung.html runs, steps and specialises from a file, with no network", async ({ page, context }, info) => {
  const file = info.outputPath("a copy.html");
  cpSync(join(dist, "rung.html"), file);
  await context.setOffline(true);
  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));
  await open(page, { code: suma, view: "step", step: 3 }, pathToFileURL(file).href);
  await expect(page.locator("#result")).toHaveText("8");
  await expect(page.locator("#view-step").getByRole("slider")).toHaveValue("3");
  await write(page, "λx. x + 6 * 7");
  await page.click("#tab-specialize");
  await expect(page.locator("#view-specialize")).toContainText("x + 42");
  await page.click("#lessons");
  await expect(page.locator("#view-lessons")).toContainText(/scope/i);
  expect(requests.filter((url) => !/^(blob|data):/.test(url))).toEqual([pathToFileURL(file).href]);
});

// These bounds only keep the site from growing unnoticed. It misses its targets: see docs/performance.md.
test("the first result takes at most 3.9 MB gzipped, all from one origin, and rung.html 5.6 MB", async ({
  page,
  server,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page, { code: "1 + 2" });
  await expect(page.locator("#result")).toHaveText("3");
  const urls = fetched.filter((url) => !/^(blob|data):/.test(url));
  expect(urls.filter((url) => !url.startsWith(server.url))).toEqual([]);
  const sizes = urls.map(
    (url) => gzipSync(readFileSync(join(dist, url.slice(server.url.length) || "index.html"))).length,
  );
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(3_900_000);
  expect(statSync(join(dist, "rung.html")).size).toBeLessThanOrEqual(5_600_000);
});

test.describe("the hosted site", () => {
  test.use({ serviceWorkers: "allow" });

  const installed = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);
  const release = (page: Page) => page.locator("script[src]").getAttribute("src");

  /** Hosts a copy of the site under a sub-path. */
  async function host(root: string) {
    const site = join(root, "courses/pl");
    cpSync(dist, site, { recursive: true });
    const server = await serve(root);
    return { site, server, address: `${server.url}courses/pl/` };
  }

  test("is installable, and works from a sub-path once the server is gone", async ({ page, context }, info) => {
    const { server, address } = await host(info.outputPath("host"));
    try {
      await open(page, {}, address);
      await installed(page);
      const devtools = await context.newCDPSession(page);
      const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
      expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    } finally {
      await server.stop();
    }
    await page.reload();
    await run(page, "6 * 7");
    await expect(page.locator("#result")).toHaveText("42");
    await page.click("#download");
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("rung.html").click()]);
    expect(statSync(await file.path()).size).toBe(statSync(join(dist, "rung.html")).size);
    await open(page, { view: "lessons" }, `${address}index.html?from=mail`);
    await expect(page.locator("#view-lessons")).toContainText(/scope/i);
  });

  test("takes an update whole or not at all, and keeps the draft", async ({ page }, info) => {
    const { site, server, address } = await host(info.outputPath("host"));
    const parts = info.outputPath("parts");
    cpSync(join(repository, ".tools/parts"), parts, { recursive: true });
    appendFileSync(join(parts, "app/style.css"), "h1 { font-style: italic }");
    const publish = () => execFileSync(sitetool, ["pack", parts, site]);
    const update = () =>
      page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing;
        return new Promise((done) => worker?.addEventListener("statechange", () => done(worker.state)));
      });
    try {
      await open(page, {}, address);
      await installed(page);
      await write(page, "6 * 7");
      const old = await release(page);

      publish();
      rmSync(join(site, "icon.svg"));
      expect(await update()).toBe("redundant");
      await page.reload();
      await ready(page);
      expect(await release(page)).toBe(old);

      publish();
      await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
      await expect(page.locator("#notices")).toContainText("A new version");
    } finally {
      await server.stop();
    }
    await page.getByRole("button", { name: "Reload" }).click();
    await expect(page.locator("h1")).toHaveCSS("font-style", "italic");
    await expect(editor(page)).toHaveText("6 * 7");
    await expect(page.locator("#result")).toHaveText("42");
  });
});
