// Keeps the screen awake, where the browser allows it.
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
