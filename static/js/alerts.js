// Fetches the scripts of alerts once they are needed.
import { storage } from "./dom.js";
import { events } from "./screen.js";

const fetchCard = () => document.querySelector("#alert-list > *") && import("./alert-card.js");
events.addEventListener("preview", fetchCard);
fetchCard();
if (storage("localStorage").get("chime")) import("./chime.js");
