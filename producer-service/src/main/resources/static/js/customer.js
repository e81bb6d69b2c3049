// Where one customer stands.

import { get } from "./api.js";
import { aside, badge, byId, element, fill, notice, pairs } from "./dom.js";
import { capital, label } from "./format.js";

const TONES = { done: "good", "not-found": "warn", failed: "bad" };

const input = byId("customer-id");
let latest;

function sourceRow({ key, status, note }) {
  return element("div", {}, badge(label(status), TONES[status]), ` Source row ${key}`, note && aside(capital(note)));
}

function describe({ id, rows, details }) {
  const value = (text) => text ?? element("span", { className: "muted" }, "NULL");
  return [
    ...rows.map(sourceRow),
    rows.length === 0 && element("p", {}, `No source row has the id “${id}”.`),
    details ? pairs("facts", Object.entries(details).map(([column, text]) => [column, value(text)])) : aside("No details are stored."),
  ];
}

/** The id is sent as it is: one with a trailing space is another customer. */
export async function lookUp(id) {
  latest?.abort();
  latest = new AbortController();
  const { signal } = latest;
  input.value = id;
  input.focus();
  fill(byId("customer"), aside("Looking…"));
  try {
    fill(byId("customer"), describe(await get(`customer?id=${encodeURIComponent(id)}`, signal)));
  } catch (error) {
    if (!signal.aborted) fill(byId("customer"), notice("bad", error.message));
  }
}

byId("look-up").onsubmit = (event) => {
  event.preventDefault();
  lookUp(input.value);
};
