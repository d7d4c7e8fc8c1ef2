// A result's Apply button says what it will add, as the players adjust the amounts.
import { all, on } from "../js/dom.js";
import { events } from "../js/screen.js";

function showAmounts(form) {
  for (const part of all("[data-amount]", form)) {
    const amount = Number(form.elements[part.dataset.amount].value.replace("−", "-")) || 0;
    part.querySelector("b").textContent = amount > 0 ? `+${amount}` : `−${-amount}`;
    part.hidden = !amount;
  }
}
on("input", "form.result", showAmounts);
events.addEventListener("shown", () => all("form.result").forEach(showAmounts));
