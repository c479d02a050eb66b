// A map in the atlas style, as SVG. atlas.py describes how its shapes are stored.
//
// Everything is measured in the points of the drawing. page.css converts them to lengths, as it
// does the rows and columns of a text map.

// In a map with more places than this, the places that look alike are joined into one path.
const MOST_SEPARATE_PLACES = 4096;
// A map is wide if its width is more than this many times its height.
const WIDE_RATIO = 1.4;

// A part of a map is { number, key, path }. `number` is that of a stored shape, and only a place
// has a key and the path of its outline. This joins all the places that look alike into one part.
function withPlacesJoined(parts) {
  const joined = [];
  const joinedByNumber = new Map();
  for (const { number, path } of parts) {
    if (joinedByNumber.has(number)) {
      joinedByNumber.get(number).path += path;
      continue;
    }
    const part = { number, path };
    joined.push(part);
    if (path) joinedByNumber.set(number, part);
  }
  return joined;
}

function createAtlasSvg() {
  return byId("atlas-template").content.firstElementChild.cloneNode();
}

class AtlasPicture {
  columnsPerRow = 1;
  areas = new Map();
  frame = null;
  // The key and the outline of each place, in the order in which they are drawn.
  places = [];
  map = createAtlasSvg();
  legend = createAtlasSvg();
  // The elements that each stored shape was parsed into. Only copies of them go on the page.
  elementsByShape = new Map();
  // The elements of each part that is on the map, so that the next frame can keep them.
  elementsByPart = new Map();
  // This is used only to find whether a point is inside a path.
  context = document.createElement("canvas").getContext("2d");

  constructor(atlas) {
    this.atlas = atlas;
    // warroom's SVG renderer wrote this markup, and it escapes any text from a record.
    byId("patterns").innerHTML = atlas.patterns;
    byId("atlas-legend").append(this.legend);
    // A screen reader gets sentences instead of the picture, but it can visit the orders.
    this.map.setAttribute("role", "none");
  }

  // Size the map for the largest of these frames, so that it stays still from moment to moment.
  fitFrames(frames) {
    let columns = 1;
    let rows = 1;
    for (const frame of frames) {
      if (frame === null) continue;
      const [, , width, height] = frame.view;
      columns = Math.max(columns, width);
      rows = Math.max(rows, height);
    }
    const main = document.querySelector("main");
    main.style.setProperty("--columns", columns);
    main.style.setProperty("--rows", rows);
    main.classList.toggle("wide-map", columns > rows * WIDE_RATIO);
  }

  show(frame) {
    const hasSamePlaces =
      frame.places === this.frame?.places && String(frame.view) === String(this.frame.view);
    if (!hasSamePlaces) this.findPlaces(frame);
    this.frame = frame;

    this.parseShapes([...frame.shapes, ...frame.legend]);
    this.showMap();
    this.showLegend();
  }

  showMap() {
    const { view, background } = this.frame;
    const elements = this.elementsOfParts(this.parts());
    // The changed places are outlined under the units and the orders.
    const firstAbove = elements.findIndex((one) => one.matches("[data-order], [data-unit]"));
    elements.splice(firstAbove < 0 ? elements.length : firstAbove, 0, this.outlineChanges());
    updateChildren(this.map, elements);

    // Even setting it to the same value would have every label laid out again.
    const viewBox = view.join(" ");
    if (this.map.getAttribute("viewBox") !== viewBox) this.map.setAttribute("viewBox", viewBox);
    this.map.style.background = background;
    updateChildren(byId("map"), [this.map]);
    const [, , width, height] = view;
    coverArea(byId("picture"), { top: 0, left: 0, height, width });
    byId("selection").setAttribute("viewBox", viewBox);
  }

  showLegend() {
    const { legend, legend_view: view, background } = this.frame;
    const [, , width, height] = view;
    setChildren(this.legend, legend.flatMap((number) => this.createShape(number)));
    this.legend.setAttribute("viewBox", view.join(" "));
    this.legend.style.background = background;
    this.legend.style.setProperty("--width", width);
    document.querySelector("main").style.setProperty("--legend-rows", height);
  }

