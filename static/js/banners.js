// Banners share one strip of the header, so that none moves or covers a control. The strip unfolds to show them all.
import { all, on, storage } from "./dom.js";
import { ask } from "./network.js";
import { events } from "./screen.js";
import { steadily } from "./steady.js";

const NEWS_MS = 4000;
const strip = document.getElementById("banners");
const unfold = document.getElementById("unfold");
const device = storage("localStorage");

export function fold(open) {
  unfold.setAttribute("aria-expanded", open);
  strip.scrollTop = 0;
}

function tidy() {
  for (const banner of all("[data-until-read]")) if (device.get(`read ${banner.dataset.untilRead}`)) banner.remove();
  for (const banner of all("[data-unfolds]", strip)) {
    delete banner.dataset.unfolds;
    unfold.hidden = false;
    fold(true);
  }
  const showing = all(".banner", strip).filter((banner) => banner.offsetHeight);
  if (!showing.length) fold(false);
  if (unfold.getAttribute("aria-expanded") === "true") return;
  const cut = (element) => element.scrollHeight > element.clientHeight + 2;
  unfold.hidden = showing.length < 2 && !showing.some((banner) => cut(banner) || all(".grow", banner).some(cut));
}

on("click", "#unfold, #banners .grow", () => {
  if (!unfold.hidden) fold(unfold.getAttribute("aria-expanded") !== "true");
});
on(
  "click",
  ".desk, .tabs, #banners a:not([download], [data-picture])",
  () => unfold.getAttribute("aria-expanded") === "true" && fold(false),
);

on("click", "[data-dismiss]", (button) => {
  const banner = button.closest(".banner");
  if (banner.dataset.untilRead) device.set(`read ${banner.dataset.untilRead}`, true);
  if (banner.dataset.until) {
    const body = new URLSearchParams({ after: banner.dataset.until });
    ask(document.body.dataset.caughtUpUrl, { method: "POST", body, keepalive: true });
  }
  banner.remove();
  tidy();
});

// Shows or hides one of the page's own banners.
export function raise(banner, up = true) {
  steadily(() => {
    banner.hidden = !up;
    tidy();
  }, true);
}

for (const type of ["shown", "tab"]) events.addEventListener(type, tidy);
addEventListener("resize", tidy);
tidy();

// The styles leave this out where the log is in sight.
events.addEventListener("news", () => {
  document.querySelector(".latest[data-news]")?.animate({ visibility: ["visible", "visible"] }, NEWS_MS);
});
