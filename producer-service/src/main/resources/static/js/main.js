// Reads the status every second and hands it to each part of the page.

import { get } from "./api.js";
import { plot } from "./charts.js";
import { showControls } from "./controls.js";
import "./customer.js";
import { showDeadLetters } from "./dead-letters.js";
import { byId } from "./dom.js";
import { showFailures } from "./failures.js";
import { showProgress } from "./progress.js";
import { showRuns } from "./runs.js";
import { askForToken, signedIn } from "./sign-in.js";
import "./spending.js";
import { showStages } from "./stages.js";
import { showLocked, showState, showUnreachable } from "./state.js";

const INTERVAL_MILLIS = 1000;
const PATIENCE_MILLIS = 5000;
const PARTS = [showState, showProgress, showStages, showControls, showRuns, showFailures, showDeadLetters, plot];

async function poll() {
  let status;
  try {
    status = await get("status", AbortSignal.timeout(PATIENCE_MILLIS));
  } catch (error) {
    if (error.status === 401) {
      showLocked();
      await askForToken();
      return poll();
    }
    showUnreachable(error);
  }
  setTimeout(poll, INTERVAL_MILLIS);
  if (status) {
    signedIn();
    byId("board").hidden = false;
    PARTS.forEach((show) => show(status));
  }
}

poll();
