// The page that owns the worker. It installs the app, starts it, and passes it the service worker's requests.
import { on, storage } from "../js/dom.js";
import { RELEASE, SCOPE, storageKey } from "./addresses.js";
import { showCover, showNotice, showProgress } from "./messages.js";
import * as python from "./python.js";
import * as releases from "./releases.js";
import * as screen from "./screen.js";
import { hasBackup, read, readBackup } from "./storage.js";
import * as updates from "./updates.js";

const KEEP_ALIVE_MS = 10000;
const TRY_AGAIN = { status: 503 };
const [device, tab] = [storage("localStorage"), storage("sessionStorage")];
const [INSTALLED, TOLD_READY] = ["installed", "told ready"].map(storageKey);
let [isStopped, isPersisted, waitingRequests] = [false, false, 0];
// This is the id by which this tab holds the lock on the games.
let holder;

function stop(reason, error) {
  isStopped = true;
  python.stop();
  screen.close();
  showNotice();
  showCover(error?.name === "QuotaExceededError" ? "full" : reason, error);
}

async function relay({ data: request, ports: [port] }) {
  if (request.holder !== holder) return;
  if (isStopped) return port.postMessage(TRY_AGAIN);
  const completed = screen.completed(request);
  if (isPersisted) completed.headers["staffwork-persisted"] = "yes";
  waitingRequests++;
  if (request.isPage) document.body.classList.add("loading");
  try {
    port.postMessage(screen.delivered(request, await python.ask(completed)));
  } catch (error) {
    port.postMessage(TRY_AGAIN);
    stop("failed", error);
  }
  waitingRequests--;
  if (request.isPage) document.body.classList.remove("loading");
}

// The newest tab takes the games over. storage.js keeps them safe from one that is slow to let go.
async function takeOver() {
  await new Promise((granted) => {
    const hold = () => new Promise(() => granted());
    navigator.locks.request(SCOPE, { steal: true }, hold).catch(() => stop("elsewhere"));
  });
  const { held } = await navigator.locks.query();
  if (!isStopped) holder = held.find(({ name }) => name === SCOPE).clientId;
  navigator.serviceWorker.onmessage = relay;
  // Firefox stops a service worker that has had no event for a minute, even while it waits for an import.
  setInterval(() => waitingRequests && navigator.serviceWorker.controller.postMessage(null), KEEP_ALIVE_MS);
}

async function lookForUpdate() {
  await updates.download();
  // Notices wait for the home page, so that none moves a game under a finger.
  if (screen.isAtHome() && updates.notice()) showNotice(updates.notice());
}

function showGames(firstNotice) {
  let isFirstPage = true;
  screen.open(() => {
    showCover();
    showNotice(isFirstPage ? firstNotice : undefined);
    if (isFirstPage || screen.isAtHome()) lookForUpdate();
    isFirstPage = false;
    device.set(TOLD_READY, true);
  });
  addEventListener("online", () => isStopped || lookForUpdate());
  navigator.storage?.persist().then((granted) => {
    isPersisted = granted;
  });
}

async function startUsual() {
  const isUpdateDue = await updates.isDue();
  if (isStopped) return;
  if (isUpdateDue && (await updates.tryWaiting())) return;
  if (isStopped) return;
  showCover("starting");
  const { isOutdated } = await python.start();
  if (!isOutdated) showGames(device.get(TOLD_READY) ? undefined : "ready");
  else if (!(await updates.force())) stop("outdated");
}

async function startUpdate() {
  showCover("updating");
  const hasSucceeded = await updates.startOnTrial();
  if (!hasSucceeded) location.reload();
  else if (!isStopped) showGames("updated");
}

// The page is then loaded again, this time through the service worker.
async function install() {
  showCover("downloading");
  await navigator.serviceWorker.register(`${SCOPE}service-worker.js`);
  const latest = await releases.downloadLatest(showProgress);
  const usual = await releases.usualRelease();
  if (!usual || !(await releases.isStored(usual))) await releases.makeUsual(latest);
  await navigator.serviceWorker.ready;
  tab.set(INSTALLED, true);
  location.reload();
}

// This needs no Python, so it works even if nothing else does.
async function offerBackups() {
  stop("backups");
  document.querySelector("[data-save-backup]").hidden = !(await hasBackup());
}

async function main() {
  if (!isSecureContext) return showCover("insecure");
  if (!navigator.serviceWorker || !navigator.locks || !window.DecompressionStream) return showCover("unsupported");
  if (location.hash === "#backups") return offerBackups();
  const wasJustInstalled = tab.get(INSTALLED);
  tab.drop(INSTALLED);
  const usual = await releases.usualRelease();
  if (!(navigator.serviceWorker.controller && usual && (await releases.isStored(RELEASE)))) {
    return wasJustInstalled ? showCover("unsupported") : install().catch((error) => stop("not-downloaded", error));
  }
  await takeOver();
  if (!isStopped) await (usual === RELEASE ? startUsual() : startUpdate());
}

on("click", "[data-reload]", () => location.reload());
on("click", "[data-update]", async () => (await updates.tryWaiting()) || showNotice(updates.notice()));
on("click", "[data-got-it]", () => showNotice());
on("click", "[data-save-games]", async () => screen.saveFile((await read()).bytes, "staffwork.sqlite3"));
on("click", "[data-save-backup]", async () => screen.saveFile(await readBackup(), "staffwork-backup.sqlite3"));
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
main().catch((error) => stop("failed", error));
