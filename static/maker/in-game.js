// The card that adds a table is seldom used, so its script comes with it.
import { events } from "../js/screen.js";

document.addEventListener("htmx:afterSwap", async ({ target }) => {
  if (!target.querySelector("#maker")) return;
  const { startOver } = await import("./maker.js");
  events.addEventListener("answered", ({ detail: { tap, refusal, question } }) => {
    if (tap.action === "add-table" && !refusal && !question) startOver();
  });
});
