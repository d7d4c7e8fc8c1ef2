// Says in the tab's title, and on the Log tab, what waits for this player.
import { events } from "./screen.js";

const badge = document.getElementById("unread");
let unread = 0;

function update() {
  if (!document.hidden && document.querySelector(".rail-log").offsetParent) unread = 0;
  badge.hidden = !unread;
  badge.firstElementChild.textContent = unread;
  const { title } = document.querySelector("[data-title]").dataset;
  document.title = unread ? `✉ ${badge.dataset.titleMark} · ${title}` : title;
}

events.addEventListener("chat", () => unread++);
for (const type of ["shown", "tab"]) events.addEventListener(type, update);
document.addEventListener("visibilitychange", update);
update();
