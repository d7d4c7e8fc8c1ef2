// An open chart follows the game: what it takes from today changes with it, and what the player chose stays.
import { showLit } from "./calculator.js";
import { changed, on } from "./dom.js";
import { morph } from "./morph.js";
import { ask } from "./network.js";
import { events, shown } from "./screen.js";
import { whenStill } from "./steady.js";

const chart = document.getElementById("chart");
let { version } = shown;
let address;

// The link that had the focus goes with the index.
on("opened", "[data-index] a", (link) => {
  address = link.getAttribute("hx-get");
  chart.replaceChildren();
  chart.focus({ preventScroll: true });
});
chart.addEventListener("htmx:afterSwap", () => showLit(chart));

events.addEventListener("shown", async () => {
  if (version === shown.version) return;
  version = shown.version;
  const follows = ":scope > .grids, .question-form";
  const [asked, part] = [version, chart.querySelector(follows)];
  if (!part?.offsetParent) return;
  const reply = await ask(address);
  if (!reply?.ok || asked !== version || !part.isConnected) return;
  const fresh = document.createElement("div");
  fresh.innerHTML = reply.text;
  whenStill(() => {
    morph(part, fresh.querySelector(follows));
    changed(part.closest("form") ?? part);
  });
});
