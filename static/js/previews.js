// A preview follows its form. Its die strip follows at once where it can.
import { all, on } from "./dom.js";
import { morphInside } from "./morph.js";
import { events } from "./screen.js";
import { entriesOf, facesOf, paint } from "./slices.js";
import { restoreTyping } from "./typed.js";

const FRAME_MS = 16;
// The entries of its form that each preview was last answered for. One that came with the page is not in here, and
// shows the blank form. One that the game has since overtaken has null.
const showing = new WeakMap();
// The entries that each preview has last asked about.
const asked = new WeakMap();
// The previews whose strip has been painted over since the server's last answer.
const painted = new WeakSet();

function formOf(preview) {
  const named = preview.getAttribute("hx-include");
  return named?.startsWith("#") ? document.querySelector(named) : preview.closest("form");
}

const entriesFor = (preview) => (formOf(preview) ? entriesOf(formOf(preview)) : []);

// A stale preview is for other entries than its form now has. A picked strip is right all the same.
function follow(preview) {
  const [form, strip] = [formOf(preview), preview.querySelector(".strip")];
  const shows = showing.has(preview) ? showing.get(preview) : [];
  const entries = entriesFor(preview);
  const isAnswered = Boolean(shows) && String(shows) === String(entries);
  const faces = strip && preview.closest("form") && facesOf(form, entries, preview, shows);
  if (faces) {
    paint(strip, faces);
    painted.add(preview);
  }
  preview.toggleAttribute("data-stale", !isAnswered || (painted.has(preview) && !faces));
  preview.toggleAttribute("data-picked", Boolean(faces));
}

on("input", "form", (form) => {
  for (const preview of all("[data-preview]").filter((each) => formOf(each) === form)) follow(preview);
  // A preview that has slices asks the server on this event, so that the request does not hold up the picked strip.
  requestAnimationFrame(() => setTimeout(() => form.dispatchEvent(new Event("painted")), FRAME_MS));
});

// A panel of slices has that word in its name. When one comes, the game has changed, and so may its form's previews.
events.addEventListener("panel", ({ detail: panel }) => {
  if (!panel.id.includes("slices")) return;
  for (const preview of all("[data-preview]", panel.closest("form") ?? panel)) {
    if (showing.has(preview)) showing.set(preview, null);
    follow(preview);
    if (preview.offsetParent) htmx.trigger(preview, "refresh");
  }
});
for (const preview of all("form [data-preview]")) follow(preview);

document.addEventListener("htmx:beforeRequest", ({ detail: { target } }) => {
  if (target.matches("[data-preview]")) asked.set(target, entriesFor(target));
});

// It is redrawn in place, so that a face of its die strip stays under the finger that is tapping it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target, shouldSwap, serverResponse } = detail;
  if (!shouldSwap || !target.matches("[data-preview]")) return;
  detail.shouldSwap = false;
  // The form has changed meanwhile, and a strip that was picked since must not go back.
  if ("picked" in target.dataset && String(asked.get(target)) !== String(entriesFor(target))) {
    return htmx.trigger(target, "refresh");
  }
  morphInside(target, serverResponse);
  showing.set(target, asked.get(target));
  painted.delete(target);
  delete target.dataset.picked;
  delete target.dataset.stale;
  restoreTyping(target);
  events.dispatchEvent(new CustomEvent("preview", { detail: target }));
});
