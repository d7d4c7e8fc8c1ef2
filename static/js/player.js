// A player's own page asks every few seconds whether their round or their result has changed.
import "./round.js";
import { followParts } from "./follow.js";
import { ask } from "./network.js";
import { steadily } from "./steady.js";

const POLL_MS = 4000;
let asking = false;

async function poll() {
  if (asking || document.hidden) return;
  asking = true;
  const reply = await ask(document.getElementById("now").dataset.pollUrl);
  asking = false;
  const isGone = reply?.status === 404;
  document.getElementById("dismissed").hidden = !isGone;
  document.getElementById("now").hidden = isGone;
  document.getElementById("offline").hidden = isGone || Boolean(reply?.ok);
  if (reply?.status === 200) steadily(() => followParts(reply.text), true);
}

setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
addEventListener("pageshow", ({ persisted }) => persisted && poll());
