// Makes a list of log entries short to read: local times, the filter and its search, and runs of counter taps as one line.
import { all, on } from "./dom.js";

const { lang, dataset: page } = document.documentElement;
const language = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
const clock = new Intl.DateTimeFormat(language, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(language, { day: "numeric", month: "short" });
const unmerged = new WeakSet();
const runs = new WeakMap();

const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("−", "-")
    .replaceAll("’", "'")
    .toLowerCase();

function tellTime(time) {
  const moment = new Date(time.dateTime);
  const today = moment.toDateString() === new Date().toDateString();
  time.textContent = today ? clock.format(moment) : `${calendar.format(moment)}\n${clock.format(moment)}`;
}

// A run is one seat's taps, newest first. Its line has each counter from its first value to its last.
function merge(run) {
  if (run.length < 2 || run.some((entry) => unmerged.has(entry))) return;
  const moves = new Map();
  for (const { dataset } of [...run].reverse()) {
    const [before, after] = dataset.move.split(" ");
    moves.set(dataset.counter, [moves.get(dataset.counter)?.[0] ?? before, after]);
  }
  const [newest, ...rest] = run;
  const sum = newest.querySelector(".run") ?? document.createElement("button");
  const words = [...moves].map(([name, [before, after]]) => `${name}${page.colon}${before}\u00a0→\u00a0${after}`);
  Object.assign(sum, { type: "button", className: "run", textContent: words.join(" · ") });
  if (!sum.isConnected) newest.querySelector(".words").append(sum);
  runs.set(sum, run);
  newest.classList.add("merging");
  for (const entry of rest) entry.classList.add("merged");
}

function sift(filter) {
  const search = filter.querySelector("[type=search]");
  // The rail has no search box, so what was left in it hides nothing there.
  const sought = search.offsetParent ? folded(search.value).split(/\s+/).filter(Boolean) : [];
  const topics = all(":checked", filter).map(({ value }) => value);
  const list = filter.nextElementSibling;
  const matches = (entry) => sought.every((word) => folded(entry.textContent).includes(word));
  const usual = ({ dataset }) => !dataset.topic || topics.includes(dataset.topic);
  const run = [];
  for (const entry of list.children) {
    const wanted = entry.matches(".kind-alert") || (sought.length ? matches(entry) : usual(entry));
    entry.classList.remove("merging", "merged");
    entry.classList.toggle("filtered", !wanted);
    if (!wanted) continue;
    const tap = !sought.length && entry.matches("[data-counter]:not(.undone)");
    if (!tap || entry.dataset.role !== run[0]?.dataset.role) merge(run.splice(0));
    if (tap) run.push(entry);
  }
  merge(run);
  for (const sum of all(".entry:not(.merging) .run", list)) sum.remove();
}

// There is room for "The " or "L’" before a side's name.
const ARTICLE_LENGTH = 4;

// A line that starts with its own side, or is about its counter or its list, need not name that side twice.
function sayWhoOnce(entry) {
  const who = entry.querySelector(".who");
  const [name, said] = [who, entry.querySelector(".said")].map(({ textContent }) => folded(textContent.trim()));
  const startsWithSide = said.slice(0, ARTICLE_LENGTH + name.length).includes(name);
  const isOwn = startsWithSide || said.includes(`(${name})`) || folded(entry.dataset.counter ?? "").includes(name);
  who.classList.toggle("hidden-label", isOwn && entry.matches(".kind-change"));
}

export function tidy() {
  for (const time of all(".entry time:empty")) {
    tellTime(time);
    sayWhoOnce(time.closest(".entry"));
  }
  for (const filter of all(".log-filter")) sift(filter);
}

on("input", ".log-filter", sift);
on("click", ".entry .run", (sum) => {
  for (const entry of runs.get(sum)) unmerged.add(entry);
  sum.closest(".scroll")?.focus({ preventScroll: true });
  tidy();
});
document.addEventListener("htmx:afterSwap", ({ target }) => target.querySelector(".entry") && tidy());
// Paper cannot be tapped.
addEventListener("beforeprint", () => {
  for (const working of all(".whole-log details")) working.open = true;
});
tidy();
