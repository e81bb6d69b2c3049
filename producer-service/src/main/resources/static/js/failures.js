// Failed and not found rows by reason, and their export.

import { get, getFile } from "./api.js";
import { lookUp } from "./customer.js";
import { aside, badge, byId, element, fill, notice, table, toast } from "./dom.js";
import { count, label, plural } from "./format.js";
import { reloader } from "./reloader.js";

const GROUPS_SHOWN = 20;
const COLUMNS = [["Outcome"], ["Rows", "number labelled"], ["Reason", "prose"], ["Example", "prose labelled"]];

function row({ kind, rows, reason, example }) {
  const link = example && element("button", { type: "button", className: "link", onclick: () => lookUp(example) }, example);
  return [badge(label(kind), kind === "failed" ? "bad" : "warn"), count(rows), reason, link];
}

function draw({ groups }) {
  const more = groups.length - GROUPS_SHOWN;
  fill(
    byId("failures"),
    groups.length > 0 ? table(COLUMNS, groups.slice(0, GROUPS_SHOWN).map(row)) : aside("No row is failed or not found."),
    more > 0 && aside(`The export has ${plural(more, "more reason")}.`),
  );
  byId("export").disabled = byId("open-retry").disabled = groups.length === 0;
}

const reload = reloader(
  async () => draw(await get("failures")),
  (error) => fill(byId("failures"), notice("bad", error.message)),
);

export function showFailures({ rows, heldAnswers, runs, services }) {
  if (heldAnswers > 0) byId("open-retry").disabled = false;
  if (!byId("failures").hasChildNodes()) fill(byId("failures"), aside("Not read yet."));
  // A retry can change a reason and leave the counts as they were.
  const retries = runs.filter((run) => run.kind.startsWith("retry")).map((run) => run.id);
  if (services.database) reload([rows.failed, rows.notFound, heldAnswers, retries]);
}

// A plain link could not carry the token.
byId("export").onclick = async () => {
  toast("Preparing failures.csv…");
  try {
    const href = URL.createObjectURL(await getFile("failures.csv"));
    element("a", { href, download: "failures.csv" }).click();
    URL.revokeObjectURL(href);
    toast("Exported failures.csv.");
  } catch (error) {
    toast(`The export failed. ${error.message}`, "bad");
  }
};
