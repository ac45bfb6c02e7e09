import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chooseFile, drop, lesson, predict, press, task, type } from "./support/lessons.ts";
import { editor, expect, expectAccessible, open, ready, test, write } from "./support/rung.ts";
import { dist, repository } from "./support/server.ts";

const courseLength = readdirSync(join(repository, "site/lessons/en")).length;

test("the contents lead to a lesson, whose examples run in place", async ({ page }) => {
  await open(page);
  await press(page, "Lessons");
  await expect(page.locator(".entry")).toHaveCount(courseLength);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Closures: lexical scope" }).click();
  const example = task(page, "example");
  await press(example, "Run");
  await expect(example.locator(".value")).toHaveText(["8", "3"]);
  await type(example, "1 + nowhere");
  await page.keyboard.press("Control+Enter");
  await expect(example.locator(".problem").first()).toContainText("nowhere");
  await expectAccessible(page);
  await press(example, "Start again");
  await expect(example.locator(".cm-content")).toContainText("suma");
});

test("an example opens in the lab and leaves the draft alone; Back returns", async ({ page }) => {
  await open(page);
  await write(page, "123456 + 1");
  await press(page, "Lessons");
  await page.getByRole("link", { name: "Functions, first try" }).click();
  const suma = page.getByRole("group", { name: "Example 2" });
  await press(suma, "Open in the lab");
  await expect(page.locator("#result")).toHaveText("3");
  await write(page, "7");
  await page.goBack();
  await expect(suma).toBeInViewport();
  await page.locator("#to-editor").click();
  await page.locator("#drafts").click();
  await page.getByRole("button", { name: "123456 + 1" }).click();
  await expect(editor(page)).toHaveText("123456 + 1");
});

test("predict: a wrong answer names the semantics that gives it; progress is kept and exported", async ({ page }) => {
  await lesson(page, "lex");
  const card = task(page, "predict");
  await expect(card.locator(".reason")).toBeHidden();
  await predict(card, "200");
  await expect(card.locator(".verdict")).toHaveText("Not yet. 200 is what dynamic scope gives.");
  await expect(card.locator(".reason")).toBeVisible();
  await predict(card, "101");
  await expect(card.locator(".verdict")).toContainText("Right.");
  await expectAccessible(page);

  await page.reload();
  await expect(card.getByLabel("Its result")).toHaveValue("101");
  await expect(card.locator(".reason")).toBeVisible();
  await page.locator("#language").selectOption("ja");
  await expect(page.locator(".lesson h2")).toContainText("クロージャ");
  await expect(card).toHaveAttribute("data-solved");
  await page.locator("#language").selectOption("en");

  await page.locator("#to-editor").click();
  await page.locator("#drafts").click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export" }).click();
  const backup = readFileSync(await (await download).path());
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank"); // an address that differs only after # would not load the page anew
  await lesson(page, "lex");
  await expect(card.getByLabel("Its result")).toHaveValue("");
  await page.locator("#to-editor").click();
  await page.locator("#drafts").click();
  await chooseFile(page, "Import", "backup.json", backup);
  await press(page, "Lessons");
  await expect(card.getByLabel("Its result")).toHaveValue("101");
  await lesson(page, "");
  await expect(page.locator("#course-progress")).toContainText("solved: 1 of");
});

test("what the first release stored for an exercise is there, although that now has hidden tests", async ({ page }) => {
  await page.addInitScript(() => {
    localStorage.setItem("rung:data:answer.d49dd04b", `{"version":1,"value":{"program":"-- my answer"}}`);
    localStorage.setItem("rung:data:solved.d49dd04b", `{"version":1,"value":true}`);
  });
  await lesson(page, "env");
  const card = task(page, "implement");
  await expect(card.locator(".tests")).toContainText("Hidden tests");
  await expect(card.locator(".cm-content")).toHaveText("-- my answer");
  await expect(card.locator(".badge")).toContainText("Solved");
});

test("identify: a wrong guess is answered with the student's own program", async ({ page }) => {
  await lesson(page, "need");
  const card = task(page, "identify");
  await type(card, "let x = print 7 in x + x");
  await press(card, "Run on the hidden semantics");
  await expect(card.locator(".lines")).toHaveText("7");
  await page.reload();
  await expect(card.locator(".lines")).toHaveText("7");
  await card.getByRole("radio", { name: "name" }).check();
  await page.keyboard.press("Control+Enter");
  await expect(card.locator(".verdict")).toContainText('under name it gives 0 after printing "7\\n7\\n"');
  await card.getByRole("radio", { name: "need" }).check();
  await press(card, "Check");
  await expect(card.locator(".verdict")).toContainText("Right.");
  await expectAccessible(page);
});

