// Ends a look at a side's secrets: on request, after a while, or on a change of app. It must work with no network.
import { ask } from "./network.js";
import { events } from "./screen.js";
import { eraseLooks } from "./typed.js";

const IDLE_MS = 90000;
const form = document.getElementById("hand-back");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let idle, hiding, navigated = false, leaving = false;

async function leave() {
  if (leaving) return;
  leaving = true;
  // With this cookie the server shows no more pages of the look, even before it is told.
  document.cookie = `staffwork_handed_back=1; path=${form.dataset.look}; max-age=86400; samesite=lax`;
  document.body.classList.add("handed-back");
  form.querySelector("[role=status]").hidden = false;
  eraseLooks();
  const told = async () => (await ask(form.action, { method: "POST", redirect: "manual" }, 5000))?.status < 500;
  // The side's last taps go first.
  while (Number(document.body.dataset.pending ?? 0) || !(await told())) await pause(300);
  // The server sends this on to the lending seat. A reload would lose the tab on the way.
  location.replace(`${form.dataset.look}?back${location.hash}`);
}

function wait() {
  clearTimeout(idle);
  idle = setTimeout(leave, IDLE_MS);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  leave();
});
// The tablet changes hands when this side's phase gives way to another side's.
const waitsFor = () => document.querySelector("#p-status [data-title]")?.dataset.moves;
let waitedFor;
events.addEventListener("queued", () => (waitedFor = waitsFor()));
events.addEventListener("answered", ({ detail: { tap, refusal } }) => {
  const movesOn = !refusal && ["next-phase", "end-turn"].includes(tap.action);
  if (movesOn && waitedFor === "own" && waitsFor() === "other") leave();
});
for (const type of ["pointerdown", "keydown"]) addEventListener(type, wait);
// Going on to the replay or the printout does not end the look. WebKit keeps the page for Back, timers and all.
addEventListener("pagehide", () => {
  navigated = true;
  clearTimeout(hiding);
  clearTimeout(idle);
  document.body.classList.add("handed-back");
});
addEventListener("pageshow", ({ persisted }) => {
  navigated = false;
  if (document.cookie.includes("staffwork_handed_back=")) return leave();
  if (!persisted) return;
  // The look may have ended meanwhile, so its secrets stay hidden until the server shows them again.
  wait();
  location.reload();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden || navigated) return;
  document.body.classList.add("handed-back");
  // If this is a navigation, "pagehide" may be yet to come.
  hiding = setTimeout(leave);
});
wait();
