// Serves the built worker on 127.0.0.1 under Miniflare, as wrangler.json describes it, and prints its address.
// Usage: node serve.mjs [PORT [SCRIPT]], where 0 is any free port. A test may give the text of a module to put in front.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Miniflare } from "miniflare";

const here = (path) => join(import.meta.dirname, path);
const { main, compatibility_date, assets } = JSON.parse(readFileSync(here("wrangler.json"), "utf8"));

const [port = 8787, script] = process.argv.slice(2);
const worker = new Miniflare({
  host: "127.0.0.1",
  port: Number(port),
  cf: false,
  compatibilityDate: compatibility_date,
  ...(script ? { script, scriptPath: join(here(main), "../front.mjs") } : { scriptPath: here(main) }),
  modules: true,
  modulesRoot: dirname(here(main)),
  modulesRules: [
    { type: "ESModule", include: ["**/*.js", "**/*.mjs"] },
    { type: "CompiledWasm", include: ["**/*.wasm"] },
  ],
  assets: {
    directory: here(assets.directory),
    binding: assets.binding,
    routerConfig: { has_user_worker: true },
    assetConfig: { html_handling: assets.html_handling },
  },
});
console.log(String(await worker.ready));
