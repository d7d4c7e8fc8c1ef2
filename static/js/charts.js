// An open chart follows the game: what it takes from today changes with it, and what the player chose stays.
import { changed } from "./dom.js";
import { morph } from "./morph.js";
import { ask } from "./network.js";
import { events, shown } from "./screen.js";
import { whenStill } from "./steady.js";

const chart = document.getElementById("chart");
let { version } = shown;

events.addEventListener("shown", async () => {
  const form = chart.querySelector("form");
  if (version === shown.version) return;
  version = shown.version;
  if (!form?.offsetParent) return;
  const asked = version;
  const reply = await ask(form.getAttribute("hx-get").split("?")[0]);
  if (!reply?.ok || asked !== version || !form.isConnected) return;
  const template = document.createElement("template");
  template.innerHTML = reply.text;
  whenStill(() => {
    morph(form.firstElementChild, template.content.firstElementChild.firstElementChild);
    changed(form);
  });
});
