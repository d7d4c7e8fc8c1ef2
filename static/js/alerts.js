// Fetches the scripts of alerts once they are needed.
import { storage } from "./dom.js";
import { events } from "./screen.js";

events.addEventListener("preview", ({ detail }) => detail.id === "alert-list" && import("./alert-card.js"));
if (storage("localStorage").get("chime")) import("./chime.js");
