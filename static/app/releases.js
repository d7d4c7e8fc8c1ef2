// Downloads a release into a cache of its own, and chooses the one that the service worker starts.
import { ROOT, rootOf, SCOPE } from "./addresses.js";

const pageOf = (release) => caches.match(`${rootOf(release)}index.html`);
// A release's page is stored last, so it stands for the whole.
export const isStored = async (release) => Boolean(await pageOf(release));

async function unpack({ id, archive, size, files }, onProgress) {
  const reply = await fetch(SCOPE + archive, { cache: "no-store" });
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      received += chunk.length;
      onProgress(received / size);
      onward.enqueue(chunk);
    },
  });
  // gzip has a checksum, so this fails for a download that is cut short or is some error page.
  const unzipped = reply.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(unzipped).arrayBuffer();
  const cache = await caches.open(rootOf(id));
  const put = ([name, start, end, type]) =>
    cache.put(rootOf(id) + name, new Response(bytes.slice(start, end), { headers: { "Content-Type": type } }));
  await Promise.all(files.slice(0, -1).map(put));
  await put(files.at(-1));
}

async function download(onProgress) {
  const latest = await (await fetch(`${SCOPE}release.json`, { cache: "no-store" })).json();
  if (await isStored(latest.id)) return latest.id;
  try {
    await unpack(latest, onProgress);
  } catch (error) {
    await caches.delete(rootOf(latest.id));
    throw error;
  }
  return latest.id;
}

// Returns the host's release, once it is stored. One download runs at a time, whichever tab asks.
export const downloadLatest = (onProgress = () => {}) =>
  navigator.locks.request(`download ${SCOPE}`, () => download(onProgress));

// Returns the release that usually starts, or undefined before the first one is chosen.
export async function usualRelease() {
  const page = await caches.match(SCOPE, { cacheName: SCOPE });
  return page?.headers.get("Staffwork-Release");
}

async function putPage(release, address) {
  const headers = { "Content-Type": "text/html; charset=utf-8", "Staffwork-Release": release };
  const page = new Response(await (await pageOf(release)).text(), { headers });
  await (await caches.open(SCOPE)).put(address, page);
}

export const makeUsual = (release) => putPage(release, SCOPE);

export async function startOnce(release) {
  await putPage(release, `${SCOPE}trial`);
  location.reload();
}

// Lists the other releases that have a cache, the oldest first.
async function otherReleases() {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${SCOPE}releases/`) && name !== ROOT);
  return names.map((name) => name.split("/").at(-2));
}

export async function otherRelease() {
  const newest = (await otherReleases()).at(-1);
  return newest && (await isStored(newest)) ? newest : undefined;
}

// The running release is always kept.
export async function discardAllBut(release) {
  for (const other of await otherReleases()) if (other !== release) await caches.delete(rootOf(other));
}
