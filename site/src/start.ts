// Start-up: shows the editor, loads the WebAssembly module, and hands the page to Go.
import "go-runtime";
import { build, element, openFile } from "./build.ts";
import { applySettings, earlyDraft, firstText, keepEarlyTyping, lastDraft, say } from "./early.ts";
import { Editor, type EditorOptions } from "./editor.ts";

/** What Go gives window.rung. Requests and responses are JSON. */
interface Engine {
  call(request: string, done: (response: string) => void): void;
  stop(): void;
}

async function compile(onProgress: (bytes: number) => void): Promise<WebAssembly.Module> {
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
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

function showProgress(): (bytes: number) => void {
  const bar = Object.assign(document.createElement("progress"), { max: build.engineBytes, value: 0 });
  const label = document.createElement("label");
  label.append(say("start.loading"), bar);
  element("loading").replaceChildren(label);
  return (bytes) => {
    bar.value = bytes;
  };
}

function showFailure(cause: unknown): void {
  const retry = Object.assign(document.createElement("button"), { textContent: say("start.retry") });
  retry.addEventListener("click", () => location.reload());
  document.getElementById("loading")?.replaceChildren(retry);
  element("error").dataset.kind = "load";
  element("error").textContent = say("start.failed", cause instanceof Error ? cause.message : String(cause));
}

/**
 * Returns a source of workers. The first is made before there is a module, since
 * a worker cannot start while the page is busy, and then starts Go while the page does.
 */
function workersFor(compiling: Promise<WebAssembly.Module>): () => Worker {
  const script = URL.createObjectURL(new Blob([build.worker], { type: "text/javascript" }));
  const unused = [new Worker(script)];
  let module: WebAssembly.Module | undefined;
  compiling.then(
    (compiled) => {
      module = compiled;
      unused[0]?.postMessage(module);
    },
    () => unused.pop()?.terminate(),
  );
  const spawn = () => {
    const worker = new Worker(script);
    worker.postMessage(module);
    return worker;
  };
  return () => unused.pop() ?? spawn();
}

async function start(): Promise<Engine> {
  applySettings();
  const editor = new Editor(element("editor"), { text: firstText(), label: say("start.editor") });
  let typedEarly = false;
  editor.onChange = () => {
    typedEarly = true;
    keepEarlyTyping(editor.text());
  };
  if (typeof WebAssembly === "undefined" || !WebAssembly.compileStreaming || typeof Worker === "undefined") {
    throw new Error(say("start.unsupported"));
  }
  const compiling = compile(showProgress());
  const spawnWorker = workersFor(compiling);
  const module = await compiling;
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  return new Promise((started, failed) => {
    // Go reads this in wasm/page/internal/host.
    const rungHost = {
      editor,
      lastDraft,
      earlyDraft: typedEarly ? earlyDraft : "",
      singleFile: build.inline !== undefined,
      newEditor: (parent: HTMLElement, options: EditorOptions) => new Editor(parent, options),
      readFile: async (path: string) => new Response(await openFile(path)).text(),
      spawnWorker,
      started,
    };
    Object.assign(globalThis, { rungHost });
    go.exit = (code) => {
      failed(new Error(`exit status ${code}`));
      showFailure(`exit status ${code}`);
    };
    go.run(instance).catch(failed);
  });
}

const engine = start();
const ready = engine.then(() => undefined);
ready.catch(showFailure);

async function call(command: string, options?: object): Promise<unknown> {
  const started = await engine;
  const request = JSON.stringify({ ui: document.documentElement.lang, ...options, command });
  return JSON.parse(await new Promise((done) => started.call(request, done)));
}

window.rung = { ready, call, stop: async () => (await engine).stop() };

declare global {
  interface Window {
    rung: { ready: Promise<void>; call: typeof call; stop(): Promise<void> };
  }
}
