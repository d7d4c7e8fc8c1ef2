// Remembers the public rolls that this device has seen, and says so if the server's log no longer has them.
import { fold, raise } from "./banners.js";
import { all, on, storage } from "./dom.js";
import { ask } from "./network.js";
import { events } from "./screen.js";

const MAX_ROLLS = 100;
const { base, game, timesUrl } = document.body.dataset;
const device = storage("localStorage");
const key = `seen ${game}`;
const banner = document.getElementById("lost");
const timeOf = (entry) => entry?.querySelector("time").dateTime;
const recall = () => device.get(key) ?? { rolls: {} };
// Nothing new is noted until the old has been checked. A look leaves nothing on the tablet.
const looking = document.getElementById("hand-back");
let checked = false;

function wordsOf(roll) {
  const parts = all(".said, .dice", roll).map((part) => part.textContent.trim());
  return parts.length ? `#${roll.dataset.roll} ${parts.join(" · ")}` : roll.textContent.trim();
}

function note() {
  const newest = document.querySelector('#entries > [id$="-00000"]');
  if (!checked || !newest) return;
  const known = recall();
  for (const roll of all("[data-roll]")) known.rolls[roll.dataset.entry] ??= [timeOf(roll), wordsOf(roll)];
  known.rolls = Object.fromEntries(Object.entries(known.rolls).slice(-MAX_ROLLS));
  const number = Number(newest.id.split("-")[1]);
  if (number >= (known.last?.[0] ?? 0)) known.last = [number, timeOf(newest)];
  device.set(key, known);
}

// The warning goes once it is read. The rolls stay listed on the Log tab.
function warn() {
  const { lost, read } = recall();
  const line = (words) => Object.assign(document.createElement("li"), { textContent: words });
  for (const list of all("[data-lost]")) list.replaceChildren(...lost.map(line));
  document.getElementById("lost-kept").hidden = !lost.length;
  raise(banner, !read);
  if (!read) fold(true);
}

// After a break, the screen itself may hold entries that are gone, so only the server can tell.
async function check(afterBreak) {
  checked = false;
  const { last, rolls } = recall();
  const shown = last && timeOf(document.getElementById(`e-${String(last[0]).padStart(6, "0")}-00000`));
  if (last && (afterBreak || shown !== last[1])) {
    const reply = await ask(`${base}${timesUrl}?numbers=${[last[0], ...Object.keys(rolls)]}`);
    if (!reply?.ok) return;
    const times = JSON.parse(reply.text);
    if (times[last[0]] !== last[1]) {
      const [gone, kept] = [[...(recall().lost ?? [])], {}];
      for (const [number, roll] of Object.entries(rolls)) {
        if (times[number] === roll[0]) kept[number] = roll;
        else if (!gone.includes(roll[1])) gone.push(roll[1]);
      }
      device.set(key, { rolls: kept, lost: gone });
      if (afterBreak) return location.reload();
    }
  }
  checked = true;
  if (recall().lost) warn();
  note();
}

on("click", "#lost button", () => {
  device.set(key, { ...recall(), read: true });
  warn();
});
if (!looking) {
  // Safari erases a site's storage after a week without a visit. The banner is there if this device has been here before.
  const forgotten = document.getElementById("forgotten");
  if (forgotten && !device.get(key)) raise(forgotten);
  events.addEventListener("shown", note);
  events.addEventListener("back", () => check(true));
  check(false);
}
