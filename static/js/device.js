// Keeps the screen awake where the browser allows it, and hides a lent seat's secrets when it is left alone.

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
