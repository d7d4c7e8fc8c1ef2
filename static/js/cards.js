// The console's and the wall's list of games: a socket names those that changed, and this fetches their cards.
// The rest of the event, such as its round and its standings, is fetched whenever a heartbeat brings a new stamp for it.
import "./round.js";
import { followParts } from "./follow.js";
import { keepOpen } from "./line.js";
import { morph } from "./morph.js";
import { ask } from "./network.js";
import { steadily, whenStill } from "./steady.js";

const GATHER_MS = 200;
const PATIENCE_MS = 20000;
const list = document.getElementById("games");
const { cardsUrl, summaryUrl, socketUrl, pollUrl } = list.dataset;
const card = (id) => document.getElementById(`game-${id}`);
const numberOf = ({ id }) => id.slice("game-".length);
const stale = new Set();
const title = document.title;
let isSummaryStale = false;
let fetching = false;

function retitle() {
  const asking = list.querySelectorAll(".asking").length;
  document.title = asking ? `● ${asking} · ${title}` : title;
}

// Returns whether a result may have changed. A game that has no card may be an earlier round's, and still counts.
function place(ids, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const winners = () => ids.map((id) => card(id)?.dataset.winner).join();
  const before = winners();
  for (const id of ids) {
    const fresh = template.content.getElementById(`game-${id}`);
    if (!fresh) card(id)?.remove();
    else if (card(id)) morph(card(id), fresh);
    else list.insertBefore(fresh, [...list.children].find((other) => Number(numberOf(other)) > Number(id)) ?? null);
  }
  retitle();
  return winners() !== before || !ids.every(card);
}

async function show(url, change) {
  const reply = await ask(url, {}, PATIENCE_MS);
  if (!reply?.ok) return;
  await new Promise(whenStill);
  steadily(() => {
    change(reply.text);
    list.dispatchEvent(new Event("redrawn"));
  }, true);
}

async function refresh(...games) {
  for (const id of games) stale.add(String(id));
  if (fetching || !(stale.size || isSummaryStale)) return;
  fetching = true;
  if (isSummaryStale) {
    isSummaryStale = false;
    await show(summaryUrl, (html) => {
      followParts(html);
      // A new round also takes the last one's cards away.
      beat();
    });
  }
  const ids = [...stale].slice(0, 100);
  for (const id of ids) stale.delete(id);
  if (ids.length) await show(`${cardsUrl}?games=${ids}`, (html) => place(ids, html) && beat());
  setTimeout(() => {
    fetching = false;
    refresh();
  }, GATHER_MS);
}

export const beat = keepOpen({
  path: socketUrl,
  poll: () => ask(pollUrl),
  heartbeat: () => "beat",
  receive(data) {
    const { changed, stamps, event } = JSON.parse(data);
    if (changed) return refresh(changed);
    // A round's start says once for each table that the event has changed, which takes one fetch and not one each.
    isSummaryStale ||= event !== document.getElementById("heading").dataset.eventStamp;
    if (!stamps) return refresh();
    const gone = [...list.children].map(numberOf).filter((id) => !(id in stamps));
    refresh(...gone, ...Object.keys(stamps).filter((id) => card(id)?.dataset.stamp !== stamps[id]));
  },
  back() {},
  dismiss: () => (document.getElementById("dismissed").hidden = false),
});

retitle();
