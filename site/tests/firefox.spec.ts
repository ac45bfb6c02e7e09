// The main flows in Firefox, whose stack is not Chromium's. Playwright drives only its own build of Firefox.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { firefox } from "./support/browsers.js";
import { expect, fragment, type Parameters, suma, test } from "./support/rung.ts";
import { dist } from "./support/server.ts";

test("Firefox runs, stops, goes deep, shows each view, keeps a draft and opens rung.html", async ({ server }) => {
  test.skip(!firefox, "Firefox is not on PATH, and FIREFOX does not name it.");
  test.slow();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefox, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.setViewport({ width: 1366, height: 768 });
    const open = (parameters: Parameters, address = server.url) => page.goto(address + fragment(parameters));
    const text = (selector: string) =>
      expect.poll(() => page.evaluate((s) => document.querySelector(s)?.textContent ?? "", selector));
    const call = (command: string, options: object) =>
      page.evaluate((c, o) => window.rung.call(c, o), command, options);

    await open({ code: suma, lang: "dyn" });
    await text("#result").toBe("3");
    await page.select("#lang", "lex");
    await text("#result").toBe("8");
    for (const [view, words] of Object.entries({
      step: "What is waiting",
      derive: "suma",
      compare: "2 different outcomes",
      transform: "let f = suma 5",
      specialize: "8",
    })) {
      await page.click(`#tab-${view}`);
      await text(`#view-${view}`).toContain(words);
    }

    await open({ code: "print 1; while true do 0", lang: "control" });
    await text("#aside").toMatch(/\d steps/);
    await page.click("#aside button");
    await text("#error").toContain("stopped");

    const sum = "letrec sum n = if n == 0 then 0 else n + sum (n - 1) in sum";
    const nested = `${"(1 + ".repeat(20_000)}0${")".repeat(20_000)}`;
    expect(await call("run", { source: `${sum} 10000`, lang: "lexmem" })).toMatchObject({ value: "50005000" });
    expect(await call("run", { source: `${sum} 1000000` })).toMatchObject({ value: "500000500000" });
    expect(await call("run", { source: `${"(".repeat(50_000)}1${")".repeat(50_000)}` })).toMatchObject({ value: "1" });
    expect(await call("run", { source: "(λw. w w) (λw. w w)", lang: "lex" })).toMatchObject({
      error: { kind: "limit" },
    });
    for (const command of ["run", "fmt", "desugar", "specialize"]) {
      expect(await call(command, { source: nested }), command).toMatchObject({ error: null });
    }

    await open({ code: "" });
    await text("#error").toBe("");
    await page.type("#editor .cm-content", "6 * 7");
    await page.reload();
    await text("#result").toBe("42");

    await open({ code: suma }, pathToFileURL(join(dist, "rung.html")).href);
    await text("#result").toBe("8");
  } finally {
    await browser.close();
  }
});
