// A browser joins the lines that are pasted into a one-line box with spaces, which would make one name of a whole list.
import { changed, on } from "./dom.js";

on("paste", "input[data-list], input[data-letters]", (box, event) => {
  const pasted = event.clipboardData.getData("text");
  if (!/[\t\r\n]/.test(pasted)) return;
  event.preventDefault();
  const names = pasted.split(/[\t\r\n]+/).filter((name) => name.trim());
  box.setRangeText(names.join(", "), box.selectionStart, box.selectionEnd, "end");
  changed(box);
});
