// Start-up: shows the editor, loads the WebAssembly module, and hands the page to Go.
import "go-runtime";
import { build, element } from "./build.ts";
import { applySettings, earlyDraft, firstText, keepEarlyTyping, lastDraft, say } from "./early.ts";
import { Editor, type EditorOptions } from "./editor.ts";
import { checkSupport, compile, workersFor } from "./engine.ts";
import { fetchAndKeep, forgetRelease, LoadError, readLessonFile } from "./files.ts";

/** What Go gives window.rung. Requests and responses are JSON. */
interface Engine {
  call(request: string, done: (response: string) => void): void;
  stop(): void;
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
  retry.addEventListener("click", async () => {
    retry.disabled = true;
    await forgetRelease().catch(console.error);
    location.reload();
  });
  document.getElementById("loading")?.replaceChildren(retry);
  element("error").dataset.kind = "load";
  element("error").textContent = say("start.failed", cause instanceof LoadError ? cause.message : say("start.crashed"));
  console.error(cause);
}

async function start(): Promise<Engine> {
  applySettings();
  const editor = new Editor(element("editor"), { text: firstText(), label: say("start.editor") });
  let typedEarly = false;
  editor.onChange = () => {
    typedEarly = true;
    keepEarlyTyping(editor.text());
  };
  checkSupport();
  const compiling = compile(showProgress());
  const spawnWorker = await workersFor(compiling);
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
      readFile: readLessonFile,
      fetchAndKeep,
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
