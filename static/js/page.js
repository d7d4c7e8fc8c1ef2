// The small controls that any page may have.

import "./enter.js";
import "./habits.js";
import "./keypad.js";
import "./marks.js";
import "./typed.js";
import { all, changed, on } from "./dom.js";
import { ask, csrf } from "./network.js";
import { calm } from "./steady.js";

// A pushed form is rendered once for many devices, so it cannot carry this one's token.
on("submit", "[data-csrf]", (form) => {
  const token = form.elements.csrfmiddlewaretoken ?? form.appendChild(document.createElement("input"));
  Object.assign(token, { type: "hidden", name: "csrfmiddlewaretoken", value: csrf() });
});
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = csrf()));

// A form that leaves the page is sent once, however slow the server. A download leaves the page where it is.
const LEAVING_MS = 5000;
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || event.submitter?.formMethod === "dialog") return;
  if (event.timeStamp < form.sent + LEAVING_MS) event.preventDefault();
  else form.sent = event.timeStamp;
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.sent = undefined;
});

// A page whose whole state is in its address keeps that address up to date. With data-history, Back undoes a change.
function followAddress(step) {
  const state = document.querySelector("[data-address]")?.dataset;
  if (!state || state.address === location.pathname + location.search) return;
  history[step && "history" in state ? "pushState" : "replaceState"](null, "", state.address + location.hash);
}
document.addEventListener("htmx:afterSwap", () => followAddress(true));
// A page drawn after a refusal stands at the form's address, which a reload would post to again.
followAddress(false);
on("submit", ".language", (form) => {
  if (document.querySelector("[data-address]")) form.elements.next.value = location.pathname + location.search;
});
addEventListener("popstate", () => document.querySelector("[data-history]") && location.reload());

// Where a form is longer than the screen, its pinned bar repeats the gist of the answer.
document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  const form = document.querySelector(target.getAttribute("hx-include")?.match(/^#.*/)?.[0] ?? ":not(*)");
  const gist = (form ?? detail.requestConfig.elt.closest("form"))?.querySelector("[data-gist]");
  if (gist) gist.textContent = target.querySelector(".headline, .problem")?.textContent ?? "";
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.getResponseHeader("Staffwork-Refusal") && "showsRefusals" in detail.target.dataset) detail.shouldSwap = true;
});

// A form's own reset leaves hidden inputs as they were last set.
on("reset", "form", (form) => {
  for (const input of form.querySelectorAll("[data-filled]")) input.value = "";
  setTimeout(() => changed(form));
});

export function fill(form, values) {
  for (const [name, value] of new URLSearchParams(values)) {
    const inputs = [...form.elements].filter((input) => input.name === name);
    const boxes = inputs.filter((input) => input.type === "checkbox" || input.type === "radio");
    for (const box of boxes) box.checked = box.value === value;
    if (boxes.length || !inputs.length) continue;
    inputs[0].value = value;
    if (inputs[0].type === "hidden") inputs[0].dataset.filled = "";
  }
  changed(form);
}

// A click goes no further unless the player agrees to its question, if it has one.
export function askFirst(selector, questionFor) {
  on("click", selector, (button, event) => {
    const question = questionFor(button);
    if (!question) return;
    const agreed = confirm(question);
    calm(document.body);
    if (agreed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}
askFirst("[data-confirm]", (button) => button.dataset.confirm);

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const next = (parseInt(input.value, 10) || 0) + Number(button.dataset.step);
  input.value = Math.max(input.dataset.low, Math.min(input.dataset.high, next));
  changed(input);
});

// Ticks that share a name and exclude each other, but unlike radios can all be off.
on("input", "[data-one-of]", (tick) => {
  for (const other of all(`[name="${tick.name}"]`, tick.form)) other.checked &&= other === tick;
}, true);

on("click", "[data-fill]", (button) => {
  const form = button.dataset.form ? document.getElementById(button.dataset.form) : button.form;
  if ("afresh" in button.dataset) {
    form.reset();
    form.scrollIntoView({ block: "nearest" });
  }
  fill(form, button.dataset.fill);
  if (button.dataset.sight) document.querySelector(button.dataset.sight).scrollIntoView({ block: "nearest" });
});

// Over plain HTTP there is no clipboard API, but the old command still works.
on("click", "[data-copy]", (input) => {
  input.select();
  document.execCommand("copy");
});

on("click", "[data-print]", () => print());
on("click", "[data-back]", () => history.back());

export function open(dialog) {
  dialog.showModal();
  calm(dialog);
}
on("click", "[data-dialog]", (button) => open(document.getElementById(button.dataset.dialog)));

for (const time of all("time[data-local]")) {
  const style = { dateStyle: "long", timeStyle: time.dataset.local === "time" ? "short" : undefined };
  const { lang } = document.documentElement;
  const language = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  time.textContent = new Date(time.dateTime).toLocaleString(language, style);
}

// On an iOS home screen, a file would replace the game, with no Back button. A window of its own can be closed.
// The app's pages are in a frame, and its shell saves their files.
if (navigator.standalone && window === top) on("click", "[download], [data-download]", (way) => (way.target = "_blank"));

// The server sets the cookie again, since Safari drops a script's after a week.
export function prefer(name, value) {
  document.cookie = `staffwork_${name}=${value}; path=/; max-age=34560000; samesite=lax`;
  ask(`${document.documentElement.dataset.healthUrl}?remember`);
}

on("change", "[data-theme] input", ({ value }) => {
  prefer("theme", value);
  const media = { dark: "screen", light: "not all" }[value];
  document.getElementById("dark").media = media ?? "screen and (prefers-color-scheme: dark)";
});
