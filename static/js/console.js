// The game master's console: its socket names the games that changed, and this fetches their cards.
import { keepOpen } from "./line.js";
import { morph } from "./morph.js";
import { csrf, on } from "./page.js";

const GATHER_MS = 200;
const list = document.getElementById("games");
const card = (id) => document.getElementById(`game-${id}`);
const stale = new Set();
const title = document.title;
let fetching = false;

const ask = (path, options) =>
  fetch(path, { ...options, headers: { "HX-Request": "true", "X-CSRFToken": csrf() }, signal: AbortSignal.timeout(20000) }).catch(() => null);

function retitle() {
  const asking = list.querySelectorAll(".asking").length;
  document.title = asking ? `● ${asking} · ${title}` : title;
}

async function refresh(...games) {
  for (const id of games) stale.add(String(id));
  if (fetching || !stale.size) return;
  fetching = true;
  const ids = [...stale].slice(0, 100);
  for (const id of ids) stale.delete(id);
  const reply = await ask(`cards/?games=${ids}`);
  if (reply?.ok) {
    const template = document.createElement("template");
    template.innerHTML = await reply.text().catch(() => "");
    for (const id of template.content.hasChildNodes() ? ids : []) {
      const fresh = template.content.getElementById(`game-${id}`);
      if (!fresh) card(id)?.remove();
      else if (card(id)) morph(card(id), fresh);
      else list.append(fresh);
    }
    retitle();
  }
  setTimeout(() => {
    fetching = false;
    refresh();
  }, GATHER_MS);
}

const beat = keepOpen({
  path: "live/",
  heartbeat: () => "beat",
  receive(data) {
    const { changed, stamps } = JSON.parse(data);
    if (changed) return refresh(changed);
    const gone = [...list.children].map(({ id }) => id.slice(5)).filter((id) => !(id in stamps));
    refresh(...gone, ...Object.keys(stamps).filter((id) => card(id)?.dataset.stamp !== stamps[id]));
  },
  back() {},
  dismiss: () => (document.getElementById("dismissed").hidden = false),
});

on("submit", "[data-to]", async (form, event) => {
  event.preventDefault();
  const home = form.closest("[data-base]");
  const body = new FormData(form);
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  const reply = await ask(`${home.dataset.base}${event.submitter?.dataset.to ?? form.dataset.to}/`, { method: "POST", body });
  const ours = reply?.headers.has("Staffwork-Refusal");
  home.querySelector(".problem").innerHTML = reply?.ok ? "" : ours ? await reply.text() : document.getElementById("failed").innerHTML;
  if (reply?.ok) form.reset();
  if (reply?.ok && form.dataset.then) location.assign(form.dataset.then);
  beat();
});
retitle();
