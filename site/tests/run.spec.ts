import { call, editor, expect, holdEngine, open, ready, run, suma, test, write } from "./support/rung.ts";

const endless = "while true do 0";

test("suma is 3 on dyn and 8 on lex", async ({ page }) => {
  await open(page);
  await write(page, suma);
  await page.selectOption("#lang", "dyn");
  await expect(page.locator("#result")).toHaveText("3");
  await expect(page.locator("#about-rung")).toContainText("Dynamic scope");
  await expect(page.locator("#scope")).toBeHidden();
  await page.selectOption("#lang", "lex");
  await expect(page.locator("#result")).toHaveText("8");
  await expect(page.locator("#contrast")).toContainText("On dyn it is 3.");
});

test("full is the default, and has a scope and a strategy", async ({ page }) => {
  await open(page, { code: "let x = (print 1; 2) in x + x" });
  await expect(page.locator("#lang")).toHaveValue("full");
  await expect(page.locator("#output")).toHaveText("1");
  await page.selectOption("#strategy", "name");
  await expect(page.locator("#output")).toHaveText("1\n1");
  await write(page, suma);
  await page.selectOption("#strategy", "value");
  await page.selectOption("#scope", "dynamic");
  await expect(page.locator("#result")).toHaveText("3");
});

test("#result is the plain value, and the readable one is beside it", async ({ page }) => {
  await open(page, { code: 'data L = Nil | Cons x r\nprint "<b>&amp;</b>"; Cons 1 Nil' });
  await expect(page.locator("#readable")).toHaveText("Cons 1 Nil");
  expect(await page.locator("output#result").textContent()).toBe("[2, 1, [1]]");
  expect(await page.locator("#output").textContent()).toBe("<b>&amp;</b>\n");
});

test("an error has its kind, place and hint, and keeps the output", async ({ page }) => {
  await open(page, { code: 'let count = "😀" in print 1;\n"😀" ++ cuont' });
  const error = page.locator("#error[role=alert]");
  await expect(error).toHaveAttribute("data-kind", "unbound");
  await expect(error).toContainText(/line 2, column 8.*count/s);
  await expect(page.locator(".mark-error")).toHaveText("cuont");
  await expect(page.locator("#output")).toHaveText("1");
  await expect(page.locator("#result")).toBeEmpty();
  await run(page, "1");
  await expect(page.locator("#result")).toHaveText("1");
  await expect(error).toBeEmpty();
  await expect(error).not.toHaveAttribute("data-kind");
});

test("the editor underlines errors, types λ and π, and formats", async ({ page }) => {
  await open(page, { code: "" });
  await editor(page).click();
  await page.keyboard.type('(\\x.[x,"\\n"]) 1 = 2');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("=");
  for (const _ of "= 2") await page.keyboard.press("Backspace");
  await page.keyboard.type("+");
  await page.keyboard.press("Alt+p");
  await page.keyboard.type("1[2]");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await page.click("#format");
  await expect(editor(page)).toContainText('(λx. [x, "\\n"]) 1 + π1');
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toContainText("(λx.[x,");
});

test("a #lang line and the picker follow each other", async ({ page }) => {
  await open(page);
  await run(page, `-- a comment\n#lang dyn\n${suma}`);
  await expect(page.locator("#result")).toHaveText("3");
  await expect(page.locator("#lang")).toHaveValue("dyn");
  await page.selectOption("#lang", "lex");
  await expect(editor(page)).toContainText("#lang lex");
  await expect(page.locator("#result")).toHaveText("8");
  await open(page, { code: `#lang lex\n${suma}`, lang: "dyn" });
  await expect(page.locator("#result")).toHaveText("3");
  await expect(page.locator("#notices")).toContainText("#lang lex");
});

for (const [language, term] of [
  ["Haskell", 'ExprLet "x" (ExprConstNum 3) (ExprAdd (ExprVar "x") (ExprVar "x"))'],
  ["OCaml", 'App(Fun("x", Add(Var "x", Int 1)), Int 5)'],
] as const) {
  test(`a pasted ${language} term runs, is read as a program, and is written back`, async ({ page }) => {
    await open(page);
    await run(page, term);
    await expect(page.locator("#result")).toHaveText("6");
    await page.getByRole("button", { name: `Read as ${language}` }).click();
    await expect(editor(page)).toContainText("x + ");
    await page.click("#more");
    await page.getByRole("button", { name: `Write as ${language}` }).click();
    await expect(page.locator("#term")).toHaveValue(/Var\W+x/);
  });
}

