// The Enter key presses the button that belongs with its box. A browser would press the form's first, whatever it does.
import { all, isTick, on } from "./dom.js";

function buttonsNear(input) {
  for (let group = input.parentElement; input.form.contains(group); group = group.parentElement) {
    const buttons = all("button", group).filter((button) => button.type === "submit" && !button.matches(".face"));
    if (buttons.length) return buttons;
  }
  return [];
}

on("keydown", "form input", (input, event) => {
  if (event.key !== "Enter" || event.isComposing || input.type === "file") return;
  event.preventDefault();
  if (isTick(input) || event.repeat) return;
  const buttons = buttonsNear(input);
  const meant = [`:is([data-enter=""], [data-enter="${input.name}"])`, ".primary"]
    .map((mark) => buttons.find((button) => button.matches(mark)))
    .find(Boolean);
  const button = meant ?? buttons[0];
  // A tablet's Return key also closes its keyboard, so it must not roll an attack that is half described.
  if (
    "deliberate" in input.form.dataset &&
    !input.matches(".real-dice, [data-slot]") &&
    !meant?.matches("[data-enter]")
  ) {
    const blank = all("[aria-required], [data-wanted]", input.form).find((box) => !box.value.trim());
    (blank ?? button)?.focus({ preventScroll: true });
  } else if (meant || buttons.length === 1) {
    button.click();
  } else {
    button?.focus();
  }
});
