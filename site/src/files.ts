// Reads the release's files and teachers' lessons. What fails is said in the user's language.
import { build } from "./build.ts";
import { say } from "./early.ts";

/** A failure whose message is one of the catalogue's, to follow "could not be loaded". */
export class LoadError extends Error {}

export function unreachable(): never {
  throw new LoadError(say("start.unreachable"));
}

export function damaged(path: string): never {
  throw new LoadError(say("start.damaged", path));
}

function checked(response: Response, path: string): Response {
  if (!response.ok) throw new LoadError(`${path}: HTTP ${response.status}`);
  return response;
}

/** Opens one of the release's files, from the network or from the page itself. */
export async function openFile(path: string, cache?: RequestCache): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  if (build.inline) {
    const packed = build.inline[path] ?? damaged(path);
    return new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  }
  return checked(await fetch(build.directory + path, { cache }).catch(unreachable), path).body ?? damaged(path);
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

const courseFile = "lessons.json";
let course: Record<string, string> | undefined;

async function readCourse(cache?: RequestCache): Promise<Record<string, string>> {
  return new Response(await openFile(courseFile, cache)).json().catch(() => damaged(courseFile));
}

/** Reads a file of site/lessons/. The second try passes by a half-uploaded copy in the browser's cache. */
export async function readLessonFile(path: string): Promise<string> {
  course ??= await readCourse().catch(() => readCourse("reload"));
  return course[path] ?? damaged(path);
}

/** Fetches a file of this origin, and keeps a copy that stands in for it while the server is away. */
export async function fetchAndKeep(address: string): Promise<ArrayBuffer> {
  // There are no caches without HTTPS, or where storage is forbidden.
  const kept = await (async () => caches.open("rung-lessons"))().catch(() => undefined);
  const response = await fetch(address, { mode: "same-origin", cache: "no-cache" }).catch(() => undefined);
  if (!response || response.status >= 500) {
    const copy = await kept?.match(address);
    if (copy) return copy.arrayBuffer();
  } else if (!response.ok) {
    await kept?.delete(address);
  }
  const name = new URL(address, location.href).pathname;
  const bytes = await checked(response ?? unreachable(), name)
    .arrayBuffer()
    .catch(unreachable);
  await kept?.put(address, new Response(bytes)).catch(() => {}); // storage may be full
  return bytes;
}

/** Drops the browser's copies of the release, which may be damaged, if the server is there to replace them. */
export async function forgetRelease(): Promise<void> {
  if (build.inline || !(await fetch("service-worker.js", { cache: "no-store" })).ok) return;
  const scope = new URL(".", location.href).href;
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration?.scope === scope) {
    await registration.unregister();
    const own = (await caches.keys()).filter((name) => name.startsWith(`rung ${scope} `)); // as service-worker.ts names them
    await Promise.all(own.map((name) => caches.delete(name)));
  }
  await new Response(await openFile("rung.wasm", "reload")).blob();
}
