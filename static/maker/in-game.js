// The card that adds a table is seldom used, so its script comes with it.
import { storage } from "../js/dom.js";
import { events } from "../js/screen.js";

const device = storage("localStorage");
const key = `draft ${document.body.dataset.game}`;
let maker;

document.addEventListener("htmx:afterSwap", async ({ target }) => {
  if (target.querySelector("#maker")) maker = await import("./maker.js");
});
events.addEventListener("answered", ({ detail: { tap, refusal, question } }) => {
  if (tap.action !== "add-table" || refusal || question) return;
  device.drop(key);
  maker?.startOver();
});
// A new table loads the page again, which should then open on the tables.
if (location.hash === "#add" && !device.get(key)) history.replaceState(null, "", "#play");
