// Two notes, when somebody else's tap makes it this seat's move or hands it over.
import { storage } from "./dom.js";
import { events } from "./screen.js";

const NOTES_HZ = [660, 880];
const device = storage("localStorage");
const myMove = () => document.querySelector("[data-title]").dataset.title.startsWith("●");
const { role } = document.body.dataset;
const lastHandOver = () => document.querySelector(`#entries > .kind-hand-over:not(.side-${role})`)?.id ?? "";
let [wasMine, handOver, theirs] = [myMove(), lastHandOver(), false];
let audio;

export const wanted = () => Boolean(device.get("chime"));

function wake() {
  if (!wanted()) return;
  audio ??= new AudioContext();
  audio.resume();
}

function ring() {
  wake();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const at = audio.currentTime + index * 0.18;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.7);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.7);
  }
}

export function want(on) {
  device.set("chime", on);
  if (wanted()) ring();
}

// A browser lets a page make a sound only after a touch.
addEventListener("click", wake);
events.addEventListener("landed", ({ detail }) => {
  theirs ||= !detail.ours;
});
events.addEventListener("shown", () => {
  const called = myMove() && (!wasMine || lastHandOver() > handOver);
  if (called && theirs && wanted()) ring();
  [wasMine, handOver, theirs] = [myMove(), lastHandOver(), false];
});