test("distinguish: the program must give two results", async ({ page }) => {
  await lesson(page, "scope");
  const card = task(page, "distinguish");
  await type(card, "(λw. w w) (λw. w w)");
  await press(card, "Check");
  await expect(card.locator(".verdict")).toContainText("Both runs reached a limit");
  await type(card, "let a = 4 in let g = λ_. a in (λa. g 0) 9");
  await press(card, "Check");
  await expect(card.locator(".verdict")).toContainText("Right.");
  await expect(card.locator(".value")).toHaveText(["4", "9"]);
  await press(card, "Step through");
  await expect(page.locator("#view-step")).toBeVisible();
  await expect(editor(page)).toContainText("let a = 4");
});

test("implement: the tests say what an evaluator gets wrong", async ({ page }) => {
  await lesson(page, "arith");
  const card = task(page, "implement");
  const evaluator = (neg: string) =>
    `data E = Num n | Add a b | Mul a b | Neg a\nletrec eval e = case e of Num n -> n | Add a b -> eval a + eval b\n | Mul a b -> eval a * eval b | Neg a -> ${neg} in 0`;
  await press(card, "Run the tests");
  await expect(card.locator(".verdict")).toContainText("Replace each");
  await type(card, evaluator("eval a"));
  await press(card, "Run the tests");
  await expect(card.locator(".verdict")).toContainText("1 of 3");
  await card.getByText("Show an answer").click();
  await expectAccessible(page);
  await page.reload();
  await expect(card.locator(".cm-content")).toContainText("data E =");
  await type(card, evaluator("-(eval a)"));
  await press(card, "Run the tests");
  await expect(card.locator(".verdict")).toContainText("Every test passes");
});

const teachers = `# Mine <i>too</i>

<script>window.ran = true</script>

<img src="x" onerror="window.ran = true"> [a trap](javascript:window.ran=true) ![a picture](picture.png) [more](two.md)

\`\`\`rung
"<b>λ</b>"
\`\`\`

\`\`\`rung steps=500000000
let n = 0 in while true do n := n * n % 7
\`\`\`

${"> ".repeat(20_000)}${"*a ".repeat(10_000)}${"b* ".repeat(10_000)}
`;

test("interpret: the judge shows a small program that an interpreter gets wrong", async ({ page }) => {
  await lesson(page, "arith");
  const card = task(page, "interpret");
  await press(card, "Check");
  await expect(card.locator(".feedback")).toContainText("not written yet");
  const adding = (sum: string) => `data Expr = ExprConstNum Int | ExprAdd Expr Expr
letrec eval e = case e of ExprConstNum n -> n | ExprAdd a b -> ${sum} in eval`;
  await type(card, adding("eval a + eval a"));
  await press(card, "Check");
  await expect(card.locator(".verdict")).toHaveText(/^Not yet. On \d \+ \d yours gives \d and arith gives \d.$/);
  await expectAccessible(page);
  await press(card, "Open in the lab");
  await expect(page.locator("#judge-verdict")).toContainText("and arith gives");
  await page.goBack();
  await type(card, adding("eval b + eval a"));
  await press(card, "Check");
  await expect(card.locator(".verdict")).toContainText("Right. Yours agrees with arith on all");
  await expect(card.locator(".badge")).toContainText("Solved");
});

test("a teacher's file opens with its HTML as text, and is kept", async ({ page }) => {
  await lesson(page, "");
  await chooseFile(page, "Open a lesson file", "mine.md", Buffer.from(`\ufeff${teachers}`, "utf16le"));
  const article = page.locator(".lesson");
  await expect(article.locator("h2")).toHaveText("Mine <i>too</i>");
  await expect(article).toContainText("<script>window.ran = true</script>");
  await expect(page.locator("#mistakes")).toContainText("Line 5:");
  await expect(article.getByRole("link")).toHaveText(["a picture", "more"]);
  const endless = page.getByRole("group", { name: "Example 2" });
  await press(endless, "Run");
  await press(endless, "Stop");
  await expect(endless.locator(".problem")).toBeVisible();
  await press(task(page, "example"), "Run");
  await expect(article.locator(".value")).toHaveText('"<b>λ</b>"');
  await expect(article.locator("script, img[src], i, b")).toHaveCount(0);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);

  await page.getByRole("link", { name: "All lessons" }).first().click();
  await page.reload();
  await press(page, "Remove mine.md");
  await expect(page.locator(".entry")).toHaveCount(courseLength);
  await expect(page.getByRole("link", { name: "mine.md" })).toHaveCount(0);
});

