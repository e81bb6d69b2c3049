// Builds the page's elements. A string only ever becomes a text node, so nothing from outside can become markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat().filter((child) => child != null && child !== false);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

/** Leaves alone the children that have not changed, so selections last and screen readers do not repeat them. */
export function fill(node, ...children) {
  const wanted = [...element("div", {}, ...children).childNodes];
  wanted.forEach((child, i) => {
    const old = node.childNodes[i];
    if (!old) node.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (node.childNodes.length > wanted.length) node.lastChild.remove();
}

export const badge = (text, tone = "") => element("span", { className: `badge ${tone}` }, text);

export const notice = (tone, ...children) => element("div", { className: `notice ${tone}` }, ...children);

export const aside = (text) => element("p", { className: "muted small" }, text);

/** A description list of [term, value] pairs. */
export function pairs(className, entries) {
  const entry = ([term, value]) => element("div", {}, element("dt", {}, term), element("dd", {}, value));
  return element("dl", { className }, entries.map(entry));
}

/** Columns are [title, class]. On a narrow screen the titles go, and a cell of class "labelled" shows its own. */
export function table(columns, rows) {
  const head = columns.map(([title, className = ""]) => element("th", { scope: "col", className }, title));
  const cell = (content, i) => {
    const node = element("td", { className: columns[i][1] ?? "" }, content);
    node.dataset.label = columns[i][0];
    return node;
  };
  return element(
    "table",
    { className: "list" },
    element("thead", {}, element("tr", {}, head)),
    element("tbody", {}, rows.map((row) => element("tr", {}, row.map(cell)))),
  );
}

const TOAST_MILLIS = 15_000;

/** Shows what a control did for a while, and a failure until it is dismissed. */
export function toast(text, tone = "") {
  const dismiss = () => shown.remove();
  const button = element("button", { type: "button", className: "link", onclick: dismiss }, "Dismiss");
  const shown = notice(tone, element("p", {}, text), button);
  byId("toast").replaceChildren(shown);
  if (tone !== "bad") setTimeout(dismiss, TOAST_MILLIS);
}
