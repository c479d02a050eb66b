// The drawn map, what has changed on it, and the place that is pointed at.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const widthOf = (rows) => rows.reduce((best, row) => Math.max(best, textOf(row).length), 0);

// The ground of a box, which ends in the middle of its frame if it has one.
function face([top, left, height, width]) {
  const inset = height > 2 ? 0.5 : 0, wide = width - 2 * inset;
  return height > 1 ? `M${left + inset},${top + inset}h${wide}v${height - 2 * inset}h${-wide}z` : "";
}

const linesOf = (rows) => rows.flatMap((row) => [...spansOf(row), "\n"]);

function placed(element, [top, left, height, width]) {
  for (const [name, value] of Object.entries({ top, left, height, width })) {
    element.style.setProperty(`--${name}`, value);
  }
  return element;
}

class Board {
  areas = new Map();
  key = null;

  constructor() {
    const sheet = byId("sheet"), cursor = byId("cursor");
    sheet.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.point(this.under(event));
    });
    sheet.addEventListener("click", (event) => event.target !== cursor && this.point(this.under(event)));
    sheet.addEventListener("mouseleave", () => document.activeElement !== cursor && this.point(null));
    cursor.addEventListener("focus", () => this.point(this.key ?? this.areas.keys().next().value));
    cursor.addEventListener("blur", () => this.point(null));
    cursor.addEventListener("keydown", (event) => {
      if (event.key === "Escape") byId("scroller").focus();
      if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.point(this.toward(...ARROWS[event.key]));
      cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  // One size for all of a view's moments, so that the picture keeps its place.
  measure(frames) {
    const most = (size) => frames.reduce((best, frame) => Math.max(best, size(frame)), 1);
    const rows = most((frame) => frame.rows.length), { style } = byId("sheet");
    byId("legend").style.setProperty("--columns", most((frame) => widthOf([...frame.legend, ...frame.notes])));
    style.setProperty("--columns", most((frame) => widthOf(frame.rows)));
    style.setProperty("--rows", rows);
    style.setProperty("--largest", `${Math.min(Math.max(Math.round(560 / rows), 15), 28)}px`);
  }

  // The legend goes below the picture here, since its length changes from moment to moment.
  show(frame, [lines, areas], details) {
    const { rows, legend, notes } = frame;
    this.areas = new Map(areas.sort(([, a], [, b]) => a[0] - b[0] || a[1] - b[1]));
    this.details = details;
    this.height = rows.length;
    this.width = widthOf(rows);
    fill(byId("map"), linesOf(rows));
    fill(byId("legend"), linesOf([...legend, ...notes].filter(textOf)));
    placed(byId("drawing"), [0, 0, this.height, this.width]).setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    byId("lines").setAttribute("d", lines);
    byId("boxes").setAttribute("d", [...this.areas.values()].map(face).join(""));
    fill(byId("marks"), frame.changed.map((key) => placed(make("div"), this.areas.get(key))));
    byId("cursor").hidden = byId("detail").hidden = areas.length === 0;
    this.point(this.key);
  }

  under({ clientX, clientY }) {
    const box = byId("map").getBoundingClientRect();
    const row = ((clientY - box.top) / box.height) * this.height;
    const column = ((clientX - box.left) / box.width) * this.width;
    for (const [key, [top, left, height, width]] of this.areas) {
      if (row >= top && row < top + height && column >= left - 0.5 && column < left + width + 0.5) return key;
    }
    return null;
  }

  // The nearest place that way. A row is twice as tall as a column is wide.
  toward(down, across) {
    const [top, left] = this.areas.get(this.key) ?? [0, 0];
    let best = this.key, least = Infinity;
    for (const [key, area] of this.areas) {
      const y = (area[0] - top) * 2, x = area[1] - left;
      const ahead = y * down + x * across, aside = Math.abs(y * across + x * down);
      if (ahead > 0 && ahead + 2 * aside < least) [best, least] = [key, ahead + 2 * aside];
    }
    return best;
  }

  point(key) {
    const cursor = byId("cursor"), isShown = this.areas.has(key);
    const [name, text] = !isShown ? ["Details", "Point at a place on the map, or tap it."] : this.details[key] ?? [key, "Nothing is known of it at this moment."];
    this.key = isShown ? key : null;
    placed(cursor, this.areas.get(key) ?? this.areas.values().next().value ?? [0, 0, 0, 0]);
    cursor.setAttribute("aria-label", isShown ? name : "Places");
    cursor.classList.toggle("shown", isShown);
    byId("detail").classList.toggle("shown", isShown);
    byId("detail").setAttribute("aria-live", document.activeElement === cursor ? "polite" : "off");
    byId("detail-name").textContent = name;
    byId("detail-text").textContent = text;
  }
}
