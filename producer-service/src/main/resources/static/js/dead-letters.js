// Unreadable messages, read from Kafka only while their section is open.

import { get } from "./api.js";
import { aside, byId, element, fill, notice } from "./dom.js";
import { count, plural, time } from "./format.js";
import { reloader } from "./reloader.js";

const section = byId("dead-letters");
let known;

function letter({ at, source, reason, bytes, text }) {
  const where = aside(`${time(at)} · ${source} · ${plural(bytes, "byte")}`);
  return element("div", {}, element("p", {}, reason), where, element("pre", {}, text));
}

const reload = reloader(
  async () => {
    const { count: all, letters } = await get("dead-letters");
    fill(
      byId("letters"),
      all === 0 && aside("Kafka holds no unreadable message."),
      all > letters.length && aside(`These are the latest ${count(letters.length)}.`),
      letters.map(letter),
    );
  },
  (error) => fill(byId("letters"), notice("bad", error.message)),
);

section.ontoggle = () => section.open && reload([known]);

export function showDeadLetters({ deadLetters }) {
  known = deadLetters;
  fill(byId("dead-letter-count"), count(known));
  if (section.open) reload([known]);
}
