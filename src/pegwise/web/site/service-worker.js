// Serves one whole version of the site from the device. The build puts BUILD in front of this.

// Another site, or another copy of this one, may share the origin and so its caches.
const PREFIX = `pegwise ${registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function install() {
  const page = await fetch("./", { cache: "reload" });
  const text = await page.text();
  // A host that is part-way through an upload may still have the old page.
  if (!text.includes(BUILD.version)) throw new Error("The page is of another version.");
  const cache = await caches.open(CACHE);
  // A file's path changes with its contents, so what an older version holds need not come again.
  await Promise.all(
    BUILD.files.map(async (path) => {
      const held = await caches.match(path);
      return held ? cache.put(path, held) : cache.add(path);
    }),
  );
  await cache.put("./", new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const path = request.url.slice(registration.scope.length).split(/[?#]/)[0];
  const isPage = path === "" || path === "index.html";
  return (
    (await caches.match(isPage ? "./" : request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request)
  );
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
addEventListener("message", () => skipWaiting());
