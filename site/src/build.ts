/** What internal/sitetool writes into the page. */
interface Build {
  /** Where this release's files are, with a final slash. */
  directory: string;
  engineBytes: number;
  /** The script of a Web Worker. */
  worker: string;
  messages: Record<string, Record<string, string>>;
  /** In rung.html, the release's files themselves: gzipped, in base64. */
  inline?: Record<string, string>;
}

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export const build: Build = JSON.parse(element("build").textContent ?? "");

/** Opens one of the release's files, from the network or from the page itself. */
export async function openFile(path: string): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  if (build.inline) {
    const packed = build.inline[path];
    if (packed === undefined) throw new Error(`${path}: not found`);
    return new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  }
  const response = await fetch(build.directory + path);
  if (!response.ok || !response.body) throw new Error(`${path}: HTTP ${response.status}`);
  return response.body;
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