  findPlaces(frame) {
    const [viewLeft, viewTop, viewWidth, viewHeight] = frame.view;
    const entries = [];
    this.places = [];
    for (const number of this.atlas.place_lists[frame.places]) {
      const [key, path, x, y, fullWidth, fullHeight] = this.atlas.outlines[number];
      this.places.push({ key, path });
      // An excerpt shows only a part of some places, and nothing of others.
      const left = Math.max(x - viewLeft, 0);
      const top = Math.max(y - viewTop, 0);
      const width = Math.min(x - viewLeft + fullWidth, viewWidth) - left;
      const height = Math.min(y - viewTop + fullHeight, viewHeight) - top;
      if (width > 0 && height > 0) entries.push([key, { top, left, height, width, path }]);
    }
    this.areas = inReadingOrder(entries);
  }

  // Parse those of these stored shapes that are new. It is much quicker to do them all at once.
  parseShapes(numbers) {
    const newNumbers = numbers.filter((number) => !this.elementsByShape.has(number));
    const holder = createSvgElement("g", {});
    holder.innerHTML = newNumbers.map((number) => `<g>${this.atlas.shapes[number]}</g>`).join("");
    for (const [index, group] of [...holder.children].entries()) {
      this.elementsByShape.set(newNumbers[index], [...group.children]);
    }
  }

  createShape(number) {
    return this.elementsByShape.get(number).map((element) => element.cloneNode(true));
  }

  // The parts of the map, from back to front.
  parts() {
    const places = this.places.values();
    const parts = this.frame.shapes.map((number) => {
      const isPlace = this.elementsByShape.get(number)[0].hasAttribute("data-place");
      return isPlace ? { number, ...places.next().value } : { number };
    });
    return this.places.length > MOST_SEPARATE_PLACES ? withPlacesJoined(parts) : parts;
  }

  // A part that the last frame had too keeps its elements, which need not be laid out again.
  elementsOfParts(parts) {
    const earlier = this.elementsByPart;
    this.elementsByPart = new Map();
    return parts.flatMap((part) => {
      const name = `${part.number} ${part.key} ${part.path}`;
      const elements = earlier.get(name) ?? this.createPart(part);
      earlier.delete(name);
      // An order's mark is always new, because orders.js adds listeners to it.
      if (!elements[0].hasAttribute("data-order")) this.elementsByPart.set(name, elements);
      return elements;
    });
  }

  // A place has a path for its colour, and then one for each hatch.
  createPart({ number, key, path }) {
    const elements = this.createShape(number);
    for (const element of elements) {
      if (path) element.setAttribute("d", path);
      if (!element.hasAttribute("data-order")) element.setAttribute("aria-hidden", "true");
    }
    if (key) {
      elements[0].dataset.place = key;
    } else {
      elements[0].removeAttribute("data-place");
    }
    return elements;
  }

  // A band inside the edge of each changed place.
  outlineChanges() {
    const path = this.frame.changed.map((key) => this.areas.get(key)?.path ?? "").join("");
    const inside = createSvgElement("path", { d: path, "clip-rule": "evenodd" });
    return createSvgElement(
      "g",
      { "aria-hidden": "true" },
      createSvgElement("clipPath", { id: "inside-changed-places" }, inside),
      createSvgElement("path", { id: "changed-places", d: path }),
    );
  }

  // The key of the place that a pointer event is over, or null.
  placeAt({ clientX, clientY }) {
    const [viewLeft, viewTop, viewWidth, viewHeight] = this.frame.view;
    const bounds = byId("picture").getBoundingClientRect();
    const x = ((clientX - bounds.left) / bounds.width) * viewWidth;
    const y = ((clientY - bounds.top) / bounds.height) * viewHeight;
    for (const [key, { top, left, height, width, path }] of this.areas) {
      if (x < left || x > left + width || y < top || y > top + height) continue;
      const outline = new Path2D(path);
      if (this.context.isPointInPath(outline, viewLeft + x, viewTop + y, "evenodd")) return key;
    }
    return null;
  }

  // Draw the outline of the selected place. The key may be null.
  markPlace(key) {
    for (const outline of byId("selection").children) {
      outline.setAttribute("d", this.areas.get(key)?.path ?? "");
    }
  }
}
