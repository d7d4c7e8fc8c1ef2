// Taps on the map. The server works out what each one means, and answers with the orders pane and the sectors to mark.
import { refuse } from "../js/answers.js";
import { on } from "../js/dom.js";
import { morph } from "../js/morph.js";
import { ask as request } from "../js/network.js";
import { askFirst, fill } from "../js/page.js";
import { events } from "../js/screen.js";
import { steadily, whenStill } from "../js/steady.js";
import { send } from "../js/taps.js";
import { keep, recall } from "../js/typed.js";

const pane = document.getElementById("orders");
const sectors = () => [...document.querySelectorAll(".sector")];
const isDie = (name) => name === "dice" || name.startsWith("die.");
const state = () => pane.firstElementChild?.dataset ?? {};
let latest = Promise.resolve();
let refreshing = false;

// Each question starts from the answer to the one before, so quick taps add up.
function inTurn(step) {
  const mine = latest.then(step).catch(console.error);
  latest = mine;
  pane.setAttribute("aria-busy", "true");
  mine.then(() => mine === latest && pane.removeAttribute("aria-busy"));
}

function paint() {
  const marks = JSON.parse(state().marks ?? "{}");
  const all = sectors();
  const stop = all.find((sector) => sector === document.activeElement) ?? all[0];
  for (const sector of all) {
    const [mark = "", note = ""] = marks[sector.dataset.place]?.split(" ") ?? [];
    Object.assign(sector.dataset, { mark, note });
    sector.toggleAttribute("data-repeat", "repeats" in state());
    sector.tabIndex = sector === stop ? 0 : -1;
  }
}

const remember = () => keep("orders", String(new URLSearchParams(new FormData(pane))));

async function ask(changes = "", control = null, from = new FormData(pane)) {
  const query = new URLSearchParams(from);
  for (const [name, value] of new URLSearchParams(changes)) query.set(name, value);
  const reply = await request(`${pane.dataset.ordersUrl}?${query}`);
  if (!reply?.ok) {
    return control && refuse(reply?.refusal ? reply.text : document.getElementById("needs-network").innerHTML, control);
  }
  const fresh = pane.cloneNode();
  fresh.innerHTML = reply.text.trim();
  await new Promise(whenStill);
  steadily(() => morph(pane, fresh), false);
  paint();
  remember();
  // On a phone, the answer about a destination is below the map.
  if (control)
    (pane.querySelector("[id^=to-] .slots") ?? pane.querySelector("[id^=to-]"))?.scrollIntoView({ block: "nearest" });
}

function refresh() {
  if (refreshing) return;
  refreshing = true;
  inTurn(() => {
    refreshing = false;
    return ask();
  });
}

on("click", ".sector", (sector) =>
  inTurn(() => {
    const { place } = sector.dataset;
    const { onTap, only, except, repeats } = state();
    if (!onTap || place === except || (only && !only.split(" ").includes(place))) return ask(`tapped=${place}`, sector);
    const values = [...new FormData(pane)].filter(([name]) => name !== "to" && !isDie(name));
    send(onTap, [...values, ["to", place]], sector);
    // The units are let go at once, so that the next tap picks up others.
    return repeats === undefined && ask("done=true");
  }),
);
askFirst("#end-turn, #falling button", () => pane.querySelector("[data-unsent]:not([aria-busy])")?.dataset.unsent);
on("click", "#orders [data-ask]", (button) => inTurn(() => ask(button.dataset.ask, button)));
pane.addEventListener("input", ({ target }) => (isDie(target.name) || target.name === "link" ? remember() : refresh()));
// The pane's one form gives several orders, so a face of a die strip gives that of the button beside it.
on("click", "#orders .face", (face) =>
  Object.assign(face.dataset, face.closest(".roll").querySelector("[data-do]:not(.face)").dataset),
);

events.addEventListener("answered", ({ detail: { tap, refusal } }) => {
  if (tap.form === pane && !refusal) inTurn(() => ask("done=true"));
});
events.addEventListener("panel", ({ detail }) => {
  if (detail.id === "p-battlefield") {
    paint();
    // With no sector chosen, the pane shows nothing of the map.
    inTurn(() => "idle" in state() || refresh());
  }
  if (/^p-(status|rules-stamp|\w+-army|\w+_artillery)$/.test(detail.id)) refresh();
});
events.addEventListener("back", refresh);

// The map is one stop for the Tab key, and the arrows move within it.
on("keydown", ".sector", (sector, event) => {
  const width = sector.closest("tr").querySelectorAll("td").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!step) return;
  event.preventDefault();
  sectors()[sectors().indexOf(sector) + step]?.focus();
  paint();
});
// An order that was half given is taken up again.
inTurn(async () => {
  const before = new URLSearchParams(recall("orders"));
  await ask("", null, before);
  const typed = [...before].filter(([name]) =>
    pane.querySelector(`[name="${name}"]:not([type=hidden], [name=pieces])`),
  );
  if (typed.length && before.get("phase") === pane.elements.phase?.value) fill(pane, typed);
});
