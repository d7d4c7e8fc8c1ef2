// Sends taps one at a time, in order, until each is answered. A tap's key makes a retry count once.
import { events, show, whenStill } from "./screen.js";

const { base } = document.body.dataset;
const STORE = `outbox ${base}`;
const TRY_AGAIN = [0, 429, 502, 503, 504];
const banner = document.getElementById("waiting");
export const queue = restore();
let sending = false, failures = 0, retry, slow;

function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE)) ?? [];
  } catch {
    return [];
  }
}

function save() {
  try {
    sessionStorage.setItem(STORE, JSON.stringify(queue.map(({ action, values, key, label }) => ({ action, values, key, label, waited: true }))));
  } catch {
    // Without storage the taps still go, unless the page is closed first.
  }
  banner.querySelector("b").textContent = queue.length;
  document.body.dataset.pending = queue.length;
  if (!queue.length) banner.hidden = true;
}

export function post(tap) {
  const key = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  queue.push(Object.assign(tap, { key }));
  save();
  pump();
}

function request({ action, values, key }) {
  const data = new FormData();
  for (const [name, value] of [...values, ["tap", key]]) data.append(name, value);
  return new Promise((resolve) => {
    const handler = (_, { xhr }) => resolve(xhr);
    htmx.ajax("POST", `${base}do/${action}/`, { source: "#sender", values: data, handler })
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
  if (TRY_AGAIN.includes(reply.status)) {
    banner.querySelector("[data-reason]").innerHTML = ours ? reply.responseText : "";
    banner.hidden = false;
    for (const each of queue) each.waited = true;
    sending = false;
    retry = setTimeout(pump, Math.min(4000, 250 * 2 ** failures++));
    return;
  }
  failures = 0;
  whenStill(() => {
    queue.shift();
    save();
    sending = false;
    const elsewhere = reply.getResponseHeader("HX-Redirect");
    if (elsewhere) return location.replace(elsewhere);
    if (reply.status === 200) show(reply.responseText, { reply: true });
    const refusal = reply.status === 200 ? null : ours ? reply.responseText : `HTTP ${reply.status}`;
    events.dispatchEvent(new CustomEvent("answered", { detail: { tap, refusal } }));
    pump();
  });
}

events.addEventListener("landed", ({ detail }) => {
  const tap = queue.find(({ key }) => key === detail.key);
  if (tap) tap.landed = detail.ours = true;
});
events.addEventListener("back", pump);
addEventListener("online", pump);
addEventListener("beforeunload", (event) => failures && queue.length && event.preventDefault());
save();
pump();
