// The map, the outlines around the places that have changed, and the selected place.
//
// The map is text in a `pre` element, with an SVG behind it for the lines and the shading of the
// boxes. Everything is measured in rows and columns, which page.css converts to lengths.

const ARROW_DIRECTIONS = new Map([
  ["ArrowUp", { down: -1, across: 0 }],
  ["ArrowDown", { down: 1, across: 0 }],
  ["ArrowLeft", { down: 0, across: -1 }],
  ["ArrowRight", { down: 0, across: 1 }],
]);
const EMPTY_AREA = { top: 0, left: 0, height: 0, width: 0 };
// A row is about as tall as this many columns are wide.
const COLUMNS_PER_ROW = 2;
// When an arrow key looks for the next place, distance to the side counts this many times over.
const SIDEWAYS_PENALTY = 2;
// A map with few rows gets a larger font, so that it is about this tall. All three are in pixels.
const PREFERRED_MAP_HEIGHT = 560;
const NORMAL_FONT_SIZE = 15;
const LARGEST_FONT_SIZE = 28;
// The pixels to leave between the chosen place and the floating details.
const GAP_ABOVE_CARD = 16;

// Convert a shape's list of places to a Map from key to area, in reading order.
function areasInReadingOrder(places) {
  const entries = places.map(([key, [top, left, height, width]]) => {
    return [key, { top, left, height, width }];
  });
  entries.sort(([, one], [, other]) => {
    if (one.top !== other.top) return one.top - other.top;
    return one.left - other.left;
  });
  return new Map(entries);
}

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

// Position an element over an area of the map.
function coverArea(element, { top, left, height, width }) {
  element.style.setProperty("--top", top);
  element.style.setProperty("--left", left);
  element.style.setProperty("--height", height);
  element.style.setProperty("--width", width);
}

// The map on the page. A place is chosen by a click, a tap or the arrow keys, and stays chosen
// from moment to moment. The selected place is the one under the pointer, or else the chosen one.
// The cursor is a button that lies over the selected place, so that it can take the focus.
class MapView {
  areas = new Map();
  details = {};
  rowCount = 0;
  columnCount = 0;
  chosenKey = null;
  pointedKey = null;
  selectedKey = null;
  cursor = byId("cursor");

  constructor() {
    this.listenToPointer();
    this.listenToKeyboard();
    byId("close-detail").addEventListener("click", () => {
      this.choose(null);
      // The button has vanished, so it cannot keep the focus.
      byId("scroller").focus({ preventScroll: true });
    });
  }

  listenToPointer() {
    const picture = byId("picture");
    picture.addEventListener("pointermove", (event) => {
      // A finger that moves is scrolling. It selects a place only by tapping.
      if (event.pointerType !== "touch") this.pointAt(this.placeUnderPointer(event));
    });
    picture.addEventListener("click", (event) => {
      // Enter and Space also click the cursor, and such a click has no position.
      const isFromKeyboard = event.target === this.cursor;
      this.choose(isFromKeyboard ? this.selectedKey : this.placeUnderPointer(event));
    });
    picture.addEventListener("mouseleave", () => {
      if (!this.cursorHasFocus()) this.pointAt(null);
    });
  }

