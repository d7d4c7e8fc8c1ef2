// The live log stays tidy as entries come.
import { tidy } from "./entries.js";
import { events } from "./screen.js";

for (const type of ["shown", "tab"]) events.addEventListener(type, tidy);
