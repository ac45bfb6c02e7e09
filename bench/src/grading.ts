// Ten times the students.
import { check, figure, type Lab, median, sample, spread, table, withEngine } from "./lab.ts";

interface Homework {
  name: string;
  /** The words after `rung`, and the tests. */
  kind: string;
  tests: string;
  /** The program around its one hole. */
  program(hole: string): string;
  right: string;
  /** Two that are wrong, one that is endless and one that cannot be read. */
  slips: string[];
  samples: number;
}

const tested: Homework = {
  name: "`implement`, with three tests",
  kind: "implement",
  tests: `? eval (Var "x") (λ_. 7) => 7
? eval (Let "x" (Num 2) (Add (Var "x") (Var "x"))) nil => 4
?? eval (Let "a" (Num 3) (Let "b" (Num 40) (Add (Var "a") (Var "b")))) nil => 43`,
  program: (hole) => `data Expr = Num n | Add a b | Var x | Let x a body
letrec eval e env = case e of
  Num n -> n
  Add a b -> eval a env + eval b env
  Var x -> ${hole}
  Let x a body -> let v = eval a env in eval body (λy. if y == x then v else env y)
in 0`,
  right: "env x",
  slips: ['env "x"', "7", "eval e env", "(env x"],
  samples: 5,
};

const judged: Homework = {
  name: "`interpret`, on 10,000 programs",
  kind: "interpret env",
  tests: "",
  program: (hole) => `data Expr = ExprConstNum Int | ExprAdd Expr Expr | ExprVar Id | ExprLet Id Expr Expr
letrec
  eval (ExprConstNum n) env = n
  eval (ExprAdd a b) env = eval a env + eval b env
  eval (ExprVar x) env = ${hole}
  eval (ExprLet x a body) env = eval body (extendEnv env x (eval a env))
in λe. eval e emptyEnv`,
  right: "lookupEnv env x",
  slips: ['lookupEnv env "x"', "7", "eval (ExprVar x) env", "(lookupEnv env x"],
  samples: 1,
};

export async function grading(lab: Lab): Promise<void> {
  const rows = [];
  for (const homework of [tested, judged]) rows.push(await measure(lab, homework));
  table(
    "Grading, in milliseconds (the target for the ratio is at most 13)",
    ["Exercise", "30 files", "300 files", "Ratio"],
    rows,
  );
}

function measure(lab: Lab, { name, kind, tests, program, right, slips, samples }: Homework): Promise<string[]> {
  const source = `~~~rung ${kind}\n${program(`{{${right}}}`)}\n${tests}\n~~~`;
  // Of every ten students, six are right.
  const answers = [...Array<string>(6).fill(right), ...slips];
  return withEngine(lab, async (engine) => {
    // As the page does, this sends one file at a time. No two files are the same.
    const gradeAll = async (count: number) => {
      let [milliseconds, passed] = [0, 0];
      for (let i = 0; i < count; i++) {
        const text = `-- student ${i}\n${program(answers[i % answers.length] ?? "")}`;
        const reply = await engine.ask({ command: "grade", source, submissions: [{ file: `${i}.rung`, text }] });
        milliseconds += reply.milliseconds;
        passed += reply.grades?.[0]?.passed ?? 0;
      }
      check(`Grading ${count} files`, passed, (count * 6) / 10);
      return milliseconds;
    };
    const few = await sample(() => gradeAll(30), samples, 1);
    const many = await sample(() => gradeAll(300), samples, 0);
    return [name, spread(few), spread(many), figure(median(many) / median(few))];
  });
}
