// A preview is redrawn in place, so that a face of its die strip stays under the finger that is tapping it.
import { morphInside } from "./morph.js";
import { events } from "./screen.js";
import { offerSharing } from "./share.js";
import { restoreTyping } from "./typed.js";

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target, shouldSwap, serverResponse } = detail;
  if (!shouldSwap || !target.matches("[data-preview]")) return;
  detail.shouldSwap = false;
  morphInside(target, serverResponse);
  restoreTyping(target);
  offerSharing();
  events.dispatchEvent(new CustomEvent("preview", { detail: target }));
});
