// A map in one of the text styles.
//
// The map is text in a `pre` element, with an SVG behind it for the lines and the shading of the
// boxes. Everything is measured in rows and columns, which page.css converts to lengths.

// A map with few rows gets a larger font, so that it is about this tall. All three are in pixels.
const PREFERRED_MAP_HEIGHT = 560;
const NORMAL_FONT_SIZE = 15;
const LARGEST_FONT_SIZE = 28;

// The SVG path that shades a place's box. A place that is one row high has no box.
function boxPath({ top, left, height, width }) {
  if (height <= 1) return "";
  // If the box has a frame, the shading ends in the middle of the frame's characters.
  const hasFrame = height > 2;
  const inset = hasFrame ? 0.5 : 0;
  const shadedWidth = width - 2 * inset;
  const shadedHeight = height - 2 * inset;
  return `M${left + inset},${top + inset}h${shadedWidth}v${shadedHeight}h${-shadedWidth}z`;
}

class TextPicture {
  // A row is about as tall as this many columns are wide.
  columnsPerRow = 2;
  areas = new Map();
  rowCount = 0;
  columnCount = 0;

  // `shapes` has the geometry that the frames refer to.
  constructor(shapes) {
    this.shapes = shapes;
  }

  // Size the map for the largest of these frames, so that it stays still from moment to moment.
  fitFrames(frames) {
    let rows = 1;
    let columns = 1;
    let legendColumns = 1;
    for (const frame of frames) {
      rows = Math.max(rows, frame.rows.length);
      columns = Math.max(columns, widthOfRows(frame.rows));
      legendColumns = Math.max(legendColumns, widthOfRows(frame.legend), widthOfRows(frame.notes));
    }
    const preferredFontSize = Math.round(PREFERRED_MAP_HEIGHT / rows);
    const maxFontSize = clamp(preferredFontSize, NORMAL_FONT_SIZE, LARGEST_FONT_SIZE);

    byId("legend").style.setProperty("--columns", legendColumns);
    // The width of the map's column depends on these too.
    const main = document.querySelector("main");
    main.style.setProperty("--columns", columns);
    main.style.setProperty("--rows", rows);
    main.style.setProperty("--max-font-size", `${maxFontSize}px`);
  }

  show(frame) {
    const [linesPath, places] = this.shapes[frame.shape];
    const entries = places.map(([key, [top, left, height, width]]) => {
      return [key, { top, left, height, width }];
    });
    this.areas = inReadingOrder(entries);
    this.rowCount = frame.rows.length;
    this.columnCount = widthOfRows(frame.rows);

    this.showText(frame);
    this.showLinesAndBoxes(linesPath);
    this.outlinePlaces(frame.changed);
  }

  showText(frame) {
    setChildren(byId("map"), preformattedNodes(frame.rows));
    // The legend's length varies, so it goes below the picture, which it would otherwise move.
    const legendRows = [...frame.legend, ...frame.notes].filter((row) => rowText(row) !== "");
    setChildren(byId("legend"), preformattedNodes(legendRows));
  }

  showLinesAndBoxes(linesPath) {
    const drawing = byId("drawing");
    coverArea(drawing, { top: 0, left: 0, height: this.rowCount, width: this.columnCount });
    drawing.setAttribute("viewBox", `0 0 ${this.columnCount} ${this.rowCount}`);
    byId("lines").setAttribute("d", linesPath);
    byId("boxes").setAttribute("d", [...this.areas.values()].map(boxPath).join(""));
  }

  outlinePlaces(keys) {
    const outlines = [];
    for (const key of keys) {
      const outline = createElement("div", "");
      coverArea(outline, this.areas.get(key));
      outlines.push(outline);
    }
    setChildren(byId("outlines"), outlines);
  }

  // The key of the place that a pointer event is over, or null.
  placeAt({ clientX, clientY }) {
    const bounds = byId("map").getBoundingClientRect();
    const row = ((clientY - bounds.top) / bounds.height) * this.rowCount;
    const column = ((clientX - bounds.left) / bounds.width) * this.columnCount;
    for (const [key, { top, left, height, width }] of this.areas) {
      const isInRows = row >= top && row < top + height;
      // Half a column more on each side makes a narrow place easier to hit.
      const isInColumns = column >= left - 0.5 && column < left + width + 0.5;
      if (isInRows && isInColumns) return key;
    }
    return null;
  }

  // The cursor has the shape of a box, so a selected place needs no other mark.
  markPlace() {}
}
