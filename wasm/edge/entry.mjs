// The worker's entry: the API is Go's, and all else is the site in dist/.
import { answer } from "./instance.mjs";

export default {
  fetch(request, env, context) {
    const url = new URL(request.url);
    if (url.pathname.startsWith("/api/")) return answer(request, env, context);
    // Cloudflare's own handling of HTML is off, as it would redirect files that the page keeps for offline use.
    if (url.pathname === "/") url.pathname = "/index.html";
    return env.ASSETS.fetch(new Request(url, request));
  },
};
