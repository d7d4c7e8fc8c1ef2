// The page that owns the worker. It installs the app, starts it, and passes it the service worker's requests.
import { on, storage } from "../js/dom.js";
import { showCover, showNotice, showProgress } from "./messages.js";
import * as python from "./python.js";
import { RELEASE, SCOPE } from "./release.js";
import * as screen from "./screen.js";
import { read, readBackup } from "./storage.js";
import * as updates from "./updates.js";

const KEEP_ALIVE_MS = 10000;
const TRY_AGAIN = { status: 503 };
const [device, tab] = [storage("localStorage"), storage("sessionStorage")];
const key = (name) => `${name} ${SCOPE}`;
let [isStopped, isPersisted, waitingRequests] = [false, false, 0];
// This is another release that is stored, if there is one.
let update;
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
  if (request.isPage) document.body.setAttribute("aria-busy", "true");
  try {
    port.postMessage(screen.delivered(request, await python.ask(completed)));
  } catch (error) {
    port.postMessage(TRY_AGAIN);
    stop("failed", error);
  }
  waitingRequests--;
  if (request.isPage) document.body.removeAttribute("aria-busy");
}

// The page is then loaded again, this time through the service worker.
async function install() {
  showCover("downloading");
  await navigator.serviceWorker.register(`${SCOPE}service-worker.js`);
  const latest = await updates.downloadLatest(showProgress);
  const usual = await updates.usualRelease();
  if (!usual || !(await updates.isStored(usual))) await updates.makeUsual(latest);
  await navigator.serviceWorker.ready;
  tab.set(key("installed"), true);
  location.reload();
}

// The newest tab takes the games over. storage.js keeps them safe from one that is slow to let go.
async function takeOver() {
  await new Promise((granted) => {
    const hold = () => new Promise(() => granted());
    navigator.locks.request(SCOPE, { steal: true }, hold).catch(() => stop("elsewhere"));
  });
  const { held } = await navigator.locks.query();
  if (!isStopped) holder = held.find(({ name }) => name === SCOPE).clientId;
}

// This mark stays unless the update starts, so one that hangs or crashes is not tried at every start.
function tryUpdate() {
  device.set(key("tried"), update);
  return updates.tryRelease(update);
}

const hasFailed = (release) => device.get(key("tried")) === release;

function dismissNotice() {
  device.set(key("told"), true);
  showNotice();
}

// Notices wait for the home page, so that none moves a game under a finger.
function offerNotice() {
  if (!screen.isAtHome()) dismissNotice();
  else if (update) showNotice(hasFailed(update) ? "update-failed" : "update-ready");
  else if (!device.get(key("told"))) showNotice("ready");
}

async function lookForUpdate() {
  // There is often no network, and the next start looks again.
  const latest = await updates.downloadLatest().catch(() => null);
  if (!latest || isStopped) return;
  await updates.discardAllBut(latest);
  update = latest === RELEASE ? undefined : latest;
  if (update) offerNotice();
}

async function start(usual) {
  await takeOver();
  const isUpdate = usual !== RELEASE;
  // A reload is part of a sitting, and a tab that has just been opened begins one.
  const isNewSitting = !tab.get(key("sitting"));
  tab.set(key("sitting"), true);
  const other = (await updates.otherReleases()).at(-1);
  if (!isUpdate && other && (await updates.isStored(other))) update = other;
  if (isStopped) return;
  if (update && isNewSitting && !hasFailed(update)) return tryUpdate();

  showCover(isUpdate ? "updating" : "starting");
  const started = python.start(isUpdate);
  const { isOutdated, isRefused } = await (isUpdate ? started.catch(() => ({ isRefused: true })) : started);
  // The service worker then serves the usual release again.
  if (isUpdate && (isRefused || isOutdated)) return location.reload();
  if (isOutdated) return catchUp();
  if (isUpdate) {
    await updates.makeUsual(RELEASE);
    await updates.discardAllBut(RELEASE);
    device.drop(key("tried"));
  }
  serve(isUpdate);
}

// An update was cut off after it had stored the games, so only it can open them now.
async function catchUp() {
  update = await updates.downloadLatest().catch(() => update);
  if (update && update !== RELEASE && !tab.get(key("caught up"))) {
    tab.set(key("caught up"), true);
    return tryUpdate();
  }
  stop("outdated");
}

function serve(isUpdate) {
  navigator.serviceWorker.onmessage = relay;
  // Firefox stops a service worker that has had no event for a minute, even while it waits for an import.
  setInterval(() => waitingRequests && navigator.serviceWorker.controller.postMessage(null), KEEP_ALIVE_MS);
  let isFirstPage = true;
  screen.open(() => {
    showCover();
    if (isFirstPage && isUpdate) showNotice("updated");
    else offerNotice();
    if (isFirstPage || screen.isAtHome()) lookForUpdate();
    isFirstPage = false;
  });
  addEventListener("online", lookForUpdate);
  navigator.storage?.persist().then((granted) => {
    isPersisted = granted;
  });
}

async function saveDatabase(bytes, name) {
  if (bytes) screen.saveFile(new Blob([bytes]), name);
}

on("click", "[data-reload]", () => location.reload());
on("click", "[data-update]", tryUpdate);
on("click", "[data-save-games]", async () => saveDatabase((await read()).bytes, "staffwork.sqlite3"));
on("click", "[data-save-backup]", async () => saveDatabase(await readBackup(), "staffwork-backup.sqlite3"));
on("click", "[data-got-it]", dismissNotice);
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

async function main() {
  if (!isSecureContext) return showCover("insecure");
  if (!navigator.serviceWorker || !navigator.locks || !window.DecompressionStream) return showCover("unsupported");
  const wasJustInstalled = tab.get(key("installed"));
  tab.drop(key("installed"));
  const usual = await updates.usualRelease();
  if (navigator.serviceWorker.controller && usual && (await updates.isStored(RELEASE))) return start(usual);
  if (wasJustInstalled) return showCover("unsupported");
  await install().catch((error) => stop("not-downloaded", error));
}

main().catch((error) => stop("failed", error));
