// Figures and times in words.

export const UNKNOWN = "–";

export const count = (n) => (n == null ? UNKNOWN : Math.round(n).toLocaleString("en-US"));

export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

/** A slow rate keeps a decimal, so that it does not read as a standstill. */
export const rate = (n) => (n > 0 && n < 10 ? n.toFixed(1) : count(n));

/** Rounds down, so 100% means that nothing is left. */
export const percent = (share) => `${share >= 1 ? 100 : (Math.floor(share * 1000) / 10).toFixed(1)}%`;

export function duration(seconds) {
  if (seconds == null) return UNKNOWN;
  if (seconds < 60) return `${Math.max(1, seconds)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  if (seconds < 86400) return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
  return `${count(Math.floor(seconds / 86400))} d ${Math.floor(seconds / 3600) % 24} h`;
}

export const clock = (moment) => new Date(moment).toLocaleTimeString("en-GB");

/** In the browser's zone, with the date unless it is today's. */
export function time(moment) {
  const date = new Date(moment);
  const today = date.toDateString() === new Date().toDateString();
  return today ? clock(date) : `${date.toLocaleDateString("en-GB", { dateStyle: "medium" })}, ${clock(date)}`;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A name from the API, such as "not-found", as a label. */
export const label = (name) => capital(name.replaceAll("-", " "));
