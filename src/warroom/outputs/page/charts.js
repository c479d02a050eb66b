// A table for each measure, with a small chart in each row. No two lines share a chart, so none
// has to be told from another by its colour.

function drawing(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// A point is [value, is exact], or null where nothing is known.
const inFigures = (point) => (point ? point[0].toLocaleString("en") + (point[1] ? "" : "+") : "?");
const highest = (points) => points.reduce((best, point) => Math.max(best, point?.[0] ?? 0), 1);

function plot(points, top) {
  let curve = "", area = "";
  points.forEach((point, x) => {
    if (!point) return;
    const y = (100 - (100 * point[0]) / top).toFixed(1), isFirst = !points[x - 1];
    curve += `${isFirst ? "M" : "L"}${x},${y}`;
    area += `${isFirst ? `M${x},100` : ""}L${x},${y}${points[x + 1] ? "" : `L${x},100Z`}`;
  });
  return [drawing("path", { class: "area", d: area }), drawing("path", { class: "curve", d: curve })];
}

class Charts {
  rows = [];

  constructor({ charts, players, whens }, go) {
    const last = whens.length - 1, tables = new Map();
    for (const { measure, player, points } of charts) {
      const title = player ? measure : "Totals", who = players[player];
      if (!tables.has(title)) tables.set(title, make("table", "", make("caption", "", title), make("tbody")));
      // Players share a scale, so that they can be compared.
      const top = highest(charts.filter((one) => one.measure === measure).flatMap((one) => one.points));
      const now = drawing("path", { class: "now" }), value = make("td", "value");
      const label = `From ${inFigures(points[0])} to ${inFigures(points[last])}`;
      const frame = { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", role: "img", "aria-label": label };
      const chart = drawing("svg", frame, ...plot(points, top), now);
      chart.classList.add(...(who?.look.split(" ").slice(1) ?? []));
      chart.addEventListener("click", ({ clientX }) => {
        const box = chart.getBoundingClientRect();
        go(Math.round(((clientX - box.left) / box.width) * last));
      });
      const head = make("th", "", ...(who ? [swatch(who), who.name] : [measure]));
      head.scope = "row";
      tables.get(title).tBodies[0].append(make("tr", "", head, last ? make("td", "", chart) : "", value));
      this.rows.push({ points, now, value });
    }
    fill(byId("charts"), tables.values());
  }

  show(moment) {
    for (const { points, now, value } of this.rows) {
      now.setAttribute("d", `M${moment},0V100`);
      value.textContent = inFigures(points[moment]);
    }
  }
}
