// Ten times the students.
import { check, figure, type Lab, median, sample, spread, table, withEngine } from "./lab.ts";

const evaluator = (variable: string) => `data Expr = Num n | Add a b | Var x | Let x a body
letrec eval e env = case e of
  Num n -> n
  Add a b -> eval a env + eval b env
  Var x -> ${variable}
  Let x a body -> let v = eval a env in eval body (λy. if y == x then v else env y)
in 0`;

const lesson = `~~~rung implement
${evaluator("{{env x}}")}
? eval (Var "x") (λ_. 7) => 7
? eval (Let "x" (Num 2) (Add (Var "x") (Var "x"))) nil => 4
?? eval (Let "a" (Num 3) (Let "b" (Num 40) (Add (Var "a") (Var "b")))) nil => 43
~~~`;

/** Of every ten students, six are right. The others are wrong, endless or unreadable. */
const answers = [...Array<string>(6).fill("env x"), 'env "x"', "7", "eval e env", "(env x"];

export async function grading(lab: Lab): Promise<void> {
  const times = await withEngine(lab, async (engine) => {
    // As the page does, this sends one file at a time. No two files are the same.
    const gradeAll = async (count: number) => {
      let [milliseconds, passed] = [0, 0];
      for (let i = 0; i < count; i++) {
        const text = `-- student ${i}\n${evaluator(answers[i % answers.length] ?? "")}`;
        const reply = await engine.ask({
          command: "grade",
          source: lesson,
          submissions: [{ file: `${i}.rung`, text }],
        });
        milliseconds += reply.milliseconds;
        passed += reply.grades?.[0]?.passed ?? 0;
      }
      check(`Grading ${count} files`, passed, (count * 6) / 10);
      return milliseconds;
    };
    return { few: await sample(() => gradeAll(30), 5, 2), many: await sample(() => gradeAll(300), 3) };
  });
  table(
    "Grading, in milliseconds (the target for the ratio is at most 13)",
    ["30 files", "300 files", "Ratio"],
    [[spread(times.few), spread(times.many), figure(median(times.many) / median(times.few))]],
  );
}
