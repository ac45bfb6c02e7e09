// Bundles the benchmark for Node, and the peers for a Web Worker.
import { createRequire, isBuiltin } from "node:module";
import { join, resolve } from "node:path";

const site = resolve("../site");
const { build } = createRequire(join(site, "package.json"))("esbuild");
const out = resolve(process.argv[2] ?? ".");

// The peers ask for Node's modules on paths that the benchmark never takes, but for these few functions.
const nodeStandIn = `
  const assert = (truth, why) => { if (!truth) throw new Error(why); };
  const path = { resolve: (...parts) => parts.at(-1), dirname: () => "/" };
  module.exports = Object.assign(assert, { posix: path, ...path });`;

/** @type {import("../site/node_modules/esbuild").Plugin} */
const withoutNode = {
  name: "without-node",
  setup(bundler) {
    bundler.onResolve({ filter: /^[a-z:_/-]+$/ }, ({ path }) =>
      isBuiltin(path) || ["readline-sync", "tmp"].includes(path) ? { path, namespace: "node" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "node" }, () => ({ contents: nodeStandIn }));
  },
};

/** @type {import("../site/node_modules/esbuild").Plugin} */
const installedPlaywright = {
  name: "installed-playwright",
  setup(bundler) {
    const path = join(site, "node_modules/@playwright/test/index.mjs");
    bundler.onResolve({ filter: /^@playwright\/test$/ }, () => ({ path, external: true }));
  },
};

await build({
  entryPoints: ["src/peers.worker.ts"],
  outfile: join(out, "peers/peers.js"),
  bundle: true,
  format: "esm",
  define: { "process.env.FENGARICONF": "undefined", "process.env.NODE_ENV": '"production"', global: "globalThis" },
  plugins: [withoutNode],
  logLevel: "error",
});
await build({
  entryPoints: ["src/main.ts"],
  outfile: join(out, "main.mjs"),
  bundle: true,
  format: "esm",
  platform: "node",
  // Paths in the tests' helpers are relative to their own folder.
  define: { "import.meta.dirname": JSON.stringify(join(site, "tests/support")), "import.meta.url": '"file:///"' },
  plugins: [installedPlaywright],
  logLevel: "error",
});
