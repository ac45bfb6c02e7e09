// Keeps one whole release for use offline. A release is installed entirely or not at all.
declare const self: ServiceWorkerGlobalScope;
/** Written in front of this script by internal/sitetool. */
declare const release: { version: string; files: string[] };

// Caches belong to the origin, which may host Rung at several paths.
const prefix = `rung ${self.registration.scope} `;
const current = prefix + release.version;

async function install(): Promise<void> {
  // Only the files of the release's own directory can be trusted from the browser's cache.
  const responses = await Promise.all(
    release.files.map(async (file) => {
      const response = await fetch(file, { cache: file.startsWith(release.version) ? "default" : "reload" });
      if (!response.ok) throw new Error(`${file}: ${response.status}`);
      // A copy forgets any redirect, which a navigation would refuse.
      return { file, response: new Response(await response.blob(), { headers: response.headers }) };
    }),
  );
  for (const { file, response } of responses) {
    if (file.endsWith(".html") && !file.includes("/") && !(await response.clone().text()).includes(release.version)) {
      throw new Error(`${file} is of another release`);
    }
  }
  const cache = await caches.open(current);
  await Promise.all(responses.map(({ file, response }) => cache.put(file, response)));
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
