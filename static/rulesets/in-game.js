// The card that adds a table is seldom used, so its script comes with it.
import { on, storage } from "../js/dom.js";

const device = storage("localStorage");
const key = `draft ${document.body.dataset.game}`;
// The tables that the game had as the draft was sent. The other side may refuse, so it is kept until they change.
const sent = `sent ${key}`;
const added = document.getElementById("edition").dataset.added;

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.querySelector("#maker")) import("./maker.js");
});
on("click", "#finish button", () => device.set(sent, added), true);
on("input", "#draft", () => device.drop(sent));

// A new table loads the page again, which should then open on the tables.
if ((device.get(sent) ?? added) !== added) for (const each of [key, sent]) device.drop(each);
if (location.hash === "#add" && !device.get(key)) history.replaceState(null, "", "#play");
