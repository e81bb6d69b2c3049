// The three stages: whether each is running, and what waits for it.

import { aside, badge, byId, element, fill, pairs } from "./dom.js";
import { capital, count, plural, rate, UNKNOWN } from "./format.js";

function stage(id, { health, lag, unit, facts, note }) {
  fill(
    byId(id),
    element("div", { className: "heading" }, element("h2", {}, capital(id)), health),
    element("p", { className: "lag" }, element("strong", {}, count(lag)), ` ${unit}`),
    pairs("facts", facts),
    note && aside(capital(note)),
  );
}

/** Replicas are heard through Kafka and the leader through the database; without those, nothing is known. */
function health(known, running, up, down) {
  if (!known) return badge("Unknown");
  return running ? badge(up, "good") : badge(down, "bad");
}

const connection = (reachable) => (reachable ? "connected" : badge("No answer", "bad"));

function operatorLimit({ concurrencyLimit, rateLimit }) {
  return [concurrencyLimit && `${count(concurrencyLimit)} in flight`, rateLimit].filter(Boolean).join(", ") || "none";
}

export function showStages({ lag, api, capture, services, heldAnswers, replay }) {
  const replicas = (n) => health(services.kafka, n > 0, plural(n, "replica"), "Not running");
  stage("producer", {
    health: health(services.database, services.leader, "Leading", "No leader"),
    lag: lag.producer,
    unit: "rows to request",
    facts: [
      ["Capture of new rows", capture.mode ?? UNKNOWN],
      ["Database", connection(services.database)],
      ["Kafka", connection(services.kafka)],
    ],
    note: capture.note,
  });
  stage("enrichment", {
    health: replicas(services.enrichment),
    lag: lag.live == null || lag.backfill == null ? null : lag.live + lag.backfill,
    unit: lag.live > 0 ? `calls to make, ${count(lag.live)} for new rows` : "calls to make",
    facts: [
      ["In flight", `${count(api.inFlight)} of ${count(api.limit)}, at ${rate(api.callsPerSecond)}/s`],
      ["Calls since start", count(api.calls) + (api.refused > 0 ? `, ${count(api.refused)} throttled` : "")],
      ["Your limit", operatorLimit(api)],
    ],
  });
  stage("writer", {
    health: replicas(services.writer),
    lag: lag.writer,
    unit: "outcomes to write",
    facts: [
      ["Answers held, not stored", count(heldAnswers)],
      ["Replay", replay ? `${count(replay.read)} of ${count(replay.total)}` : "none running"],
    ],
  });
}
