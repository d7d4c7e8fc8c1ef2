// A table that is added or undone changes the tabs and the charts, so the page loads again. What is typed survives that.
import { events } from "../js/screen.js";

const added = () => document.getElementById("edition").dataset.added;
const drawn = added();
events.addEventListener("shown", () => added() !== drawn && location.reload());
