// The active runs, the latest ended ones, and the replay.

import { get } from "./api.js";
import { aside, badge, byId, element, fill, table } from "./dom.js";
import { capital, count, label, percent, plural, time } from "./format.js";
import { reloader } from "./reloader.js";

const ENDED_SHOWN = 5;
const COLUMNS = [
  ["Run"],
  ["State"],
  ["Scope", "prose"],
  ["Progress"],
  ["Requested", "number labelled"],
  ["Started", "number labelled"],
];
const TONES = { running: "busy", draining: "busy", finished: "good", cancelled: "", failed: "bad" };

let active = [];
let ended = [];
let replay = null;

/** Sweeps recur all day, and most find nothing. */
const worthShowing = (run) => !(run.kind.endsWith("sweep") && run.state === "finished" && run.requested === 0);

const progress = (name, share) => [element("progress", { value: share, ariaLabel: `Progress of ${name}` }), percent(share)];

function runRow(run) {
  const name = `${label(run.kind)} ${run.id}`;
  const scope = [
    run.from == null ? `Keys up to ${run.to}` : `Keys ${run.from} to ${run.to}`,
    run.limit != null && `, at most ${plural(run.limit, "row")}`,
    run.where != null && element("span", {}, ", where ", element("code", {}, run.where)),
    run.problem != null && aside(capital(run.problem)),
  ];
  const state = badge(label(run.state), TONES[run.state]);
  return [name, state, scope, progress(name, run.progress), count(run.requested), time(run.createdAt)];
}

function replayRow({ id, state, since, read, progress: share, uncovered }) {
  const name = `Replay ${id}`;
  const scope = [
    since == null ? "Every answer that Kafka keeps" : `Answers since ${time(since)}`,
    `; ${count(read)} read`,
    uncovered > 0 && aside(`The topic did not cover ${plural(uncovered, "done row")}.`),
  ];
  return [name, badge(label(state), TONES[state]), scope, progress(name, share), null, null];
}

function draw() {
  const rows = [...active.map(runRow), ...(replay ? [replayRow(replay)] : []), ...ended.map(runRow)];
  fill(byId("runs"), rows.length > 0 ? table(COLUMNS, rows) : aside("No run has requested a row lately."));
}

const reload = reloader(
  async () => {
    const runs = await get("runs");
    ended = runs.filter((run) => run.endedAt != null && worthShowing(run)).slice(0, ENDED_SHOWN);
    if (replay?.state === "running") replay = await get("replay");
    draw();
  },
  // The rows stay as they are; the status says what is down.
  () => {},
);

export function showReplay(started) {
  replay = started;
  draw();
}

export function showRuns(status) {
  active = status.runs;
  ended = ended.filter(({ id }) => !active.some((run) => run.id === id));
  replay = status.replay ?? replay;
  draw();
  // A short run can start and end between two polls, so time passing counts as a change too.
  if (status.services.database) reload([active.map((run) => run.id), status.replay?.id, Math.floor(Date.now() / 3000)]);
}
