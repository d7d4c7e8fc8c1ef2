// What this device does for itself: it stays awake, and remembers what it dismissed.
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
