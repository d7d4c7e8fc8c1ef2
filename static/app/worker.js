// Runs Django in Pyodide. It answers one request at a time, and only once what that request changed is stored.
import { DATA_DIR, DatabaseFile } from "./database-file.js";
import { ROOT, SCOPE } from "./release.js";
import { read } from "./storage.js";

const WASM_PAGE_BYTES = 65536;
let pyodide, handler, database, file;
let [isTooDemanding, spareMemory] = [false, Number.POSITIVE_INFINITY];

// config/app/programs.py calls these around a program that reads a user's file.
const confining = {
  confine(seconds, maxMemory) {
    if (isTooDemanding) return false;
    spareMemory = maxMemory;
    postMessage({ confinedFor: seconds });
    return true;
  },
  release() {
    spareMemory = Number.POSITIVE_INFINITY;
    postMessage({ confinedFor: 0 });
  },
};
// A tablet would kill the whole page long before WebAssembly ran out of memory.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (pages * WASM_PAGE_BYTES > spareMemory) throw new RangeError("This program may have no more memory.");
  spareMemory -= pages * WASM_PAGE_BYTES;
  return grow.call(this, pages);
};

// Puts the libraries and Staffwork's own code in Python's file system.
async function addFiles(FS, { sitePackages }) {
  const [index, tree] = await Promise.all([fetch(`${ROOT}python.json`), fetch(`${ROOT}python.bin`)]);
  const [files, bytes] = await Promise.all([index.json(), tree.arrayBuffer()]);
  for (const [name, start, end] of files) {
    const path = `${sitePackages}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new Uint8Array(bytes, start, end - start), { canOwn: true });
  }
}

async function loadPython() {
  const { loadPyodide } = await import(`${ROOT}pyodide/pyodide.mjs`);
  const env = {
    DJANGO_SETTINGS_MODULE: "config.app.settings",
    STAFFWORK_DATA_DIR: DATA_DIR,
    APP_URL: SCOPE,
    APP_STATIC_URL: `${ROOT}static/`,
  };
  pyodide = await loadPyodide({ indexURL: `${ROOT}pyodide/`, env, fsInit: addFiles });
  pyodide.registerJsModule("worker", confining);
  ({ handler, database } = pyodide.pyimport("config.app.start"));
}

async function forgetChanges() {
  database.close();
  file = new DatabaseFile(pyodide.FS, await read());
}

async function start({ isUpdate }) {
  const [stored] = await Promise.all([read(), loadPython()]);
  const hasGames = stored.bytes.length > 0;
  file = new DatabaseFile(pyodide.FS, stored);
  if (!database.prepare(isUpdate)) return { isOutdated: true };
  try {
    await file.save(isUpdate && hasGames ? stored.bytes : undefined);
  } catch (error) {
    // The games must open even on a full device, so that they can be copied.
    if (isUpdate || !hasGames) throw error;
    await forgetChanges();
  }
  return {};
}

function asReply(answer) {
  const [head, body] = answer.toJs();
  answer.destroy();
  return { ...JSON.parse(head), body };
}

async function respond(request, mayRetry = true) {
  const { url, method, headers, body } = request;
  const head = JSON.stringify({ url, method, headers });
  if (request.hasCrashed) return asReply(handler.refuse(head, "crashed"));
  isTooDemanding = request.isTooDemanding;
  const reply = asReply(handler.answer(head, body));
  try {
    await file.save();
    return reply;
  } catch (error) {
    await forgetChanges();
    if (mayRetry && error.name !== "QuotaExceededError") return respond(request, false);
    // A page or a copy of the game is still given. All that is lost is the log's note of it.
    const onlyReads = method === "GET" || "Content-Disposition" in reply.headers;
    return onlyReads ? reply : asReply(handler.refuse(head, "not stored"));
  }
}

// The shell sends nothing more until it has the answer.
addEventListener("message", async ({ data }) => {
  try {
    postMessage({ answer: await (data.url ? respond(data) : start(data)) });
  } catch (error) {
    console.error(error);
    postMessage({ error: { name: error.name, message: String(error.message).trim().split("\n").at(-1) } });
  }
});
