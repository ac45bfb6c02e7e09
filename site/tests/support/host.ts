// A web host with habits of its own, for the tests of hosting.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { dist, type Server } from "./server.ts";

/** The types that every host knows. Like IIS, this one serves no other. */
const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

export interface Habits {
  headers?: Record<string, string>;
  /** Gives what is served for a path in place of dist/'s file, or nothing for a 404. */
  change?(path: string, file: Buffer | undefined): Buffer | string | undefined;
}

export async function host({ headers, change = (_, file) => file }: Habits): Promise<Server> {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://host").pathname.replace(/\/$/, "/index.html");
    const type = types[extname(path)];
    const body = type && change(path, await readFile(join(dist, path)).catch(() => undefined));
    if (body) response.writeHead(200, { ...headers, "Content-Type": type }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
