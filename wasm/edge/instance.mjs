// Gives each request a new instance of Go, and all of them in turn one memory that cannot grow past a bound.
// Cloudflare allows 128 MB to an isolate, which serves many requests at once.
import "./worker.mjs"; // defines the globals Go and tryCatch
import module from "./app.wasm";
import { createRuntimeContext } from "./runtime.mjs";

const pagesPerMiB = 16;
const memoryLimits = { initial: 16 * pagesPerMiB, maximum: 96 * pagesPerMiB };
/** More than Go accepts, so that Go refuses what is cut here. */
const mostBodyBytes = 512 << 10;
const outOfMemory = "out of memory";

/** The memory, between two requests. A request that is cut off takes it along, and the next makes another. */
let spare;

export async function answer(request, env, context) {
  const body = await readBody(request);
  const ask = (headers) => {
    const { method, url } = request;
    return run({ method, url, headers: new Headers(headers), body: streamOf(body) }, { env, ctx: context });
  };
  // If an instance dies, the next is told why; see api/death.go.
  let { response, death } = await ask({});
  if (death === outOfMemory) ({ response, death } = await ask({ "Rung-Second-Try": "yes" }));
  return response ?? (await ask({ "Rung-Death": death })).response;
}

/** The upload is awaited before there is an instance, so a slow client holds no memory. */
async function readBody(request) {
  const chunks = [];
  let bytes = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    chunks.push(chunk.slice(0, mostBodyBytes - bytes));
    bytes += chunk.length;
    if (bytes >= mostBodyBytes) break;
  }
  return chunks;
}

/** Unlike the runtime's own streams, this one is read without letting another request in. */
function streamOf(chunks) {
  return new ReadableStream({
    start(stream) {
      for (const chunk of chunks) stream.enqueue(chunk);
      stream.close();
    },
  });
}

async function readWhole(response) {
  const chunks = [];
  for await (const chunk of response.body) chunks.push(chunk);
  return new Response(new Blob(chunks), response);
}

/** Returns Go's whole response or, if Go died, the first line of its last words. It waits for nothing outside. */
async function run(request, runtime) {
  const memory = spare ?? new WebAssembly.Memory(memoryLimits);
  spare = undefined;
  new Uint8Array(memory.buffer).fill(0);

  const go = new Go();
  const [ready, died] = [Promise.withResolvers(), Promise.withResolvers()];
  let printed = "";
  go.exit = (code) => code === 0 || died.resolve({ death: printed.match(/fatal error: ([ -~]*)/)?.[1] ?? "panic" });
  const gojs = {
    ...go.importObject.gojs,
    // A timer would wake this instance in the memory of a later one. Only the collector sets any.
    "runtime.scheduleTimeoutEvent": () => {},
    "runtime.wasmWrite": (stack) => {
      const frame = new DataView(memory.buffer, stack);
      const bytes = new Uint8Array(memory.buffer, frame.getUint32(16, true), frame.getInt32(24, true));
      printed += new TextDecoder().decode(bytes);
    },
  };
  const binding = {};
  const instance = new WebAssembly.Instance(module, { gojs, env: { memory }, workers: { ready: ready.resolve } });
  go.run(instance, createRuntimeContext({ ...runtime, binding }));
  await ready.promise;

  const answered = binding.handleRequest(request).then(readWhole);
  const outcome = await Promise.race([answered.then((response) => ({ response })), died.promise]);
  go.exited = true;
  spare = memory;
  if (outcome.death && outcome.death !== outOfMemory) console.error(printed);
  return outcome;
}
