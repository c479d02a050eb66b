// The charts: a table for each measure, with a small chart in each row.
//
// No two lines share a chart, so nobody has to tell them apart by colour. A chart has one point
// for each moment. A point is [value, isExact], or null if the value is unknown.

// In a chart's SVG, x is the moment, and y goes from 0 at the top to this at the bottom.
const CHART_HEIGHT = 100;

// A point as text: "1,200", or "1,200+" if that is only a lower bound, or "?".
function formatPoint(point) {
  if (!point) return "?";
  const [value, isExact] = point;
  const number = value.toLocaleString("en");
  return isExact ? number : `${number}+`;
}

// The highest value of a measure, and at least 1. Players share a scale so they can be compared.
function highestValue(charts, measure) {
  let highest = 1;
  for (const chart of charts) {
    if (chart.measure !== measure) continue;
    for (const point of chart.points) {
      if (!point) continue;
      const [value] = point;
      highest = Math.max(highest, value);
    }
  }
  return highest;
}

// The SVG paths of a chart's curve and of the area under it. Unknown points leave a gap in both.
function chartPaths(points, highest) {
  let curve = "";
  let area = "";
  for (const [x, point] of points.entries()) {
    if (!point) continue;
    const [value] = point;
    const y = (CHART_HEIGHT - (CHART_HEIGHT * value) / highest).toFixed(1);
    const startsSegment = !points[x - 1];
    const endsSegment = !points[x + 1];

    curve += startsSegment ? `M${x},${y}` : `L${x},${y}`;
    if (startsSegment) area += `M${x},${CHART_HEIGHT}`;
    area += `L${x},${y}`;
    if (endsSegment) area += `L${x},${CHART_HEIGHT}Z`;
  }
  return { curve, area };
}

// One row of a table: a label, a chart, and the value at the current moment.
class ChartRow {
  marker = createSvgElement("path", { class: "now" });
  valueCell = createElement("td", "value");

  // `player` is undefined for a total. `goToMoment` is called when the chart is clicked.
  constructor({ measure, points }, player, highest, goToMoment) {
    this.points = points;
    const label = player ? [createSwatch(player), player.name] : [measure];
    const header = createElement("th", "", ...label);
    header.scope = "row";

    this.element = createElement("tr", "", header);
    if (points.length > 1) {
      this.element.append(createElement("td", "", this.createChart(player, highest, goToMoment)));
    }
    this.element.append(this.valueCell);
  }

  createChart(player, highest, goToMoment) {
    const lastMoment = this.points.length - 1;
    const firstValue = formatPoint(this.points[0]);
    const lastValue = formatPoint(this.points[lastMoment]);
    const { curve, area } = chartPaths(this.points, highest);
    const chart = createSvgElement(
      "svg",
      {
        viewBox: `0 0 ${lastMoment} ${CHART_HEIGHT}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `From ${firstValue} to ${lastValue}`,
      },
      createSvgElement("path", { class: "area", d: area }),
      createSvgElement("path", { class: "curve", d: curve }),
      this.marker,
    );
    if (player) {
      // Of "owner o2", the chart takes only "o2". The class "owner" would fill its background.
      const [, ...colourClasses] = player.look.split(" ");
      chart.classList.add(...colourClasses);
    }
    chart.addEventListener("click", ({ clientX }) => {
      const bounds = chart.getBoundingClientRect();
      const fraction = (clientX - bounds.left) / bounds.width;
      goToMoment(Math.round(fraction * lastMoment));
    });
    return chart;
  }

  showMoment(moment) {
    this.marker.setAttribute("d", `M${moment},0V${CHART_HEIGHT}`);
    this.valueCell.textContent = formatPoint(this.points[moment]);
  }
}

// Put the tables of charts on the page, and return all their rows.
function buildCharts({ charts, players }, goToMoment) {
  const tablesByTitle = new Map();
  const rows = [];
  for (const chart of charts) {
    const isTotal = chart.player === 0;
    const title = isTotal ? "Totals" : chart.measure;
    if (!tablesByTitle.has(title)) {
      const caption = createElement("caption", "", title);
      tablesByTitle.set(title, createElement("table", "", caption, createElement("tbody", "")));
    }
    const highest = highestValue(charts, chart.measure);
    const row = new ChartRow(chart, players[chart.player], highest, goToMoment);
    tablesByTitle.get(title).querySelector("tbody").append(row.element);
    rows.push(row);
  }
  setChildren(byId("charts"), tablesByTitle.values());
  return rows;
}
