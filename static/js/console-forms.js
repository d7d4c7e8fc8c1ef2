// Sends the forms of a console's pages without leaving the page, so that a refusal or a lost network loses nothing.
import { on } from "./dom.js";
import { followParts } from "./follow.js";
import { ask } from "./network.js";
import { inquire } from "./question.js";
import { empty } from "./typed.js";

const PATIENCE_MS = 30000;

// If the player backs out of a question, the reply is that question.
async function send(address, body) {
  body.set("asks", "true");
  const reply = await ask(address, { method: "POST", body }, PATIENCE_MS);
  const choice = reply?.question && (await inquire(reply.text));
  if (!choice) return reply;
  body.append("answers", choice);
  return send(address, body);
}

on("submit", "[data-to]", async (form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const home = form.closest("[data-reports]");
  const body = new FormData(form);
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  const address = event.submitter?.dataset.to ?? form.dataset.to;
  form.ariaBusy = "true";
  const reply = await send(address, body);
  form.ariaBusy = null;
  if (reply?.question) return;
  const problem = reply?.refusal ? reply.text : document.getElementById("failed").innerHTML;
  home.querySelector(":scope > .problem").innerHTML = reply?.ok ? "" : problem;
  document.dispatchEvent(new Event("form-sent"));
  if (!reply?.ok) return;
  empty(form);
  if (form.dataset.then) location.assign(form.dataset.then);
  else if (form.closest("[data-reloads]")) location.reload();
  else followParts(reply.text);
});