test("with one lesson in two tabs, each shows and keeps what the other types", async ({ page, context }) => {
  const other = await context.newPage();
  await lesson(page, "env");
  await lesson(other, "env");
  await expect(task(other, "implement")).toBeVisible();
  await type(task(page, "implement"), "let mine = 1 in mine");
  await task(page, "predict").getByLabel("Its result").fill("1");
  await expect(task(other, "implement").locator(".cm-content")).toHaveText("let mine = 1 in mine");
  await task(other, "implement").locator(".cm-content").press("End");
  await other.keyboard.type("!");
  await task(other, "predict").getByLabel("Its result").press("End");
  await other.keyboard.type("0");
  await expect(task(page, "predict").getByLabel("Its result")).toHaveValue("10");
  await page.reload();
  await expect(task(page, "implement").locator(".cm-content")).toHaveText("let mine = 1 in mine!");
});

test("a teacher's file gets the whole check, each time that it is shown", async ({ page }) => {
  const faulty = ["~~~rung\n1\n=> 2\n~~~", "~~~rung,lex\n1\n~~~", "~~~rung distinguish lex dyn\n1\n~~~"];
  await lesson(page, "");
  await drop(page, { "faulty.md": faulty.join("\n") });
  const lines = [/mistakes/, /^Line 3: full gives 1, not 2/, /^Line 5: .* never run/, /^Line 8: The model answer/];
  await expect(page.locator("#mistakes p")).toHaveText(lines);
  await press(page, "Share");
  await expect(page.locator("#dialog")).toContainText("none could be made");
  await page.reload();
  await expect(page.locator("#mistakes p")).toHaveText(lines);

  const shiftJIS = Buffer.from([0x23, 0x20, 0x8c, 0x70, 0x91, 0xb1]);
  await lesson(page, "");
  await chooseFile(page, "Open a lesson file", "keizoku.md", shiftJIS);
  await expect(page.locator("#notices")).toContainText("not UTF-8");
});

test("tables are drawn, comments are not, and a link leads to its heading", async ({ page }) => {
  const filler = "text\n\n".repeat(60);
  await lesson(page, "");
  await drop(page, {
    "t.md": `[down](#継続)<!-- answer: 2 -->\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n${filler}## 継続`,
  });
  await expect(page.getByRole("cell", { name: "2" })).toHaveCSS("text-align", "right");
  await expect(page.locator(".lesson")).not.toContainText("answer");
  await expect(page).toHaveURL(/file=t\.md/);
  await page.getByRole("link", { name: "down" }).click();
  await expect(page.getByRole("heading", { name: "継続" })).toBeInViewport();
  await page.goBack();
  await expect(page.getByRole("link", { name: "down" })).toBeInViewport();
  await page.goForward();
  await page.reload();
  await expect(page.getByRole("heading", { name: "継続" })).toBeInViewport();
});

test("a dropped file opens, and dropping it again shows the new text", async ({ page }) => {
  await open(page);
  for (const title of ["First", "Second"]) {
    await drop(page, { "dropped.md": `# ${title}` });
    await expect(page.locator(".lesson h2")).toHaveText(title);
    await page.locator("#to-editor").click();
  }
});

test("a lesson opens from this site's addresses, and from no other origin", async ({ page, server }) => {
  await page.route("**/week/one.md", (route) => route.fulfill({ body: "# One\n\n[more](two.md)" }));
  await page.route("**/week/two.md", (route) => route.fulfill({ body: "# Two" }));
  await lesson(page, "week/one.md");
  await page.getByRole("link", { name: "more" }).click();
  await expect(page.locator(".lesson h2")).toHaveText("Two");
  await lesson(page, "week/missing.md");
  await expect(page.locator(".sheet .problem")).toContainText("404");
  await lesson(page, "missing");
  await expect(page.locator(".sheet .problem")).toContainText("no lesson");

  // The test's own server under another scheme is another origin.
  const elsewhere = `${server.url.replace("http:", "https:")}elsewhere.md`;
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await lesson(page, elsewhere);
  await expect(page.locator(".sheet .problem")).toContainText("is not on this site");
  expect(requested).not.toContain(elsewhere);
});

test("the course works in rung.html with no network", async ({ page, context }) => {
  await context.setOffline(true);
  await open(page, { view: "lessons", ui: "es" }, pathToFileURL(join(dist, "rung.html")).href);
  await page.getByRole("link", { name: "Generadores" }).click();
  await press(task(page, "example"), "Ejecutar");
  await expect(page.locator(".value")).toHaveText("[10, 20, nil]");
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("a lesson that was never opened is there after one visit", async ({ page, context }) => {
    await open(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await context.setOffline(true);
    await page.reload();
    await ready(page);
    await lesson(page, "callcc");
    await expect(page.locator(".lesson h2")).toHaveText("callcc");
  });
});
