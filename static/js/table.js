// A seat's screen.
import "./tabs.js";
import "./taps.js";
import "./socket.js";
import "./charts.js";
import "./log.js";
import "./settings.js";
import "./share.js";
import "./previews.js";
import "./keys.js";
import "./device.js";
import "./attention.js";
import "./round.js";
import "./memory.js";
import "./chat.js";
import "./lists.js";
