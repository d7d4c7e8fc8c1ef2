// The frame that shows Django's pages, and what a browser would do for them: the address, cookies and downloads.
import { storage } from "../js/dom.js";
import { HOME, SCOPE, storageKey } from "./addresses.js";

const HANDED_BACK = "staffwork_handed_back=1";
const REMEMBER_MS = 1000;
// After this long, a game may have a reminder to show. See BREAK in config/app/sittings.py.
const BREAK_MS = 3 * 3600 * 1000;
const device = storage("localStorage");
const KEY = storageKey("screen");
const frame = document.createElement("iframe");
let isOpening = false;
let hiddenAt;

const ownCookies = () => document.cookie.split("; ").filter((cookie) => cookie.startsWith("staffwork_"));

// A page changes its address and its title with no event.
function remember() {
  const { URL: address, title } = frame.contentDocument ?? {};
  if (!address?.startsWith(HOME)) return;
  document.title = frame.title = title;
  device.set(KEY, { address, cookies: ownCookies() });
}

// Safari drops a script's cookie after a week, and the language and the theme with it.
function restoreCookies(cookies = []) {
  for (const cookie of cookies) {
    const isLost = !ownCookies().some((each) => each.split("=")[0] === cookie.split("=")[0]);
    if (isLost) setCookie(`${cookie}; path=/; max-age=34560000; samesite=lax`);
  }
}

function setCookie(cookie) {
  // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no Cookie Store.
  document.cookie = cookie;
}

export function saveFile(bytes, name, type = "application/octet-stream") {
  const blob = new Blob([bytes], { type });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function nameIn(disposition) {
  const [, encoded, quoted] = disposition.match(/filename(?:\*=utf-8''(.*)|="(.*)")/i);
  return encoded ? decodeURIComponent(encoded) : quoted;
}

// A page that would open in a new tab, and so take the games over, opens over the game instead.
function openAbove(address) {
  const dialog = document.getElementById("above");
  const above = Object.assign(document.createElement("iframe"), { src: address, title: "Staffwork" });
  above.addEventListener("load", () => above.contentWindow.addEventListener("click", followLink));
  dialog.addEventListener("close", () => above.remove(), { once: true });
  dialog.append(above);
  dialog.showModal();
}

function followLink(event) {
  const link = event.target.closest?.("a[download], a[target]");
  if (!link?.href.startsWith(HOME) || event.defaultPrevented) return;
  event.preventDefault();
  // Chromium would ask the network for a download, so that link becomes an ordinary one.
  if (link.hasAttribute("download") || event.view !== frame.contentWindow) event.view.location.assign(link.href);
  else openAbove(link.href);
}

// Adds what a browser sends to a server, and hides from a service worker.
export function completed(request) {
  // With this cookie a look shows no more pages, even if a full device could not note its end.
  const isLookOver = isOpening || frame.contentDocument?.cookie.includes(HANDED_BACK);
  const cookie = [...ownCookies(), ...(isLookOver ? [HANDED_BACK] : [])].join("; ");
  return { ...request, headers: { ...request.headers, cookie, "accept-language": navigator.languages.join(",") } };
}

// Does a browser's part with a reply, and returns what the frame should get.
export function delivered(request, reply) {
  for (const cookie of reply.cookies) setCookie(cookie);
  if (!request.isPage) return reply;
  const { "Content-Disposition": disposition, "Content-Type": type } = reply.headers;
  const isFile = disposition?.startsWith("attachment");
  // The last screen may be gone, or may have been the answer to a form.
  if (isOpening && (isFile || reply.status >= 400) && request.url !== HOME) {
    return { status: 302, headers: { Location: HOME } };
  }
  if (reply.status === 200) isOpening = false;
  if (!isFile) return reply;
  saveFile(reply.body, nameIn(disposition), type);
  // A file that takes a form is noted in the log, which the page should then show.
  return request.method === "POST"
    ? { status: 303, headers: { Location: frame.contentDocument.URL } }
    : { status: 204 };
}

export const isAtHome = () => frame.contentDocument?.URL.split(/[?#]/)[0] === HOME;

// Opens the page that a link names after its #, or else the last one. `onPage` is called as each page loads.
export function open(onPage) {
  const last = device.get(KEY) ?? {};
  restoreCookies(last.cookies);
  isOpening = true;
  frame.src = location.hash.startsWith("#play/") ? SCOPE + location.hash.slice(1) : (last.address ?? HOME);
  history.replaceState(null, "", SCOPE);
  frame.addEventListener("load", () => {
    // What was opened during a look may hold its secrets.
    document.getElementById("above").close();
    frame.contentWindow.addEventListener("click", followLink);
    frame.contentWindow.focus();
    remember();
    onPage();
  });
  document.body.append(frame);
  setInterval(remember, REMEMBER_MS);
  addEventListener("pagehide", remember);
  // A tablet that wakes up for the next sitting draws its page again, with any reminder that is due.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > BREAK_MS) frame.contentWindow?.location.reload();
  });
}

export function close() {
  remember();
  document.getElementById("above").close();
  frame.remove();
}
