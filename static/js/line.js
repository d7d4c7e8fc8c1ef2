// Keeps a screen in touch with the server: by a socket, or by polling for as long as no socket gets through.
// A sleeping tablet's socket dies without a word, so only an answered heartbeat counts as alive.
const BEAT_MS = 10000;
const ANSWER_MS = 4000;
const POLL_MS = 1500;
const DISMISSED = 4404;
const FULL = 4429;

// `receive` is told whether its message may follow a break, as any may but a routine poll's.
// Returns a function that sends a heartbeat at once.
export function keepOpen({ path, heartbeat, poll, receive, back, dismiss }) {
  const offline = document.getElementById("offline");
  let socket, deadline, retry, warning, polling;
  let failures = 0;
  let [flowing, asking, broken, full, dismissed] = [false, false, false, false, false];

  function connect() {
    const address = new URL(`${path}?language=${document.documentElement.lang}`, location);
    address.protocol = address.protocol.replace("http", "ws");
    clearTimeout(retry);
    deadline = setTimeout(lost, ANSWER_MS * 2);
    try {
      socket = new WebSocket(address);
    } catch {
      return;
    }
    socket.onopen = () => {
      answered();
      beat();
    };
    socket.onclose = ({ code }) => {
      full = code === FULL;
      offline.querySelector("[data-full]")?.toggleAttribute("hidden", !full);
      if (code === DISMISSED) end();
      else lost();
    };
    socket.onmessage = ({ data }) => {
      answered();
      // The server is there, and busy.
      if (data === "wait") return expectAnswer();
      [flowing, failures] = [true, 0];
      heard(data);
    };
  }

  function heard(data) {
    clearTimeout(warning);
    offline.hidden = true;
    document.body.dataset.live = "yes";
    if (broken) back();
    receive(data, broken || flowing);
    broken = false;
  }

  function silent() {
    document.body.dataset.live = "no";
    // A drop that mends itself at once is not worth a banner.
    if (!broken) warning = setTimeout(() => offline.toggleAttribute("hidden", false), 700);
    broken = true;
  }

  async function pollNow() {
    clearTimeout(polling);
    if (flowing || asking || full || dismissed) return;
    asking = true;
    const reply = await poll();
    asking = false;
    if (flowing) return;
    if (reply?.status === 404 || reply?.elsewhere) return end();
    if (reply?.ok) heard(reply.text);
    else silent();
    polling = setTimeout(pollNow, POLL_MS);
  }

  function expectAnswer() {
    deadline ??= setTimeout(lost, ANSWER_MS);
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
    [socket, flowing] = [null, false];
  }

  function lost() {
    if (flowing || full) silent();
    hangUp();
    clearTimeout(retry);
    retry = setTimeout(connect, Math.min(4000, 200 * 2 ** failures++) * (1 + Math.random() / 4));
    // One failure is most often a restart or a sleep, which the next socket mends.
    if (failures > 1) pollNow();
  }

  function end() {
    hangUp();
    clearTimeout(retry);
    dismissed = true;
    document.body.dataset.live = "no";
    dismiss();
  }

  function beat() {
    if (dismissed) return;
    if (socket?.readyState === WebSocket.OPEN) {
      socket.send(heartbeat());
      expectAnswer();
      return;
    }
    if (!socket && !deadline) connect();
    if (failures > 1) pollNow();
  }

  document.addEventListener("visibilitychange", () => document.hidden || beat());
  addEventListener("online", beat);
  addEventListener("offline", () => dismissed || lost());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  setInterval(beat, BEAT_MS);
  // A socket that is blocked may hang rather than fail.
  polling = setTimeout(pollNow, 2 * POLL_MS);
  connect();
  return beat;
}
