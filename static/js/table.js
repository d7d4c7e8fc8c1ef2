// A seat's screen. It is drawn with its open tab, and fetches the rest once that is painted.
import "./tabs.js";
import "./taps.js";
import "./previews.js";
import "./chat.js";
import { tidy } from "./entries.js";
import { followHabits } from "./habits.js";
import { fetchPanels } from "./later.js";
import { events } from "./screen.js";

// A page that opens in the background is never painted, so it waits no longer than this.
const PAINT_MS = 400;

for (const type of ["shown", "tab"]) events.addEventListener(type, tidy);
events.addEventListener("panel", followHabits);
// With `:has()` on the body in its place, every change to the page would restyle all of it.
events.addEventListener("shown", () => {
  document.body.classList.toggle("alone-at-table", Boolean(document.querySelector("[data-alone]")));
});

// loading.js then reloads the page once the server answers.
function reportLostScript() {
  document.getElementById("offline").hidden = false;
  dispatchEvent(new Event("script-lost"));
}

const painted = new Promise((resolve) => {
  events.addEventListener("tab", () => requestAnimationFrame(() => setTimeout(resolve)), { once: true });
  setTimeout(resolve, PAINT_MS);
});
painted.then(() => {
  const panels = fetchPanels();
  import("./after-paint.js").then(({ goLive }) => goLive(panels), reportLostScript);
});
