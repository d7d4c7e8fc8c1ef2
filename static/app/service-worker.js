// Serves the app with no network: its files from the caches, and its pages from the shell, which has Python.
// It belongs to no release, so whatever it asks of the shell and of the caches must hold for earlier ones too.
const { scope } = registration;

addEventListener("install", () => skipWaiting());

// An update's page is served once. Unless it then takes the usual one's place, the next start is the earlier release's.
async function shellPage(request) {
  const pages = await caches.open(scope);
  const trial = await pages.match(`${scope}trial`);
  if (trial) await pages.delete(`${scope}trial`);
  return trial ?? (await pages.match(scope)) ?? fetch(request);
}

// Of the open tabs, only the holder of the lock may act on a request. One that was frozen could otherwise repeat it.
// Chromium's locks and clients have different ids, so each tab is sent the request, and knows whether it is meant.
async function relay(request) {
  const [body, { held }, windows] = await Promise.all([
    request.arrayBuffer(),
    navigator.locks.query(),
    clients.matchAll(),
  ]);
  const holder = held.find(({ name }) => name === scope)?.clientId;
  const shells = windows.filter(({ url }) => url.startsWith(scope) && !url.startsWith(`${scope}play/`));
  if (!holder || !shells.length) return new Response(null, { status: 503 });
  const { url, method, referrer, mode } = request;
  const headers = { ...Object.fromEntries(request.headers), ...(referrer && { referer: referrer }) };
  const { data: reply } = await new Promise((resolve) => {
    for (const shell of shells) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      shell.postMessage({ holder, url, method, headers, body, isPage: mode === "navigate" }, [port2]);
    }
  });
  return new Response(reply.body?.length ? reply.body : null, reply);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(scope)) return;
  const address = request.url.slice(scope.length);
  if (/^(index\.html)?([?#]|$)/.test(address)) {
    event.respondWith(shellPage(request));
  } else if (address.startsWith("releases/")) {
    event.respondWith(caches.match(request.url).then((found) => found ?? fetch(request)));
  } else if (address.startsWith("play/")) {
    // A page cannot stand alone, so a link that is opened in a tab of its own goes through the shell.
    event.respondWith(request.destination === "document" ? Response.redirect(`${scope}#${address}`) : relay(request));
  }
});
