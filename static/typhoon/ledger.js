// The ledger's earlier lines are fetched as their fold opens, and follow the ledger while it stays open.
import { events } from "../js/screen.js";

function refresh() {
  const lines = document.querySelector("#earlier-lines[open] [data-preview]");
  if (lines) htmx.trigger(lines, "refresh");
}

document.getElementById("p-ledger-lines").addEventListener("toggle", refresh, true);
events.addEventListener("panel", ({ detail }) => detail.id === "p-ledger-lines" && refresh());
