/** Go's wasm_exec.js, which build.sh takes from GOROOT. It defines the global Go. */
declare module "go-runtime";

declare class Go {
  importObject: WebAssembly.Imports;
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}
