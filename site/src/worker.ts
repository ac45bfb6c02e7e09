// Starts the engine in a Web Worker. Once the compiled module has come as a message, Go answers the rest.
import "go-runtime";

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module | "ping">) => {
  if (module === "ping") return postMessage("pong");
  const go = new Go();
  go.exit = (code) => reportError(new Error(`exit status ${code}`));
  // Nothing here waits, so Go has taken over onmessage before the next message comes.
  go.run(new WebAssembly.Instance(module, go.importObject)).catch(reportError);
};
self.onmessageerror = () => reportError(new Error("the engine could not be handed to its worker"));
