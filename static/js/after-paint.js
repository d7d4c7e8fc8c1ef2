// The scripts that a seat's screen can be painted without.
import "./alerts.js";
import "./attention.js";
import "./device.js";
import "./keys.js";
import "./lists.js";
import "./memory.js";
import "./round.js";
import "./search.js";
import "./settings.js";
import "./unanswered.js";
import "./upload.js";
import "./viewer.js";
import "./waiting-rolls.js";
import { fetchCharts } from "./charts.js";
import { events } from "./screen.js";
import { offerSharing } from "./share.js";
import { connect } from "./socket.js";

const CHARTS_PATIENCE_MS = 3000;

events.addEventListener("preview", offerSharing);

// Connects once the closed tabs and the charts have been fetched, so that a live screen is ready to lose the network.
export async function goLive(panels) {
  const impatient = new Promise((resolve) => setTimeout(resolve, CHARTS_PATIENCE_MS));
  await Promise.all([panels, Promise.race([fetchCharts(), impatient])]);
  offerSharing();
  connect();
}
