// Backfill and retry. Each starts only the very request whose estimate is on the screen.

import { post } from "./api.js";
import { dialog } from "./dialog.js";
import { aside, fill, notice, pairs } from "./dom.js";
import { capital, count, duration, label, plural } from "./format.js";

function describe({ rows, heldAnswers, calls, seconds, notes }) {
  const figures = [["Rows", count(rows)], ["API calls", count(calls)], ["Time", rows > 0 ? duration(seconds) : duration(null)]];
  return notice(
    "busy estimate",
    pairs("figures", figures),
    heldAnswers > 0 && aside(`Held answers cover ${plural(heldAnswers, "row")} without a call.`),
    notes.map((note) => aside(capital(note))),
  );
}

/** The id names both the dialog and the API's path. Enter submits the form, which only ever estimates. */
function spending(id, read) {
  const { node, form, fields, result, act } = dialog(id, { submitted: estimate });
  const start = form.querySelector(".start");
  let estimating;

  function withdraw() {
    estimating?.abort();
    start.disabled = true;
    fill(result);
  }

  async function estimate() {
    withdraw();
    estimating = new AbortController();
    const { signal } = estimating;
    const request = read(fields);
    fill(result, aside("Counting rows. This spends nothing…"));
    try {
      fill(result, describe(await post(`${id}/estimate`, request, signal)));
      start.onclick = () => act(() => begin(request));
      start.disabled = false;
    } catch (error) {
      if (!signal.aborted) fill(result, notice("bad", error.message));
    }
  }

  async function begin(request) {
    start.disabled = true;
    const { run, notes } = await post(id, request);
    return [`${label(run.kind)} ${run.id} has started.`, ...notes.map(capital)].join(" ");
  }

  form.oninput = withdraw;
  node.onclose = withdraw;
}

const text = (field) => field.value.trim() || null;

spending("backfill", ({ from, to, where, limit, refresh }) => ({
  from: text(from),
  to: text(to),
  where: text(where),
  limit: limit.valueAsNumber || null,
  refresh: refresh.checked,
}));

spending("retry", ({ notFound }) => ({ notFound: notFound.checked }));
