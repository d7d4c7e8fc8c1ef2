// An open chart follows the game: what it takes from today changes with it, and what the player chose stays.
import { showLit } from "./calculator.js";
import { changed, on } from "./dom.js";
import { morph } from "./morph.js";
import { ask } from "./network.js";
import { events, shown } from "./screen.js";
import { whenStill } from "./steady.js";

const chart = document.getElementById("chart");
let { version } = shown;

// The link that had the focus goes with the index.
const takeFocus = () => chart.focus({ preventScroll: true });
takeFocus();
on("opened", "[data-index] a", () => {
  chart.replaceChildren();
  takeFocus();
});
chart.addEventListener("htmx:afterSwap", () => showLit(chart));

events.addEventListener("shown", async () => {
  if (version === shown.version) return;
  version = shown.version;
  const follows = ":scope > .grids, .question-form";
  const [asked, part] = [version, chart.querySelector(follows)];
  if (!part?.offsetParent) return;
  const reply = await ask(document.querySelector("[data-index] a[aria-current]").getAttribute("hx-get"));
  if (!reply?.ok || asked !== version || !part.isConnected) return;
  const fresh = document.createElement("div");
  fresh.innerHTML = reply.text;
  whenStill(() => {
    morph(part, fresh.querySelector(follows));
    changed(part.closest("form") ?? part);
  });
});
