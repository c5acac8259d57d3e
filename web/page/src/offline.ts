// The service worker. The page itself comes from the network when there is one, so that it is never out of date, and
// every other file from the cache.

declare const self: ServiceWorkerGlobalScope;
/** The page's own address comes first. */
declare const FILES: string[];
/** The script of the page that these files belong to. */
declare const SCRIPT: string;
/** On a first visit the page fetches the full build by itself, with its progress shown. */
declare const FULL_BUILD: string;

const cache = (): Promise<Cache> => caches.open(self.registration.scope);
const urls = FILES.map((path) => new URL(path, self.location.href).href);
/** On a connection that is slower than this, in milliseconds, the page that was kept will do. */
const PATIENCE = 3000;

/** The browser's own cache may hold the page of an older release, whose files are gone. */
const afresh = (path: string): Request => new Request(path, { cache: "no-cache" });

/** The page is put in last, so that the one that is kept never lacks a file. */
async function install(): Promise<void> {
  const [kept, page] = await Promise.all([cache(), fetch(afresh("./"))]);
  if (!page.ok || !(await page.clone().text()).includes(SCRIPT)) throw new Error("the host has another page by now");
  const had = (await kept.keys()).map(({ url }) => url);
  const hadFullBuild = had.some((url) => url.endsWith(".wasm"));
  const isWanted = (path: string, i: number): boolean =>
    i > 0 && !(path.startsWith("assets/") && had.includes(urls[i])) && (path !== FULL_BUILD || hadFullBuild);
  await kept.addAll(FILES.filter(isWanted).map(afresh));
  await kept.put("./", page);
  await self.skipWaiting();
}

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => {
  const tidy = async (kept: Cache): Promise<unknown> =>
    Promise.all((await kept.keys()).filter(({ url }) => !urls.includes(url)).map((old) => kept.delete(old)));
  event.waitUntil(
    cache()
      .then(tidy)
      .then(() => self.clients.claim()),
  );
});

async function page(request: Request): Promise<Response> {
  const [kept, fresh] = [await (await cache()).match("./"), fetch(request, { cache: "no-cache" })];
  if (!kept) return fresh;
  return Promise.race([
    fresh.then((response) => (response.status >= 400 ? kept : response)).catch(() => kept),
    new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE, kept)),
  ]);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (url === urls[0]) event.respondWith(page(request));
  else if (urls.includes(url))
    event.respondWith(cache().then(async (kept) => (await kept.match(url)) ?? fetch(request)));
});

export {};
