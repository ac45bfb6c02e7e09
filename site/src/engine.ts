// Compiles the WebAssembly module, and makes the Web Workers that run it.
import { build } from "./build.ts";
import { say } from "./early.ts";
import { damaged, LoadError, openFile, unreachable } from "./files.ts";

const emptyModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

export function checkSupport(): void {
  if (typeof WebAssembly === "undefined" || !WebAssembly.compileStreaming || typeof Worker === "undefined") {
    throw new LoadError(say("start.unsupported"));
  }
  try {
    new WebAssembly.Module(emptyModule);
  } catch {
    throw new LoadError(say("start.policy", "script-src 'wasm-unsafe-eval'"));
  }
}

export async function compile(onProgress: (bytes: number) => void): Promise<WebAssembly.Module> {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      onProgress(bytes);
      stream.enqueue(chunk);
    },
  });
  // The type is set here, so that the host need not know it.
  const body = (await openFile("rung.wasm")).pipeThrough(counter);
  const response = new Response(body, { headers: { "Content-Type": "application/wasm" } });
  return WebAssembly.compileStreaming(response).catch((cause) => {
    if (cause instanceof WebAssembly.CompileError || build.inline) damaged("rung.wasm");
    return bytes < build.engineBytes ? unreachable() : Promise.reject(cause);
  });
}

/** A worker's script is a Blob, which only the host's policy can keep from loading. */
function firstWorker(script: string): Promise<Worker> {
  return new Promise<Worker>((loaded, refused) => {
    const worker = new Worker(script);
    worker.onmessage = () => loaded(worker);
    worker.onerror = refused;
    worker.postMessage("ping");
  }).catch(() => {
    throw new LoadError(say("start.policy", "worker-src blob:"));
  });
}

/**
 * Returns a source of workers. The first is made before there is a module, since
 * a worker cannot start while the page is busy, and then starts Go while the page does.
 */
export async function workersFor(compiling: Promise<WebAssembly.Module>): Promise<() => Worker> {
  const script = URL.createObjectURL(new Blob([build.worker], { type: "text/javascript" }));
  const [first, module] = await Promise.all([firstWorker(script), compiling]);
  const start = (worker: Worker) => {
    worker.postMessage(module);
    return worker;
  };
  const unused = [start(first)];
  // If it dies before Go listens to it, nobody would hear, and a request to it would never be answered.
  first.onerror = () => unused.pop()?.terminate();
  return () => unused.pop() ?? start(new Worker(script));
}
