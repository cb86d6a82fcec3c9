// The service worker that keeps the hosted site working offline. scripts/package.mjs fills in RELEASE.
const RELEASE = { version: "", files: {} };
const family = `costcast ${self.registration.scope} `;
const own = family + RELEASE.version;

// A release is kept whole or not at all: each file must match its hash, so a half-updated host fails the install.
async function fill() {
  const requests = Object.entries(RELEASE.files).map(([name, integrity]) => new Request(name, { integrity, cache: "reload" }));
  const responses = await Promise.all(requests.map((request) => fetch(request)));
  const cache = await caches.open(own);
  await Promise.all(responses.map((response, index) => cache.put(requests[index].url, response)));
}

self.addEventListener("install", (event) => event.waitUntil(fill().then(() => self.skipWaiting())));

// The release before stays, as a page that is loading just now may still ask for its module.
self.addEventListener("activate", (event) => {
  event.waitUntil(caches.keys().then(async (names) => {
    const older = names.filter((name) => name.startsWith(family) && name !== own).slice(0, -1);
    await Promise.all(older.map((name) => caches.delete(name)));
    await self.clients.claim();
  }));
});

self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const kept = async () => (await caches.match(url, { cacheName: own })) ?? (url.endsWith(".wasm") ? caches.match(url) : undefined);
  // "Erase everything" empties the cache, and a later visit should work offline again.
  if (event.request.mode === "navigate") event.waitUntil(caches.has(own).then((isKept) => isKept || fill()));
  event.respondWith(kept().then((response) => response ?? fetch(event.request)));
});
