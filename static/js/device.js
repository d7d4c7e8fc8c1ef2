// What this device does for itself: it stays awake, remembers what it dismissed, and hides a lent seat's secrets.
import { on } from "./page.js";
import { events } from "./screen.js";

async function stayAwake() {
  if (document.hidden) return;
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  document.getElementById("awake").hidden = !lock;
  document.getElementById("sleepy").hidden = Boolean(lock);
}
document.addEventListener("visibilitychange", stayAwake);
// Safari grants the lock only after a touch.
addEventListener("click", stayAwake, { once: true });
stayAwake();

const seen = (banner) => `staffwork_seen=${banner.id}`;
on("click", "[data-dismiss]", (button) => {
  const banner = button.closest(".banner");
  if (button.dataset.dismiss) document.cookie = `${seen(banner)}; path=${document.body.dataset.base}; max-age=2592000; samesite=lax`;
  banner.remove();
});
function dropSeen() {
  for (const banner of document.querySelectorAll(".banner[id^=announced]")) if (document.cookie.includes(seen(banner))) banner.remove();
}
events.addEventListener("shown", dropSeen);
dropSeen();

const IDLE_MS = 90000;
const handBack = document.getElementById("hand-back");
if (handBack) {
  let idle;
  const leave = () => (document.body.dataset.pending === "0" ? handBack.requestSubmit() : wait());
  const wait = () => {
    clearTimeout(idle);
    idle = setTimeout(leave, IDLE_MS);
  };
  // Even if the network is down, the secrets leave the screen.
  handBack.addEventListener("submit", () => {
    for (const part of document.querySelectorAll(".desk, #p-last")) part.hidden = true;
  });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, wait);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  wait();
}
