// Keeps one whole release for use offline. A release is installed entirely or not at all.
declare const self: ServiceWorkerGlobalScope;
/** Written in front of this script by internal/sitetool. Each file has its SHA-256, in base64. */
declare const release: { version: string; files: Record<string, string> };

// Caches belong to the origin, which may host Rung at several paths.
const prefix = `rung ${self.registration.scope} `;
const current = prefix + release.version;

async function isWhole(file: string, body: Blob): Promise<boolean> {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  if (btoa(String.fromCharCode(...hash)) === release.files[file]) return true;
  // Some hosts add a script to every page. Such a page must be of this release, and there to its end.
  const page = file.endsWith(".html") ? await body.text() : "";
  return page.includes(release.version) && page.includes("</html>", page.lastIndexOf(release.version));
}

async function download(file: string, cache: RequestCache): Promise<Response> {
  const response = await fetch(file, { cache });
  const body = await response.blob();
  if (!response.ok || !(await isWhole(file, body)))
    throw new Error(`${file} is missing, damaged or of another release`);
  // A copy forgets any redirect, which a navigation would refuse.
  return new Response(body, { headers: response.headers });
}

async function install(): Promise<void> {
  const downloads = await Promise.all(
    Object.keys(release.files).map(async (file) => {
      // The browser's cache may hold an older file, or a half-uploaded one.
      const response = await download(file, "default").catch(() => download(file, "reload"));
      return { file, response };
    }),
  );
  const cache = await caches.open(current);
  await Promise.all(downloads.map(({ file, response }) => cache.put(file, response)));
  await self.skipWaiting();
}

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

/** Keeps the release before this one too: a tab that is still open may need its lessons. */
async function activate(): Promise<void> {
  const older = (await ownCaches()).filter((name) => name !== current);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  for (const cacheName of [current, ...(await ownCaches())]) {
    const cached = await caches.match(url, { cacheName, ignoreSearch: true, ignoreVary: true });
    if (cached) return cached;
  }
  return fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

export {};
