// The service worker, which keeps the site's files so that it works offline. A newer site takes over once every
// tab of the older one is closed, so a page never meets another version's engine.

// bundle.js fills these in.
declare const FILES: string[];
declare const VERSION: string;

// TypeScript cannot hold a service worker's types beside a page's.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const clients: { claim(): Promise<void> };
const on = (name: string, listener: (event: WorkerEvent) => void) =>
  addEventListener(name, listener as EventListener);

// Other sites, and other copies of this one, may share the host.
const folder = new URL(".", location.href).href;
const family = `battlecalc ${folder} `;
const name = family + VERSION;

async function keepFiles(): Promise<void> {
  const cache = await caches.open(name);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOlderFiles(): Promise<void> {
  const older = (await caches.keys()).filter((key) => key.startsWith(family) && key !== name);
  await Promise.all(older.map((key) => caches.delete(key)));
}

async function keptOrFetched(request: Request): Promise<Response> {
  const file = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  const kept = await caches.match(file, { cacheName: name, ignoreVary: true });
  // A browser refuses a redirected response as a page, but takes a copy of one.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

on("install", (event) => event.waitUntil(keepFiles()));
// The tab of the first visit has parts still to fetch, so it is served from here too.
on("activate", (event) => event.waitUntil(Promise.all([dropOlderFiles(), clients.claim()])));
on("fetch", (event) => {
  if (event.request.url.startsWith(folder)) event.respondWith(keptOrFetched(event.request));
});

export {};
