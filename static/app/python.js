// The shell's side of the worker: starts it, and hands it one message at a time.
import { ROOT } from "./addresses.js";

// A tablet is slower than a server, and first has to load the program.
const CONFINED_SLOWNESS = 3;
class TooDemanding extends Error {}
let [worker, deadline, isOnTrial] = [];
let queue = Promise.resolve();

// Whatever the worker was asked is then never answered.
export function stop() {
  clearTimeout(deadline);
  worker?.terminate();
}

function send(message) {
  return new Promise((resolve, reject) => {
    let isConfined = false;
    const fail = (error) => {
      stop();
      reject(isConfined ? new TooDemanding() : error);
    };
    worker.onerror = (event) => fail(new Error(event.message ?? "The worker did not load."));
    worker.onmessage = ({ data }) => {
      if (data.error) return fail(data.error);
      clearTimeout(deadline);
      isConfined = data.confinedFor > 0;
      if (isConfined) deadline = setTimeout(fail, CONFINED_SLOWNESS * data.confinedFor * 1000);
      if (data.answer) resolve(data.answer);
    };
    worker.postMessage(message);
  });
}

function inTurn(job) {
  queue = queue.then(job);
  return queue;
}

export function start(options = {}) {
  ({ isOnTrial } = options);
  worker = new Worker(`${ROOT}static/app/worker.js`, { type: "module" });
  return send({ start: options });
}

export async function endTrial() {
  await inTurn(() => send({ endTrial: {} }));
  isOnTrial = false;
}

async function respond(request) {
  try {
    return await send({ respond: request });
  } catch (error) {
    if (isOnTrial) throw error;
    // Nothing of that request was stored. A new worker says why it is refused.
    await start();
    return send({ respond: { ...request, [error instanceof TooDemanding ? "isTooDemanding" : "hasCrashed"]: true } });
  }
}

export const ask = (request) => inTurn(() => respond(request));
