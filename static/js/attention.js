// Says in the tab's title, and on the Log tab, what waits for this player. The server keeps the count of unread chat.
import { all, on } from "./dom.js";
import { ask } from "./network.js";
import { events, shown } from "./screen.js";

const page = document.body.dataset;
const badge = document.getElementById("unread");
let unread = Number(badge.firstElementChild.textContent);
// Chat from before this page may lie far down the rail, so the rail's being in sight does not make it read.
let isOld = unread > 0;

function markRead() {
  [unread, isOld] = [0, false];
  const body = new URLSearchParams({ version: shown.version });
  ask(page.base + badge.dataset.readUrl, { method: "POST", body, keepalive: true });
}

function update() {
  const isInSight = isOld ? page.tab === "log" : document.querySelector(".rail-log").offsetParent;
  if (unread && isInSight && !document.hidden) markRead();
  badge.hidden = !unread;
  badge.firstElementChild.textContent = unread;
  const { title } = document.querySelector("[data-title]").dataset;
  document.title = unread ? `✉ ${badge.dataset.titleMark} · ${title}` : title;
}

// "Got it" counts as reading if the card is unfolded, and has all of the unread chat.
function onDismiss() {
  const isUnfolded = document.getElementById("unfold").getAttribute("aria-expanded") === "true";
  if (unread && isUnfolded && all("#missed [data-message]").length >= unread) markRead();
  update();
}
on("click", "#missed [data-dismiss]", onDismiss, true);

// "Since you left" says where the game stood at the return. Once that has changed, only the header says it.
const standing = () => document.getElementById("p-status").textContent;
let stood = standing();
events.addEventListener("panel", ({ detail }) => {
  if (detail.id !== "p-status" || standing() === stood) return;
  stood = standing();
  for (const part of all("#missed [data-at-return]")) part.remove();
});

events.addEventListener("chat", () => unread++);
for (const type of ["shown", "tab"]) events.addEventListener(type, update);
document.addEventListener("visibilitychange", update);
update();
