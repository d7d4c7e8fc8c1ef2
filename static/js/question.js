// A question from the server, in a dialog.
import { on } from "./dom.js";
import { open } from "./page.js";

// The answer that a number box stands for, or a blank while it holds no whole number.
export function typedAnswer(button) {
  const box = button.parentElement.querySelector("[data-number-for]");
  const number = box.value.trim().replace(/[−–]/, "-");
  const sound = /^[+-]?\d+$/.test(number);
  box.ariaInvalid = String(!sound);
  if (!sound) box.focus();
  return sound ? `${box.dataset.numberFor}=${number}` : "";
}

on(
  "keydown",
  "[data-number-for]",
  (box, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    box.nextElementSibling.click();
  },
  true,
);

// Resolves to the choice, which is blank if the player thinks better of it.
export function inquire(html) {
  document.body.insertAdjacentHTML("beforeend", html);
  const dialog = document.body.lastElementChild;
  htmx.process(dialog);
  open(dialog);
  return new Promise((resolve) => {
    const done = (choice) => {
      dialog.remove();
      resolve(choice);
    };
    dialog.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (!button?.matches("[data-sends-number]")) return button && done(button.value);
      const answer = typedAnswer(button);
      if (answer) done(answer);
    });
    dialog.addEventListener("close", () => done(""));
  });
}
