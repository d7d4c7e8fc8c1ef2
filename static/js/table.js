// A seat's screen.
import "./tabs.js";
import "./taps.js";
import "./socket.js";
import "./share.js";
import "./previews.js";
import "./keys.js";
import "./device.js";
import "./attention.js";
import "./memory.js";
import "./chat.js";
import "./lists.js";
import { tidy } from "./entries.js";
import { events } from "./screen.js";

for (const type of ["shown", "tab"]) events.addEventListener(type, tidy);

// These scripts follow the markup that needs them, which keeps a first load light.
const LATER = { "#chart > *": "./charts.js", "#settings input": "./settings.js", ".round[data-left]": "./round.js" };

function loadWhatIsNeeded() {
  for (const [selector, script] of Object.entries(LATER)) if (document.querySelector(selector)) import(script);
}
document.addEventListener("htmx:afterSwap", loadWhatIsNeeded);
events.addEventListener("shown", loadWhatIsNeeded);
loadWhatIsNeeded();
