// The game master's console: its forms are sent without leaving the page.
import { beat, PATIENCE_MS } from "./cards.js";
import { on } from "./dom.js";
import { ask } from "./network.js";
import { inquire } from "./question.js";
import { empty } from "./typed.js";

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
  home.querySelector(".problem").innerHTML = reply?.ok ? "" : problem;
  if (reply?.ok) empty(form);
  if (reply?.ok && form.dataset.then) location.assign(form.dataset.then);
  beat();
});
