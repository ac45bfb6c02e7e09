import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const repository = join(import.meta.dirname, "../../..");
export const dist = join(repository, "dist");
export const sitetool = join(repository, ".tools/sitetool");

export interface Server {
  url: string;
  stop(): Promise<void>;
}

/** Serves a directory on a free port. */
export async function serve(directory: string): Promise<Server> {
  const child = spawn(sitetool, ["serve", directory, "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  return {
    url: line.slice(line.indexOf("http")),
    async stop() {
      child.kill();
      await exited;
    },
  };
}
