// The state in a word, why work waits, and whether the figures on the page are current.

import { byId, element, fill, notice } from "./dom.js";
import { capital, time } from "./format.js";

const TONES = { working: "good", idle: "", paused: "warn", waiting: "bad" };

let lastHeard;

function headline(word, tone, current) {
  fill(byId("state"), word);
  byId("state").className = `badge ${tone}`;
  document.title = `${word} · custsync`;
  byId("controls").disabled = !current;
  byId("board").classList.toggle("stale", !current);
}

function reasons({ state, waiting }) {
  const lines = waiting.map(({ reason, since }) =>
    element("li", {}, capital(reason), since && element("span", { className: "muted" }, ` (since ${time(since)})`)),
  );
  const heldUp = state === "waiting" || state === "paused";
  const title = element("strong", {}, heldUp ? "Why it is waiting" : "Needs your attention");
  return notice(heldUp ? TONES[state] : "", title, element("ul", {}, lines));
}

export function showState(status) {
  lastHeard = status.at;
  headline(capital(status.state), TONES[status.state], true);
  fill(byId("name"), status.name !== "custsync" && status.name);
  fill(byId("unreachable"));
  fill(byId("waiting"), status.waiting.length > 0 && reasons(status));
}

export function showUnreachable(error) {
  headline("Unreachable", "bad", false);
  const text = [
    error.status !== 0 && error.message,
    lastHeard && `The figures below are from ${time(lastHeard)}.`,
    "This page keeps trying.",
  ];
  const title = element("strong", {}, "The producer cannot be reached. ");
  fill(byId("unreachable"), notice("bad", title, text.filter(Boolean).join(" ")));
  fill(byId("waiting"));
}

export function showLocked() {
  headline("Locked", "", false);
  fill(byId("unreachable"));
  fill(byId("waiting"));
}
