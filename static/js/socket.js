// A seat's line: pushes come in, and heartbeats say how far this screen has got.
import { raise } from "./banners.js";
import { keepOpen } from "./line.js";
import { ask, randomKey } from "./network.js";
import { events, show, shown } from "./screen.js";
import { steadily, whenStill } from "./steady.js";

const { base, pollUrl, socketUrl, missedUrl } = document.body.dataset;
const screen = randomKey();
let polled = false;
let beat;

function poll(leaving = false) {
  polled = !leaving;
  const body = new URLSearchParams({ screen, leaving, ...shown });
  return ask(base + pollUrl, { method: "POST", body, keepalive: leaving });
}

const line = {
  path: socketUrl,
  heartbeat: () => `${shown.version} ${shown.number}`,
  poll,
  receive(data, afterBreak) {
    if (data === "reload") location.reload();
    else if (data === "ok" && polled) poll(true);
    else if (data !== "ok") whenStill(() => show(data, { afterBreak }));
  },
  back: () => events.dispatchEvent(new Event("back")),
  dismiss() {
    if (document.getElementById("hand-back")) document.querySelector("#hand-back button").click();
    else raise(document.getElementById("dismissed"));
  },
};

// In the app, no other screen can change the game. So there is no socket, and a screen asks only when it finds a gap.
// It polls as if it were leaving, so that it is not listed as present.
async function catchUp() {
  const reply = await poll(true);
  if (reply?.ok) line.receive(reply.text, false);
}

export function connect() {
  beat = socketUrl ? keepOpen(line) : catchUp;
  if (!socketUrl) document.body.dataset.live = "yes";
}
addEventListener("pagehide", () => polled && poll(true));

let gap;
events.addEventListener("gap", () => {
  // What is missing is usually just behind.
  clearTimeout(gap);
  gap = setTimeout(() => beat?.(), 150);
});

events.addEventListener("caught-up", async ({ detail }) => {
  const reply = await ask(`${base}${missedUrl}?after=${detail}`);
  if (!reply?.ok || !reply.text.trim()) return;
  const fill = () => {
    document.getElementById("missed").innerHTML = reply.text;
    events.dispatchEvent(new Event("shown"));
  };
  whenStill(() => steadily(fill, true));
});
