// The game master's console, which looks for changes as soon as one of its own forms has been sent.
import "./console-forms.js";
import { beat } from "./cards.js";

document.addEventListener("form-sent", beat);
