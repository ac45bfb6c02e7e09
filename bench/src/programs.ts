// The same programs in each language, for a size n. Every answer fits Fengari's 32-bit integers.

export interface Program {
  name: string;
  size: number;
  /** The size for the CSE machine, which could not finish the other. It has no generators. */
  smallSize?: number;
  answer(n: number): number;
  rung(n: number): string;
  javascript(n: number): string;
  lua(n: number): string;
}

const fib = (n: number): number => (n < 2 ? n : fib(n - 1) + fib(n - 2));
const tak = (x: number, y: number, z: number): number =>
  y < x ? tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y)) : z;

export function sumTo(n: number, term: (i: number) => number): number {
  let sum = 0;
  for (let i = 1; i <= n; i++) sum += term(i);
  return sum;
}

export const fibProgram: Program = {
  name: "fib 27",
  size: 27,
  smallSize: 20,
  answer: fib,
  rung: (n) => `letrec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2) in fib ${n}`,
  javascript: (n) => `function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(${n});`,
  lua: (n) => `local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end return fib(${n})`,
};

/** A script's top-level variables are slow globals, so the JavaScript runs in a function. */
export const inFunction = (body: string) => `function main() { ${body} } main();`;

export const programs: Program[] = [
  fibProgram,
  {
    name: "tak 24 16 8",
    size: 8,
    smallSize: 5,
    answer: (n) => tak(3 * n, 2 * n, n),
    rung: (n) =>
      `letrec tak x y z = if y < x then tak (tak (x - 1) y z) (tak (y - 1) z x) (tak (z - 1) x y) else z
       in tak ${3 * n} ${2 * n} ${n}`,
    javascript: (n) =>
      `function tak(x, y, z) { return y < x ? tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y)) : z; }
       tak(${3 * n}, ${2 * n}, ${n});`,
    lua: (n) =>
      `local function tak(x, y, z)
         if y < x then return tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y)) end return z
       end return tak(${3 * n}, ${2 * n}, ${n})`,
  },
  {
    name: "counting loop",
    size: 3_000_000,
    smallSize: 30_000,
    answer: (n) => sumTo(n, (i) => i % 7),
    rung: (n) => `let s = 0 in let i = 1 in while i <= ${n} do (s := s + i % 7; i := i + 1); s`,
    javascript: (n) => inFunction(`let s = 0; let i = 1; while (i <= ${n}) { s = s + i % 7; i = i + 1; } return s;`),
    lua: (n) => `local s, i = 0, 1 while i <= ${n} do s = s + i % 7 i = i + 1 end return s`,
  },
  {
    name: "build and sum a list",
    size: 500_000,
    smallSize: 10_000,
    answer: (n) => sumTo(n, (i) => i % 10),
    rung: (n) =>
      `let xs = nil in let s = 0 in for i = 1 to ${n} do xs := [i % 10, xs];
       while xs != nil do (s := s + π1 xs; xs := π2 xs); s`,
    javascript: (n) =>
      inFunction(`let xs = null; let s = 0; for (let i = 1; i <= ${n}; i = i + 1) { xs = [i % 10, xs]; }
        while (xs !== null) { s = s + xs[0]; xs = xs[1]; } return s;`),
    lua: (n) =>
      `local xs, s = nil, 0 for i = 1, ${n} do xs = {i % 10, xs} end
       while xs ~= nil do s = s + xs[1] xs = xs[2] end return s`,
  },
  {
    name: "closures",
    size: 300_000,
    smallSize: 5_000,
    answer: (n) => sumTo(n, (i) => (i % 5) + 1),
    rung: (n) =>
      `let adder a = λx. x + a in let compose f g = λx. f (g x) in let s = 0 in
       for i = 1 to ${n} do (let h = compose (adder (i % 5)) (adder 1) in s := h s); s`,
    javascript: (n) =>
      inFunction(`const adder = a => x => x + a; const compose = (f, g) => x => f(g(x)); let s = 0;
        for (let i = 1; i <= ${n}; i = i + 1) { const h = compose(adder(i % 5), adder(1)); s = h(s); } return s;`),
    lua: (n) =>
      `local function adder(a) return function(x) return x + a end end
       local function compose(f, g) return function(x) return f(g(x)) end end
       local s = 0 for i = 1, ${n} do local h = compose(adder(i % 5), adder(1)) s = h(s) end return s`,
  },
  {
    name: "generator",
    size: 300_000,
    answer: (n) => sumTo(n, (i) => i % 10),
    rung: (n) =>
      `let yield v = shift(λk. [v, k]) in let s = 0 in
       let g = reset(for i = 1 to ${n} do yield (i % 10); nil) in
       while g != nil do (s := s + π1 g; g := π2 g nil); s`,
    javascript: (n) =>
      inFunction(`function* numbers() { for (let i = 1; i <= ${n}; i = i + 1) yield i % 10; }
        let s = 0; for (const v of numbers()) s = s + v; return s;`),
    lua: (n) =>
      `local s = 0
       for v in coroutine.wrap(function() for i = 1, ${n} do coroutine.yield(i % 10) end end) do s = s + v end
       return s`,
  },
];
