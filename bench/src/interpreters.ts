// Programs for the rung meta, and the same written as each peer's users would.
import { fibProgram, inFunction, type Program, sumTo } from "./programs.ts";

/** The lecture's eval07Lex has no letrec, so its fib is passed to itself. */
const interpreter: Program = {
  name: "eval07Lex on fib 20",
  size: 20,
  answer: fibProgram.answer,
  rung: (n) => `#lang meta
    data Val = VN Int | VB Bool | VClosure Id Expr (Env Val)
    letrec
      eval (ExprConstNum n) env = VN n
      eval (ExprVar x) env = lookupEnv env x
      eval (ExprAdd a b) env = let VN m = eval a env in let VN n = eval b env in VN (m + n)
      eval (ExprSub a b) env = let VN m = eval a env in let VN n = eval b env in VN (m - n)
      eval (ExprLtNum a b) env = let VN m = eval a env in let VN n = eval b env in VB (m < n)
      eval (ExprIf c a b) env = let VB t = eval c env in if t then eval a env else eval b env
      eval (ExprLet x a body) env = eval body (extendEnv env x (eval a env))
      eval (ExprLam x body) env = VClosure x body env
      eval (ExprApp f a) env = let VClosure x body saved = eval f env in eval body (extendEnv saved x (eval a env))
    in let VN result = eval [|
      let fib = λself. λn. if n < 2 then n else self self (n - 1) + self self (n - 2) in fib fib ${n}
    |] emptyEnv in result`,
  javascript: (n) =>
    inFunction(`
      function lookup(env, name) {
        for (; env !== null; env = env.outer) if (env.name === name) return env.value;
        throw new Error(name);
      }
      function check(value, tag) { if (value.tag !== tag) throw new Error(tag); return value; }
      function evaluate(e, env) {
        switch (e.tag) {
          case "Num": return { tag: "VN", n: e.n };
          case "Var": return lookup(env, e.x);
          case "Add": return { tag: "VN", n: check(evaluate(e.a, env), "VN").n + check(evaluate(e.b, env), "VN").n };
          case "Sub": return { tag: "VN", n: check(evaluate(e.a, env), "VN").n - check(evaluate(e.b, env), "VN").n };
          case "Lt": return { tag: "VB", b: check(evaluate(e.a, env), "VN").n < check(evaluate(e.b, env), "VN").n };
          case "If": return evaluate(check(evaluate(e.c, env), "VB").b ? e.a : e.b, env);
          case "Let": return evaluate(e.body, { outer: env, name: e.x, value: evaluate(e.a, env) });
          case "Lam": return { tag: "VClosure", x: e.x, body: e.body, env };
          case "App": {
            const f = check(evaluate(e.a, env), "VClosure");
            return evaluate(f.body, { outer: f.env, name: f.x, value: evaluate(e.b, env) });
          }
        }
      }
      const num = n => ({ tag: "Num", n }), name = x => ({ tag: "Var", x }), two = (tag, a, b) => ({ tag, a, b });
      const call = (f, a) => two("App", two("App", name(f), name(f)), a), lam = (x, body) => ({ tag: "Lam", x, body });
      const less = k => call("self", two("Sub", name("n"), num(k)));
      const body = { tag: "If", c: two("Lt", name("n"), num(2)), a: name("n"), b: two("Add", less(1), less(2)) };
      return evaluate({ tag: "Let", x: "fib", a: lam("self", lam("n", body)), body: call("fib", num(${n})) }, null).n;`),
  lua: (n) => `
    local function lookup(env, name)
      while env do if env.name == name then return env.value end env = env.outer end error(name)
    end
    local function check(value, tag) if value.tag ~= tag then error(tag) end return value end
    local function eval(e, env)
      local tag = e.tag
      if tag == "Num" then return {tag = "VN", n = e.n}
      elseif tag == "Var" then return lookup(env, e.x)
      elseif tag == "Add" then return {tag = "VN", n = check(eval(e.a, env), "VN").n + check(eval(e.b, env), "VN").n}
      elseif tag == "Sub" then return {tag = "VN", n = check(eval(e.a, env), "VN").n - check(eval(e.b, env), "VN").n}
      elseif tag == "Lt" then return {tag = "VB", b = check(eval(e.a, env), "VN").n < check(eval(e.b, env), "VN").n}
      elseif tag == "If" then return eval(check(eval(e.c, env), "VB").b and e.a or e.b, env)
      elseif tag == "Let" then return eval(e.body, {outer = env, name = e.x, value = eval(e.a, env)})
      elseif tag == "Lam" then return {tag = "VClosure", x = e.x, body = e.body, env = env}
      else
        local f = check(eval(e.a, env), "VClosure")
        return eval(f.body, {outer = f.env, name = f.x, value = eval(e.b, env)})
      end
    end
    local function num(n) return {tag = "Num", n = n} end
    local function name(x) return {tag = "Var", x = x} end
    local function two(tag, a, b) return {tag = tag, a = a, b = b} end
    local function call(f, a) return two("App", two("App", name(f), name(f)), a) end
    local function lam(x, body) return {tag = "Lam", x = x, body = body} end
    local function less(k) return call("self", two("Sub", name("n"), num(k))) end
    local body = {tag = "If", c = two("Lt", name("n"), num(2)), a = name("n"), b = two("Add", less(1), less(2))}
    return eval({tag = "Let", x = "fib", a = lam("self", lam("n", body)), body = call("fib", num(${n}))}, nil).n`,
};

/** The peers' stacks hold no million calls, so their list functions loop. */
const lists: Program = {
  name: "map, filter and foldl",
  size: 1_000_000,
  answer: (n) => sumTo(n, (i) => (i % 10 < 5 ? i % 10 : 0)),
  rung: (n) => `#lang meta
    foldl (λs x. s + x) 0 (filter (λx. x < 5) (map (λx. x % 10) (range 1 ${n})))`,
  javascript: (n) =>
    inFunction(`
      function range(a, b) { let xs = null; for (let i = b; i >= a; i--) xs = { head: i, tail: xs }; return xs; }
      function map(f, xs) {
        const start = { head: 0, tail: null };
        for (let end = start; xs !== null; xs = xs.tail) end = end.tail = { head: f(xs.head), tail: null };
        return start.tail;
      }
      function filter(keep, xs) {
        const start = { head: 0, tail: null };
        for (let end = start; xs !== null; xs = xs.tail) if (keep(xs.head)) end = end.tail = { head: xs.head, tail: null };
        return start.tail;
      }
      function foldl(f, s, xs) { for (; xs !== null; xs = xs.tail) s = f(s, xs.head); return s; }
      const all = range(1, ${n}), digits = map(x => x % 10, all), small = filter(x => x < 5, digits);
      return foldl((s, x) => s + x, 0, small);`),
  lua: (n) => `
    local function range(a, b) local xs for i = b, a, -1 do xs = {i, xs} end return xs end
    local function map(f, xs)
      local start = {0, nil} local last = start
      while xs do last[2] = {f(xs[1]), nil} last = last[2] xs = xs[2] end return start[2]
    end
    local function filter(keep, xs)
      local start = {0, nil} local last = start
      while xs do if keep(xs[1]) then last[2] = {xs[1], nil} last = last[2] end xs = xs[2] end return start[2]
    end
    local function foldl(f, s, xs) while xs do s = f(s, xs[1]) xs = xs[2] end return s end
    local digits = map(function(x) return x % 10 end, range(1, ${n}))
    return foldl(function(s, x) return s + x end, 0, filter(function(x) return x < 5 end, digits))`,
};

export const metaPrograms = [interpreter, lists];
