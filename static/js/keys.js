// Keyboard shortcuts: digits for the tabs, and whatever carries data-key.

const toggle = document.getElementById("shortcuts");
toggle.checked = !document.cookie.includes("staffwork_keys=off");
toggle.addEventListener("change", () => {
  document.cookie = `staffwork_keys=${toggle.checked ? "on" : "off"}; path=/; max-age=34560000; samesite=lax`;
});

addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (typing && event.key === "Escape") event.target.blur();
  if (typing || !toggle.checked || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const digit = event.code.match(/^Digit([1-9])$/)?.[1];
  const marked = [...document.querySelectorAll("[data-key]")].find((element) => element.dataset.key === event.key);
  const target = marked ?? (digit && document.querySelectorAll(".tabs a")[digit - 1]);
  if (!target) return;
  event.preventDefault();
  target.matches("input") ? target.focus() : target.click();
});
