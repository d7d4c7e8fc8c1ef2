// Sends a message or a hand-over that has a file. It goes beside the outbox, so that it keeps no tap waiting.
// Its form keeps the words and the file until the server has both, and its key makes a retry count once.
import { raise } from "./banners.js";
import { on } from "./dom.js";
import { csrf, randomKey, sentElsewhere } from "./network.js";
import { queue, TRY_AGAIN } from "./outbox.js";
import { events, show, shown } from "./screen.js";
import { forgetTyping, keep, recall } from "./typed.js";

const RETRY_MS = 3000;
// A connection that has sent and heard nothing for this long is dead. Writing a large picture again takes a while.
const STALL_MS = 90000;
const { base, actUrl } = document.body.dataset;
// Each form whose file is on its way has the means to stop it here.
const underWay = new Map();

const parts = () => document.getElementById("upload");
const fileOf = (form) => form.elements.file?.files[0];
const rowOf = (form) => (form.nextElementSibling?.matches(".upload") ? form.nextElementSibling : null);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// A player who is on another tab, or who has reloaded the page, is told in a banner.
function showBanner(name, html) {
  document.getElementById("upload-news")?.remove();
  if (!html || !parts()) return;
  const banner = document.getElementById("upload-banner").content.firstElementChild.cloneNode(true);
  banner.querySelector("b").textContent = name;
  banner.querySelector("small").innerHTML = html;
  document.getElementById("banners").prepend(banner);
  raise(banner);
}

// A refusal comes from the server as HTML. The script's own words hold no markup.
function say(form, html) {
  const problem = rowOf(form)?.querySelector(".problem");
  if (problem) Object.assign(problem, { innerHTML: html, hidden: !html });
  showBanner(fileOf(form)?.name, form.offsetParent ? "" : html);
}

function isTooLarge(form) {
  const tooLarge = fileOf(form).size > Number(parts()?.dataset.maxBytes);
  say(form, tooLarge ? parts().dataset.tooLarge : "");
  return tooLarge;
}

function showChoice(form) {
  rowOf(form)?.remove();
  if (!fileOf(form) || !parts()) return;
  form.after(parts().content.cloneNode(true));
  rowOf(form).querySelector("b").textContent = fileOf(form).name;
  isTooLarge(form);
  rowOf(form).scrollIntoView({ block: "nearest" });
}

function setBusy(form, busy) {
  keep("uploading", busy ? fileOf(form).name : undefined);
  showBanner();
  form.elements.text.readOnly = busy;
  for (const control of form.querySelectorAll("button, [type=file], [type=checkbox]")) control.disabled = busy;
  rowOf(form)?.querySelector("progress").toggleAttribute("hidden", !busy);
}

function request(form, data, signal) {
  const xhr = new XMLHttpRequest();
  const bar = rowOf(form)?.querySelector("progress");
  let stall = setTimeout(() => xhr.abort(), STALL_MS);
  xhr.upload.onprogress = ({ loaded, total }) => {
    clearTimeout(stall);
    stall = setTimeout(() => xhr.abort(), STALL_MS);
    if (bar) bar.value = loaded / total;
  };
  signal.onabort = () => xhr.abort();
  xhr.open("POST", base + actUrl.replace("ACTION", form.dataset.do));
  xhr.setRequestHeader("HX-Request", "true");
  xhr.setRequestHeader("X-CSRFToken", csrf());
  return new Promise((resolve) => {
    xhr.onloadend = () => {
      clearTimeout(stall);
      resolve(xhr);
    };
    xhr.send(data);
  });
}

// Resolves to the server's last word, or to nothing if the player has cancelled.
async function deliver(form, data, signal) {
  // The taps that were made before it go first.
  const earlier = [...queue];
  while (earlier.some((tap) => queue.includes(tap)) && !signal.aborted) await pause(100);
  while (!signal.aborted) {
    const reply = await request(form, data, signal);
    if (!TRY_AGAIN.includes(reply.status)) return reply;
    if (signal.aborted) return;
    say(form, reply.getResponseHeader("Staffwork-Refusal") ? reply.responseText : parts()?.dataset.retrying);
    await pause(RETRY_MS);
  }
}

// The same message with the same file keeps its key over a reload, in case the server took it unheard.
function keyFor(form, data) {
  const { name, size, lastModified } = fileOf(form);
  const meaning = JSON.stringify([form.dataset.do, data.get("text"), data.get("to"), name, size, lastModified]);
  if (recall("upload")?.meaning !== meaning) keep("upload", { meaning, key: randomKey() });
  return recall("upload").key;
}

function settle(form, reply) {
  if (sentElsewhere(reply)) return;
  if (reply.status !== 200) {
    const fromProxy = reply.status === 413 ? parts()?.dataset.tooLarge : `HTTP ${reply.status}`;
    return say(form, reply.getResponseHeader("Staffwork-Refusal") ? reply.responseText : fromProxy);
  }
  keep("upload", undefined);
  form.reset();
  forgetTyping(form);
  showChoice(form);
  show(reply.responseText, { reply: true });
  if (form.dataset.show) document.querySelector(form.dataset.show).scrollIntoView({ block: "nearest" });
}

async function send(form, button) {
  const [data, file, stopper] = [new FormData(form), fileOf(form), new AbortController()];
  if (button?.name) data.set(button.name, button.value);
  data.set("tap", keyFor(form, data));
  data.set("_seen", shown.version);
  underWay.set(form, stopper);
  setBusy(form, true);
  // A browser cannot read a file that has been saved again since it was chosen, and would call that a network error.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes) data.set("file", new Blob([bytes]), file.name);
  const reply = bytes && (await deliver(form, data, stopper.signal));
  if (stopper.signal.aborted) return;
  underWay.delete(form);
  setBusy(form, false);
  if (reply) settle(form, reply);
  else say(form, parts()?.dataset.unreadable);
}

on("change", "[data-sends-file] [name=file]", ({ form }) => showChoice(form));
events.addEventListener("tab", () => {
  for (const form of underWay.keys()) showBanner(fileOf(form).name, form.offsetParent ? "" : parts()?.dataset.sending);
});

// The script's parts come with the panels that are fetched after the first paint.
function catchUp() {
  if (!parts()) return;
  for (const form of document.querySelectorAll("[data-sends-file]")) if (fileOf(form) && !rowOf(form)) showChoice(form);
  if (!recall("uploading") || underWay.size) return;
  showBanner(recall("uploading"), parts().dataset.interrupted);
  keep("uploading", undefined);
}
events.addEventListener("filled", catchUp);
catchUp();

on("click", "[data-drops-file]", (button) => {
  const form = button.closest(".upload").previousElementSibling;
  underWay.get(form)?.abort();
  underWay.delete(form);
  setBusy(form, false);
  form.elements.file.value = "";
  showChoice(form);
});

function onSubmit(form, event) {
  if (!fileOf(form)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!underWay.has(form) && !isTooLarge(form)) send(form, event.submitter);
}
on("submit", "[data-sends-file]", onSubmit, true);
// taps.js notes a form that was sent before this script had loaded.
for (const form of document.querySelectorAll("[data-sends-file]")) {
  if (form.earlySubmit) onSubmit(form, form.earlySubmit);
}

addEventListener("beforeunload", (event) => underWay.size && event.preventDefault());
