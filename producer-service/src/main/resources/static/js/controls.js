// The controls that start no spending of their own: pause and resume, limit, replay and cancel.

import { post } from "./api.js";
import { dialog } from "./dialog.js";
import { byId, fill, toast } from "./dom.js";
import { count } from "./format.js";
import { showReplay } from "./runs.js";

let status;

const command = async (path, body) => (await post(path, body)).message;

export function showControls(latest) {
  status = latest;
  fill(byId("pause"), status.paused ? "Resume" : "Pause");
  byId("open-cancel").disabled = status.runs.length === 0 && !status.replay;
}

byId("pause").onclick = () =>
  command(status.paused ? "resume" : "pause").then(toast, (error) => toast(error.message, "bad"));

const limit = dialog("limit", {
  opened() {
    const { concurrencyLimit, rateLimit, maxConcurrency, maxRate } = status.api;
    limit.fields.concurrency.value = concurrencyLimit ?? "";
    limit.fields.rate.value = rateLimit ?? "";
    fill(byId("ceilings"), `The settings allow ${count(maxConcurrency)} in flight${maxRate ? ` and ${maxRate}` : ""}.`);
  },
  submitted() {
    const { concurrency, rate } = limit.fields;
    limit.act(() => command("limit", { concurrency: concurrency.valueAsNumber || "off", rate: rate.value.trim() || "off" }));
  },
});

const replay = dialog("replay", {
  submitted() {
    const since = replay.fields.since.value;
    replay.act(async () => {
      const started = await post("replay", { since: since ? new Date(since).toISOString() : null });
      showReplay(started);
      return `Replay ${started.id} has started.`;
    });
  },
});

const cancel = dialog("cancel", { submitted: () => cancel.act(() => command("cancel")) });
