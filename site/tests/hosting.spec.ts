// The site on hosts that cut files short, rewrite them, or send a Content-Security-Policy.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { type Habits, host } from "./support/host.ts";
import { test as base, editor, expect, open, ready, run, suma, write } from "./support/rung.ts";
import { dist, repository, type Server } from "./support/server.ts";

const test = base.extend<{ hosted: (habits: Habits) => Promise<Server> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  hosted: async ({}, use) => {
    const servers: Server[] = [];
    await use(async (habits) => {
      const server = await host(habits);
      servers.push(server);
      return server;
    });
    for (const server of servers) await server.stop();
  },
});

const half = (file: Buffer | undefined) => file?.subarray(0, file.length / 2);

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  const installed = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);
  const install = (page: Page) =>
    page.evaluate(async () => {
      const worker = (await navigator.serviceWorker.register("service-worker.js")).installing;
      return new Promise((done) => worker?.addEventListener("statechange", () => done(worker.state)));
    });

  test("a release with a half-uploaded file is not kept, even from the browser's cache", async ({ page, hosted }) => {
    let cut = "";
    const { url } = await hosted({
      headers: { "Cache-Control": "max-age=1000000" },
      change: (path, file) => (path.endsWith(cut) && path !== "/manifest.json" ? half(file) : file),
    });
    await page.goto(`${url}manifest.json`);
    for (cut of ["rung.wasm", "lessons.json", "start.js", "style.css", "index.html", "rung.html"]) {
      await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
      expect(await install(page), cut).toBe("redundant");
    }
    cut = "nothing";
    expect(await install(page)).toBe("installed");
  });

  test("Try again drops a damaged copy, but not while the server is away", async ({ page, context, hosted }) => {
    const { url } = await hosted({});
    await open(page, {}, url);
    await installed(page);
    await write(page, "6 * 7");
    await page.evaluate(async () => {
      const cache = await caches.open((await caches.keys())[0] ?? "");
      const module = (await cache.keys()).find((request) => request.url.endsWith(".wasm"));
      await cache.put(module ?? "", new Response("half"));
    });
    await page.reload();
    const tryAgain = () => Promise.all([page.waitForEvent("load"), page.getByText("Try again").click()]);
    await context.route("**/service-worker.js", (route) => route.abort());
    await tryAgain();
    await expect(page.locator("#error")).toContainText("rung.wasm is incomplete or damaged");
    await context.unrouteAll();
    await tryAgain();
    await expect(page.locator("#result")).toHaveText("42");
  });

  test("lessons open, also offline, from a host that rewrites files", async ({ page, hosted }) => {
    const server = await hosted({
      change(path, file) {
        if (path === "/week1.txt") return "# The first week";
        if (path.endsWith(".html"))
          return String(file).replace("</body>", "<script>/* counts visits */</script></body>");
        return file?.subarray(0, 3).toString() === "---" ? "rendered by Jekyll" : file;
      },
    });
    const lessons = page.locator("#view-lessons");
    await open(page, { view: "lessons", lesson: "week1.txt" }, server.url);
    await expect(lessons).toContainText("The first week");
    await installed(page);
    await server.stop();
    await page.reload();
    await expect(lessons).toContainText("The first week");
    await open(page, { view: "lessons", lesson: "lex" }, server.url);
    await expect(lessons.locator("article")).toContainText(/closure/i);
    await open(page, { view: "lessons", lesson: "week2.txt", ui: "es" }, server.url);
    await expect(lessons).toContainText("(no hay conexión con el servidor)");
  });
});

test("Try again passes by a half-uploaded module in the browser's cache", async ({ page, hosted }) => {
  let uploaded = false;
  const { url } = await hosted({
    headers: { "Cache-Control": "max-age=1000000, immutable" },
    change: (path, file) => (path.endsWith(".wasm") && !uploaded ? file?.subarray(0, 100_000) : file),
  });
  await page.goto(`${url}#code=6*7&ui=ja`);
  await expect(page.locator("#error")).toHaveText("Rung を読み込めませんでした(rung.wasm が不完全か、壊れています)。");
  uploaded = true;
  await page.getByText("もう一度試す").click();
  await expect(page.locator("#result")).toHaveText("42");
});

test("a lost connection is named in the user's language", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("./#ui=es");
  await expect(page.locator("#error")).toHaveText("No se pudo cargar Rung (no hay conexión con el servidor).");
});

const manual = readFileSync(join(repository, "docs/hosting.md"), "utf8");
const policy = manual.match(/^Content-Security-Policy: (.*)$/m)?.[1] ?? "";

test("every view works under the policy of hosting.md", async ({ page, hosted }) => {
  expect(policy).toContain("default-src");
  const { url } = await hosted({ headers: { "Content-Security-Policy": policy } });
  const refusals: string[] = [];
  page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && refusals.push(line.text()));
  await open(page, { code: suma }, url);
  await expect(page.locator("#result")).toHaveText("8");
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await expect(page.locator(".busy:visible")).toHaveCount(0);
  }
  await run(page, "1 +");
  await expect(page.locator("#editor .cm-lintRange-error, #editor .cm-lintPoint-error")).not.toHaveCount(0);
  await open(page, { view: "lessons", lesson: "lex" }, url);
  await expect(page.locator("#view-lessons article")).toContainText(/closure/i);
  expect(refusals).toEqual([]);
});

for (const [source, needed] of Object.entries({
  " blob:": "worker-src blob:",
  " 'wasm-unsafe-eval'": "script-src 'wasm-unsafe-eval'",
})) {
  test(`a policy without${source} is named as the cause`, async ({ page, hosted }) => {
    const { url } = await hosted({ headers: { "Content-Security-Policy": policy.replaceAll(source, "") } });
    await page.goto(`${url}#code=6*7`);
    await expect(page.locator("#error")).toContainText("Content-Security-Policy forbids it");
    await expect(page.locator("#error")).toContainText(needed);
    await expect(ready(page)).rejects.toThrow(needed);
    await expect(editor(page)).toHaveText("6*7");
  });
}

test("the site and rung.html carry the notices of all that they include", async ({ page }) => {
  const notices = readFileSync(join(dist, "licenses.txt"), "utf8");
  const { dependencies } = JSON.parse(readFileSync(join(repository, "site/package.json"), "utf8"));
  const bundled = Object.keys(dependencies).filter((name) => name !== "esbuild");
  for (const name of [...bundled, "style-mod", "golang.org/x/text", "honnef.co/go/js/dom/v2"]) {
    expect(notices).toContain(`== ${name} `);
  }
  expect(notices).toMatch(/^== Go\n(== .*\n)*\nCopyright .*The Go Authors/m);
  expect(notices).toContain(readFileSync(join(repository, "LICENSE"), "utf8").trim());
  for (const address of ["./", pathToFileURL(join(dist, "rung.html")).href]) {
    await open(page, {}, address);
    await page.click("#download");
    await page.getByRole("button", { name: "Licences" }).click();
    expect(await page.locator("dialog pre").textContent()).toBe(notices);
  }
});
