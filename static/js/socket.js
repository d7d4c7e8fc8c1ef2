// A seat's socket: pushes come in, and heartbeats say how far this screen has got.
import { keepOpen } from "./line.js";
import { events, show, shown, whenStill } from "./screen.js";

const { base } = document.body.dataset;
const beat = keepOpen({
  path: `${base}live/`,
  heartbeat: () => `${shown.version} ${shown.number}`,
  receive(data) {
    if (data === "reload") location.reload();
    else if (data !== "ok") whenStill(() => show(data));
  },
  back: () => events.dispatchEvent(new Event("back")),
  dismiss() {
    if (document.getElementById("hand-back")) location.reload();
    else document.getElementById("dismissed").hidden = false;
  },
});

let gap;
events.addEventListener("gap", () => {
  // What is missing is usually just behind.
  clearTimeout(gap);
  gap = setTimeout(beat, 150);
});
events.addEventListener("caught-up", ({ detail }) => {
  htmx.ajax("GET", `${base}missed/?after=${detail}`, { source: "#missed", target: "#missed" });
});
