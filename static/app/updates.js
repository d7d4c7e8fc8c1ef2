// An update is downloaded, waits for a new tab, and is then tried: the service worker serves its shell once.
// That shell checks itself on the games in memory. It stores them, and becomes the usual release, only if all is well.
import { storage } from "../js/dom.js";
import { RELEASE, storageKey } from "./addresses.js";
import * as python from "./python.js";
import * as releases from "./releases.js";

const [device, tab] = [storage("localStorage"), storage("sessionStorage")];
const [ATTEMPT, OPENED, FORCED] = ["update attempt", "opened", "update forced"].map(storageKey);
const [CHECK_MS, PATIENCE_MS] = [50, 60000];
// This is another release that is stored, if there is one.
let waiting;

// An attempt is noted until it succeeds, so an update that hangs or crashes is not tried again at every start.
function startWaiting() {
  device.set(ATTEMPT, { release: waiting });
  return releases.startOnce(waiting);
}

function noteFailure(release, error) {
  device.set(ATTEMPT, { release, wasFull: error.name === "QuotaExceededError" });
}

// Returns false if the update cannot even begin, as on a full device. This release then goes on.
export async function tryWaiting() {
  try {
    await startWaiting();
    return true;
  } catch (error) {
    noteFailure(waiting, error);
    return false;
  }
}

// Returns the name of the notice that the home page should show, if any.
export function notice() {
  const { release, wasFull } = device.get(ATTEMPT) ?? {};
  if (!waiting || release !== waiting) return waiting && "update-ready";
  return wasFull ? "update-needs-room" : "update-failed";
}

// A reload is no time for an update, and a tab that has just been opened is.
export async function isDue() {
  const isNewTab = !tab.get(OPENED);
  tab.set(OPENED, true);
  waiting = await releases.otherRelease();
  return isNewTab && notice() === "update-ready";
}

// There is often no network, and the app then looks again later.
export async function download() {
  const latest = await releases.downloadLatest().catch(() => null);
  if (!latest) return;
  await releases.discardAllBut(latest);
  waiting = latest === RELEASE ? undefined : latest;
}

// For games that a later release has stored, which happens if its update is cut off at the very end.
// Returns false if there is no other release, or if this tab has already tried it.
export async function force() {
  await download();
  if (!waiting || tab.get(FORCED)) return false;
  tab.set(FORCED, true);
  await startWaiting();
  return true;
}

// Resolves once a game's screen, with all its scripts, has come to life under the cover.
async function checkScreen(address) {
  const frame = Object.assign(document.createElement("iframe"), { src: address, title: "Staffwork" });
  // A page whose scripts have loaded has its count of waiting taps.
  let hasFailed = false;
  frame.onload = () => {
    hasFailed = !frame.contentDocument?.body?.dataset.pending;
  };
  document.getElementById("trial").append(frame);
  for (let waited = 0; frame.contentDocument?.body?.dataset.live !== "yes"; waited += CHECK_MS) {
    if (hasFailed || waited > PATIENCE_MS) throw new Error("The game's screen did not start.");
    await new Promise((resolve) => setTimeout(resolve, CHECK_MS));
  }
  frame.remove();
}

// Returns whether this release has taken the games over. If not, a reload brings the usual one back.
export async function startOnTrial() {
  tab.set(OPENED, true);
  try {
    const { isOutdated, screenToCheck } = await python.start({ isOnTrial: true });
    if (isOutdated) return false;
    if (screenToCheck) await checkScreen(screenToCheck);
    await python.endTrial();
  } catch (error) {
    noteFailure(RELEASE, error);
    return false;
  }
  await releases.makeUsual(RELEASE);
  device.drop(ATTEMPT);
  tab.drop(FORCED);
  await releases.discardAllBut(RELEASE);
  return true;
}
