// Keeps the socket open. A sleeping tablet's socket dies without a word, so only an answered heartbeat counts as alive.
import { events, show, shown, whenStill } from "./screen.js";

const BEAT_MS = 10000;
const ANSWER_MS = 4000;
const DISMISSED = 4404;
const offline = document.getElementById("offline");
let socket, deadline, retry, warning, failures = 0, dismissed = false;

function connect() {
  const address = new URL(`${document.body.dataset.base}live/?language=${document.documentElement.lang}`, location);
  address.protocol = address.protocol.replace("http", "ws");
  clearTimeout(retry);
  socket = new WebSocket(address);
  deadline = setTimeout(lost, ANSWER_MS * 2);
  socket.onopen = () => {
    answered();
    beat();
  };
  socket.onclose = ({ code }) => (code === DISMISSED ? dismiss() : lost());
  socket.onmessage = ({ data }) => {
    answered();
    clearTimeout(warning);
    if (failures) events.dispatchEvent(new Event("back"));
    failures = 0;
    offline.hidden = true;
    document.body.dataset.live = "yes";
    if (data !== "ok") whenStill(() => show(data));
  };
}

function answered() {
  clearTimeout(deadline);
  deadline = null;
}

function hangUp() {
  answered();
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
  }
  socket = null;
  document.body.dataset.live = "no";
}

function lost() {
  hangUp();
  // A drop that mends itself at once is not worth a banner.
  if (!failures) warning = setTimeout(() => (offline.hidden = false), 700);
  clearTimeout(retry);
  retry = setTimeout(connect, Math.min(4000, 200 * 2 ** failures++) * (1 + Math.random() / 4));
}

function dismiss() {
  hangUp();
  dismissed = true;
  if (document.getElementById("hand-back")) return location.reload();
  document.getElementById("dismissed").hidden = false;
}

function beat() {
  if (dismissed) return;
  if (!socket) return connect();
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(`${shown.version} ${shown.number}`);
  deadline ??= setTimeout(lost, ANSWER_MS);
}

let gap;
events.addEventListener("gap", () => {
  // What is missing is usually just behind.
  clearTimeout(gap);
  gap = setTimeout(beat, 150);
});
events.addEventListener("caught-up", ({ detail }) => {
  htmx.ajax("GET", `${document.body.dataset.base}missed/?after=${detail}`, { source: "#missed", target: "#missed" });
});
document.addEventListener("visibilitychange", () => document.hidden || beat());
addEventListener("online", beat);
addEventListener("offline", () => dismissed || lost());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
setInterval(beat, BEAT_MS);
connect();
