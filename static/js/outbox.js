// Sends taps one at a time, in order, until each is answered. A tap's key makes a retry count once.
import { storage } from "./dom.js";
import { randomKey, sentElsewhere } from "./network.js";
import { events, show } from "./screen.js";
import { whenStill } from "./steady.js";

const { base, actUrl } = document.body.dataset;
const PREFIX = `tap ${base} `;
export const TRY_AGAIN = [0, 429, 502, 503, 504];
const banner = document.getElementById("waiting");
// A tap outlives its tab, unless it may hold a secret of a look. Each is stored apart, since two tabs can share a seat.
const store = storage(document.getElementById("hand-back") ? "sessionStorage" : "localStorage");
const stored = store.keys(PREFIX).map(store.get);
export const queue = stored.sort((a, b) => a.at - b.at);
let [sending, failures] = [false, 0];
let retry, slow;

function count() {
  banner.querySelector("b").textContent = queue.length;
  document.body.dataset.pending = queue.length;
  if (!queue.length) banner.hidden = true;
}

function save({ action, path, values, key, label, box, at }) {
  store.set(PREFIX + key, { action, path, values, key, label, box, at, waited: true });
}

function remove(tap) {
  queue.splice(queue.indexOf(tap), 1);
  store.drop(PREFIX + tap.key);
  count();
}

// Of the taps that set one `box`, only the last needs to go.
export function post(tap) {
  const replaced = tap.box && queue.slice(1).at(-1);
  if (replaced && replaced.box === tap.box) remove(replaced);
  Object.assign(tap, { key: randomKey(), at: Math.max(Date.now(), (queue.at(-1)?.at ?? 0) + 1) });
  queue.push(tap);
  save(tap);
  count();
  events.dispatchEvent(new Event("queued"));
  pump();
}

function request({ action, path, values, key }) {
  const data = new FormData();
  for (const [name, value] of [...values, ["tap", key]]) data.append(name, value);
  return new Promise((resolve) => {
    const handler = (_, { xhr }) => resolve(xhr);
    htmx
      .ajax("POST", base + (path ?? actUrl.replace("ACTION", action)), { source: "#sender", values: data, handler })
      .catch(() => resolve({ status: 0 }));
  });
}

async function pump() {
  if (sending || !queue.length) return;
  sending = true;
  clearTimeout(retry);
  slow = setTimeout(() => (banner.hidden = false), 2000);
  const tap = queue[0];
  const reply = await request(tap);
  clearTimeout(slow);
  const ours = reply.getResponseHeader?.("Staffwork-Refusal");
  const mustWait = TRY_AGAIN.includes(reply.status);
  banner.querySelector("[data-reason]").innerHTML = mustWait && ours ? reply.responseText : "";
  if (mustWait) {
    banner.hidden = false;
    for (const each of queue) each.waited = true;
    sending = false;
    retry = setTimeout(pump, Math.min(4000, 250 * 2 ** failures++));
    return;
  }
  failures = 0;
  whenStill(() => {
    remove(tap);
    sending = false;
    if (sentElsewhere(reply)) return;
    if (reply.status === 200) show(reply.responseText, { reply: true });
    const question = reply.getResponseHeader("Staffwork-Question") && reply.responseText;
    const refusal = reply.status === 200 ? null : ours ? reply.responseText : `HTTP ${reply.status}`;
    const detail = { tap, refusal, question, html: reply.responseText };
    events.dispatchEvent(new CustomEvent("answered", { detail }));
    pump();
  });
}

events.addEventListener("landed", ({ detail }) => {
  const tap = queue.find(({ key }) => key === detail.key);
  if (tap) tap.landed = detail.ours = true;
});
events.addEventListener("back", pump);
addEventListener("online", pump);
count();
pump();
