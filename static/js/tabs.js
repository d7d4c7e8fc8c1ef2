// Shows one pane at a time. A route is a tab, or a tab and a subtab: "combat/overrun".
import { on } from "./dom.js";
import { events } from "./screen.js";

const SUBTABS = ".subtabs, [data-index]";
const links = (selector) => [...document.querySelectorAll(`:is(${selector}) a[href^="#"]`)];
const routeOf = (link) => link.getAttribute("href").slice(1);
const latest = new Map();
// Assistive tools expect a link within the page to have a target.
for (const link of [...links(".tabs"), ...links(SUBTABS)]) link.id ||= routeOf(link);

function refreshPreviews() {
  for (const preview of document.querySelectorAll("[data-preview]")) {
    if (preview.offsetParent) htmx.trigger(preview, "refresh");
  }
}

export function go(asked, { focus = false } = {}) {
  const known = (route) => document.querySelector(`main > [data-pane="${CSS.escape(route)}"]`);
  const tab = known(asked.split("/")[0]) ? asked.split("/")[0] : routeOf(links(".tabs")[0]);
  const below = links(SUBTABS)
    .map(routeOf)
    .filter((route) => route.startsWith(`${tab}/`));
  // A tab with an index opens on it. Any other opens where it was left.
  const usual = known(tab).querySelector("[data-index]") ? tab : (latest.get(tab) ?? below[0] ?? tab);
  const route = below.includes(asked) ? asked : usual;
  latest.set(tab, route);
  history.replaceState(null, "", `#${route}`);

  const open = (name) => name === tab || name === route;
  for (const pane of document.querySelectorAll("[data-pane]")) {
    pane.hidden = !open(pane.dataset.pane);
    // A pane that is seldom used is fetched as it is first opened.
    if (!pane.hidden && pane.matches("[hx-get]")) htmx.trigger(pane, "opened");
  }
  for (const link of [...links(".tabs"), ...links(SUBTABS)]) {
    open(routeOf(link)) ? link.setAttribute("aria-current", "page") : link.removeAttribute("aria-current");
    if (routeOf(link) !== route) continue;
    htmx.trigger(link, "opened");
    // On a phone, the subtabs scroll sideways.
    link.parentElement.scrollLeft += Math.max(
      0,
      link.getBoundingClientRect().right - link.parentElement.getBoundingClientRect().right,
    );
  }
  if (document.body.dataset.tab !== tab || (usual === tab && below.length))
    for (const area of document.querySelectorAll(".desk, main, .rail")) area.scrollTop = 0;
  document.body.dataset.tab = tab;
  refreshPreviews();
  events.dispatchEvent(new Event("tab"));
  // The keyboard comes up only when there is nothing else on the pane to attend to.
  if (focus && !known(tab).querySelector("[data-urgent]")) {
    [...known(tab).querySelectorAll("[data-focus]")]
      .find((input) => input.offsetParent)
      ?.focus({ preventScroll: true });
  }
}

on("click", 'a[href^="#"]', (link, event) => {
  event.preventDefault();
  // Back then returns to the screen before, and not out of the game.
  if (link.hash !== location.hash) history.pushState(null, "", link.hash);
  go(routeOf(link), { focus: true });
});
// Passing the tablet, and changing the language, stay on the same tab.
on("submit", "[data-keep-tab], .language", (form) => (form.action = form.action.split("#")[0] + location.hash));
addEventListener("hashchange", () => go(location.hash.slice(1)));
events.addEventListener("panel", ({ detail }) => /^p-(status|settings|reminders)$/.test(detail.id) && refreshPreviews());
events.addEventListener("dice", refreshPreviews);
// htmx wires up the page on this event too, and it was first in line.
document.addEventListener("DOMContentLoaded", () => setTimeout(() => go(location.hash.slice(1))));
