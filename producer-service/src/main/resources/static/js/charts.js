// Throughput and the limit, for the last five minutes that the page has been open.

import uPlot from "../webjars/uplot/dist/uPlot.esm.js";
import { byId } from "./dom.js";
import { clock } from "./format.js";

const LONGEST_SECONDS = 300;
const SHORTEST_SECONDS = 60;
const GAP_SECONDS = 8;

const colour = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(name);
const compact = new Intl.NumberFormat("en-US", { notation: "compact" });
const area = { stroke: colour("--accent"), fill: "rgb(90 145 230 / 14%)" };

const CHARTS = {
  "throughput-chart": [{ label: "Rows per second", read: (status) => status.rowsPerSecond, ...area }],
  "limit-chart": [
    { label: "In flight", read: (status) => status.api.inFlight, ...area },
    { label: "Limit", read: (status) => status.api.limit, stroke: colour("--warn"), dash: [5, 4] },
  ],
};

/** Entries are {at, status}. One without a status breaks the line where nothing was heard. */
let history = [];
const plots = {};

function create(box, lines) {
  const size = () => ({ width: box.clientWidth, height: box.clientHeight });
  const axis = { stroke: colour("--muted"), font: "12px system-ui, sans-serif", ticks: { show: false } };
  const chart = new uPlot(
    {
      ...size(),
      cursor: { show: false },
      legend: { live: false },
      padding: [8, 26, 0, 0],
      scales: {
        x: { range: () => [Math.min(history[0].at, history.at(-1).at - SHORTEST_SECONDS), history.at(-1).at] },
        y: { range: (_, min, max) => [0, Math.max(4, max * 1.15)] },
      },
      axes: [
        { ...axis, size: 26, space: 90, grid: { show: false }, values: (_, ticks) => ticks.map((s) => clock(s * 1000)) },
        { ...axis, size: 40, grid: { stroke: colour("--line"), width: 1 }, values: (_, ticks) => ticks.map(compact.format) },
      ],
      series: [{}, ...lines.map((line) => ({ ...line, width: 2, points: { show: false } }))],
    },
    data(lines),
    box,
  );
  new ResizeObserver(() => box.clientWidth > 0 && chart.setSize(size())).observe(box);
  return chart;
}

function data(lines) {
  return [history.map(({ at }) => at), ...lines.map(({ read }) => history.map(({ status }) => status && read(status)))];
}

export function plot(status) {
  // Replicas' clocks can differ, so the browser's own orders the points.
  const at = Date.now() / 1000;
  history = history.filter((entry) => entry.at > at - LONGEST_SECONDS && entry.at < at);
  if (at - history.at(-1)?.at > GAP_SECONDS) history.push({ at: at - 1, status: null });
  history.push({ at, status });
  for (const [id, lines] of Object.entries(CHARTS)) {
    plots[id] ??= create(byId(id), lines);
    plots[id].setData(data(lines));
  }
}