  listenToKeyboard() {
    // Tabbing through the map only points at a place, so that it leaves nothing chosen.
    this.cursor.addEventListener("focus", () => this.pointAt(this.selectedKey ?? this.firstKey()));
    this.cursor.addEventListener("blur", () => this.pointAt(null));
    this.cursor.addEventListener("keydown", (event) => {
      const direction = ARROW_DIRECTIONS.get(event.key);
      // With Alt or Command, an arrow key belongs to the browser.
      if (!direction || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.choose(this.nearestPlace(direction));
      this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
      this.uncoverChosenPlace();
    });
    window.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // The first Escape only leaves the map, so that the arrow keys step through the game again.
      if (this.cursorHasFocus()) {
        byId("scroller").focus();
      } else {
        this.choose(null);
      }
    });
  }

  cursorHasFocus() {
    return document.activeElement === this.cursor;
  }

  firstKey() {
    const [key] = this.areas.keys();
    return key;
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

  // Tell page.css how far down the page the map begins, which depends on how the rows above wrap.
  measureTop() {
    const top = byId("scroller").getBoundingClientRect().top + window.scrollY;
    byId("picture").style.setProperty("--map-top", `${Math.round(top)}px`);
  }

  // Show one frame. `details` has the name and the description of each place, by key.
  show(frame, shape, details) {
    const [linesPath, places] = shape;
    this.areas = areasInReadingOrder(places);
    this.details = details;
    this.rowCount = frame.rows.length;
    this.columnCount = widthOfRows(frame.rows);

    this.showText(frame);
    this.showLinesAndBoxes(linesPath);
    this.outlinePlaces(frame.changed);
    const hasPlaces = places.length > 0;
    this.cursor.hidden = !hasPlaces;
    byId("detail").hidden = !hasPlaces;
    this.showSelection();
    this.uncoverChosenPlace();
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
  placeUnderPointer({ clientX, clientY }) {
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

  // The key of the nearest place in a direction. If there is none, it is the selected key.
  nearestPlace({ down, across }) {
    const start = this.areas.get(this.selectedKey) ?? EMPTY_AREA;
    let nearestKey = this.selectedKey;
    let nearestDistance = Infinity;
    for (const [key, area] of this.areas) {
      const y = (area.top - start.top) * COLUMNS_PER_ROW;
      const x = area.left - start.left;
      const ahead = y * down + x * across;
      const sideways = Math.abs(y * across + x * down);
      const distance = ahead + SIDEWAYS_PENALTY * sideways;
      if (ahead > 0 && distance < nearestDistance) {
        nearestKey = key;
        nearestDistance = distance;
      }
    }
    return nearestKey;
  }

  // Select a place for as long as the pointer or the focus is on it. The key may be null.
  pointAt(key) {
    this.pointedKey = key;
    this.showSelection();
  }

  // Select a place until another is chosen. The key may be null.
  choose(key) {
    this.chosenKey = key;
    this.pointAt(null);
    this.uncoverChosenPlace();
  }

  // On a narrow screen the details float over the map. If they cover their place, scroll it clear.
  uncoverChosenPlace() {
    if (this.selectedKey === null || this.selectedKey !== this.chosenKey) return;
    if (getComputedStyle(byId("detail")).position !== "fixed") return;
    const card = byId("detail").getBoundingClientRect();
    const place = this.cursor.getBoundingClientRect();
    const overlap = place.bottom + GAP_ABOVE_CARD - card.top;
    if (overlap > 0 && place.top < window.innerHeight) window.scrollBy(0, overlap);
  }

  // Mark the selected place and describe it. A place that is not on this map is not selected.
  showSelection() {
    const key = this.pointedKey ?? this.chosenKey;
    const isOnMap = this.areas.has(key);
    this.cursor.classList.toggle("shown", isOnMap);
    byId("detail").classList.toggle("shown", isOnMap);
    byId("detail").classList.toggle("chosen", this.areas.has(this.chosenKey));
    // A screen reader announces the details only while the keyboard is moving the cursor.
    byId("detail").setAttribute("aria-live", this.cursorHasFocus() ? "polite" : "off");

    if (isOnMap) {
      const [name, text] = this.details[key] ?? [key, "Nothing is known of it at this moment."];
      this.selectedKey = key;
      coverArea(this.cursor, this.areas.get(key));
      this.cursor.setAttribute("aria-label", name);
      this.showDetail(name, text);
    } else {
      this.selectedKey = null;
      // The invisible cursor waits on the first place, which is the one that Tab selects.
      coverArea(this.cursor, this.areas.get(this.firstKey()) ?? EMPTY_AREA);
      this.cursor.setAttribute("aria-label", "Places");
      this.showDetail("Details", "Point at a place on the map, or tap it.");
    }
  }

  showDetail(name, text) {
    byId("detail-name").textContent = name;
    byId("detail-text").textContent = text;
  }
}
