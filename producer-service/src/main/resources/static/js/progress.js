// How far along the table is.

import { byId, fill } from "./dom.js";
import { count, duration, percent, plural, rate, UNKNOWN } from "./format.js";

const ENDINGS = ["done", "notFound", "failed"];

function caveats({ rows, services }) {
  return [
    !services.database && "These are the last known counts.",
    rows.estimate && "Counts marked ≈ are estimates.",
  ];
}

export function showProgress(status) {
  const { rows } = status;
  const about = rows.estimate ? "≈ " : "";
  const finished = rows.done + rows.notFound + rows.failed;
  const any = rows.total > 0;
  fill(byId("percent"), any ? percent(finished / rows.total) : UNKNOWN);
  fill(byId("finished"), any ? `${about}${count(finished)} of ${plural(rows.total, "row")}` : "No rows counted");
  fill(byId("rate"), rate(status.rowsPerSecond));
  fill(byId("eta"), duration(status.etaSeconds));
  for (const kind of [...ENDINGS, "pending"]) {
    fill(byId(`rows-${kind}`), about + count(rows[kind]));
  }
  for (const kind of ENDINGS) {
    // A few failures among millions still get a sliver.
    byId(`bar-${kind}`).style.width = rows[kind] > 0 ? `max(2px, ${(100 * rows[kind]) / rows.total}%)` : "0";
  }
  fill(byId("counts-note"), caveats(status).filter(Boolean).join(" "));
}
