// Keeps a socket open. A sleeping tablet's socket dies without a word, so only an answered heartbeat counts as alive.
const BEAT_MS = 10000;
const ANSWER_MS = 4000;
const DISMISSED = 4404;
const FULL = 4429;

// Returns a function that sends a heartbeat at once.
export function keepOpen({ path, heartbeat, receive, back, dismiss }) {
  const offline = document.getElementById("offline");
  let socket, deadline, retry, warning, failures = 0, dismissed = false;

  function connect() {
    const address = new URL(`${path}?language=${document.documentElement.lang}`, location);
    address.protocol = address.protocol.replace("http", "ws");
    clearTimeout(retry);
    socket = new WebSocket(address);
    deadline = setTimeout(lost, ANSWER_MS * 2);
    socket.onopen = () => {
      answered();
      beat();
    };
    socket.onclose = ({ code }) => {
      offline.querySelector("[data-full]")?.toggleAttribute("hidden", code !== FULL);
      if (code !== DISMISSED) return lost();
      hangUp();
      dismissed = true;
      dismiss();
    };
    socket.onmessage = ({ data }) => {
      answered();
      clearTimeout(warning);
      if (failures) back();
      failures = 0;
      offline.hidden = true;
      document.body.dataset.live = "yes";
      receive(data);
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

  function beat() {
    if (dismissed) return;
    if (!socket) return connect();
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(heartbeat());
    deadline ??= setTimeout(lost, ANSWER_MS);
  }

  document.addEventListener("visibilitychange", () => document.hidden || beat());
  addEventListener("online", beat);
  addEventListener("offline", () => dismissed || lost());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  setInterval(beat, BEAT_MS);
  connect();
  return beat;
}