test("an example opens on its rung, and leaves the draft alone", async ({ page }) => {
  await open(page);
  await write(page, "40 + 2");
  await page.click("#examples");
  await page.getByRole("button", { name: "suma under dynamic scope" }).click();
  await expect(page.locator("#result")).toHaveText("3");
  await expect(page.locator("#lang")).toHaveValue("dyn");
  await page.click("#drafts");
  await page.getByRole("button", { name: "40 + 2" }).click();
  await expect(page.locator("#result")).toHaveText("42");
});

test("a step limit can be lowered and raised", async ({ page }) => {
  const setLimit = async (steps: string) => {
    await page.getByRole("button", { name: "Change the limits" }).first().click();
    await page.fill("#max-steps", steps);
    await page.keyboard.press("Enter");
  };
  await open(page, { code: "for i = 1 to 1000 do 0; 7" });
  await setLimit("100");
  await expect(page.locator("#error")).toContainText("100 steps");
  await expect(page.locator("#error")).not.toContainText("--max-steps");
  await setLimit("0");
  await expect(page.locator("#result")).toHaveText("7");
});

for (const lang of ["control", "full"]) {
  test(`an endless run on ${lang} shows its output and steps until Stop`, async ({ page }) => {
    await open(page, { code: "0", lang });
    await page.getByRole("button", { name: "Change the limits" }).click();
    await page.fill("#max-steps", "0");
    await page.keyboard.press("Enter");
    await run(page, `print 1; print 2; ${endless}`);
    await expect(page.locator("#output")).toHaveText("1\n2");
    await expect(page.locator("#aside")).toContainText(/\d steps/);
    expect(await call(page, "run", { source: "print 5; 6" })).toMatchObject({ value: "6", output: "5\n" });
    await page.getByRole("button", { name: "Stop" }).click();
    await expect(page.locator("#error")).toHaveAttribute("data-kind", "limit");
    await expect(page.locator("#output")).toHaveText("1\n2");
    await page.click("#run");
    await expect(page.locator("#aside")).toContainText(/\d steps/);
    await run(page, "1 + 1");
    await expect(page.locator("#result")).toHaveText("2");
  });
}

test("a worker that dies is replaced, and the user told", async ({ page }) => {
  // The worker dies on the request that holds the word.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      post.call(this, message.source === "fatal" ? null : message);
    };
  });
  await open(page, { code: "fatal" });
  await expect(page.locator("#error")).toContainText("The engine stopped unexpectedly");
  await run(page, "1 + 1");
  await expect(page.locator("#result")).toHaveText("2");
});

test("window.rung answers in order, refuses bad requests, and can be stopped", async ({ page }) => {
  await open(page, { code: "7" });
  const answers = await page.evaluate(async (source) => {
    const { call, stop } = window.rung;
    const stopped = call("run", { source, maxSteps: 0 });
    await stop();
    return Promise.all([
      stopped,
      call("run", { source: "1 + 2", lang: "arith" }),
      call("fmt", { source: "1+2" }),
      call("fly"),
      call("run", { source: 1 }),
    ]);
  }, endless);
  expect(answers).toMatchObject([
    { value: null, error: { kind: "limit" } },
    { value: "3", output: "", steps: 3, error: null },
    { program: expect.stringContaining("1 + 2"), error: null },
    { error: { kind: "usage" } },
    { error: { kind: "usage" } },
  ]);
  await expect(page.locator("#result")).toHaveText("7");
});

test("the editor takes typing before the engine has loaded", async ({ page }) => {
  const release = await holdEngine(page);
  await page.goto("./", { waitUntil: "commit" });
  await expect(page.getByRole("progressbar")).toBeVisible();
  await editor(page).click();
  await page.keyboard.type("6 * 7");
  release();
  await expect(page.locator("#result")).toHaveText("42");
  await page.click("#drafts");
  await expect(page.locator(".drafts li")).toHaveCount(1);
});

test("a failure to load says why, and keeps what is typed", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(page.locator("#error")).toContainText("rung.wasm: HTTP 404");
  await expect(ready(page)).rejects.toThrow("404");
  await write(page, "6 * 7");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("#result")).toHaveText("42");
});
