// A map in the atlas style, as SVG. atlas.py describes how its shapes are stored.
//
// Everything is measured in the points of the drawing. page.css converts them to lengths, as it
// does the rows and columns of a text map.

// In a map with more places than this, the places that look alike are joined into one path.
const MOST_SEPARATE_PLACES = 4096;
// A map is wide if its width is more than this many times its height.
const WIDE_RATIO = 1.4;

class AtlasPicture {
  columnsPerRow = 1;
  areas = new Map();
  frame = null;
  // The key and the outline of each place, in the order in which they are drawn.
  places = [];
  elementsByShape = new Map();
  // This is used only to find whether a point is inside a path.
  context = document.createElement("canvas").getContext("2d");

  constructor(atlas) {
    this.atlas = atlas;
    // warroom's SVG renderer wrote this markup, and it escapes any text from a record.
    byId("patterns").innerHTML = atlas.patterns;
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

    const isLarge = this.places.length > MOST_SEPARATE_PLACES;
    const map = this.createSvg(frame.view, isLarge ? this.joinedShapes() : this.separateShapes());
    this.outlineChanges(map);
    // A screen reader gets sentences instead of the picture, but it can visit the orders.
    map.setAttribute("role", "none");
    for (const element of map.children) {
      if (!element.hasAttribute("data-order")) element.setAttribute("aria-hidden", "true");
    }
    byId("map").replaceChildren(map);
    const [, , width, height] = frame.view;
    coverArea(byId("picture"), { top: 0, left: 0, height, width });
    byId("selection").setAttribute("viewBox", frame.view.join(" "));

    const legendShapes = frame.legend.flatMap((number) => this.createShape(number));
    const legend = this.createSvg(frame.legend_view, legendShapes);
    const [, , legendWidth, legendHeight] = frame.legend_view;
    legend.style.setProperty("--width", legendWidth);
    document.querySelector("main").style.setProperty("--legend-rows", legendHeight);
    byId("atlas-legend").replaceChildren(legend);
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

  createSvg(view, children) {
    const svg = byId("atlas-template").content.firstElementChild.cloneNode();
    svg.setAttribute("viewBox", view.join(" "));
    svg.style.background = this.frame.background;
    setChildren(svg, children);
    return svg;
  }

  // The elements of a stored shape, which are parsed once and must not be changed.
  storedElements(number) {
    if (!this.elementsByShape.has(number)) {
      const holder = createSvgElement("g", {});
      holder.innerHTML = this.atlas.shapes[number];
      this.elementsByShape.set(number, [...holder.children]);
    }
    return this.elementsByShape.get(number);
  }

  isPlace(number) {
    return this.storedElements(number)[0].hasAttribute("data-place");
  }

  createShape(number) {
    return this.storedElements(number).map((element) => element.cloneNode(true));
  }

  // A place has a path for its colour, and then one for each hatch.
  createPlace(number, { key, path }) {
    const elements = this.createShape(number);
    elements[0].dataset.place = key;
    for (const element of elements) {
      element.setAttribute("d", path);
    }
    return elements;
  }

  separateShapes() {
    const places = this.places.values();
    return this.frame.shapes.flatMap((number) => {
      if (!this.isPlace(number)) return this.createShape(number);
      return this.createPlace(number, places.next().value);
    });
  }

  // Like separateShapes, but with one path for all the places that look alike.
  joinedShapes() {
    const places = this.places.values();
    const elements = [];
    const joinedByShape = new Map();
    for (const number of this.frame.shapes) {
      if (!this.isPlace(number)) {
        elements.push(...this.createShape(number));
        continue;
      }
      if (!joinedByShape.has(number)) {
        const layers = this.createShape(number);
        layers[0].removeAttribute("data-place");
        elements.push(...layers);
        joinedByShape.set(number, { layers, paths: [] });
      }
      joinedByShape.get(number).paths.push(places.next().value.path);
    }
    for (const { layers, paths } of joinedByShape.values()) {
      for (const layer of layers) {
        layer.setAttribute("d", paths.join(""));
      }
    }
    return elements;
  }

  // Draw a band inside the edge of each changed place, under the units and the orders.
  outlineChanges(map) {
    const paths = this.frame.changed.map((key) => this.areas.get(key)?.path ?? "");
    const inside = createSvgElement("path", { d: paths.join(""), "clip-rule": "evenodd" });
    const outlines = createSvgElement(
      "g",
      {},
      createSvgElement("clipPath", { id: "inside-changed-places" }, inside),
      createSvgElement("path", { id: "changed-places", d: paths.join("") }),
    );
    map.insertBefore(outlines, map.querySelector(":scope > :is([data-order], [data-unit])"));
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
