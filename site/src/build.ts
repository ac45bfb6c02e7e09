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
