// Selecting a place on the map, and describing it.
//
// The map itself is shown by a picture, which is a TextPicture or an AtlasPicture. A picture has
// the `areas` of its places, finds the place under a pointer, and marks the selected one.

const ARROW_DIRECTIONS = new Map([
  ["ArrowUp", { down: -1, across: 0 }],
  ["ArrowDown", { down: 1, across: 0 }],
  ["ArrowLeft", { down: 0, across: -1 }],
  ["ArrowRight", { down: 0, across: 1 }],
]);
const EMPTY_AREA = { top: 0, left: 0, height: 0, width: 0 };
// A spot in an area, as fractions of its width and height.
const MIDDLE = { across: 0.5, down: 0.5 };
// This is added to the distance of a place that is further to the side than it is ahead.
const SIDEWAYS_PENALTY = 1e9;
// The pixels to leave between the chosen place and the floating details.
const GAP_ABOVE_CARD = 16;

function middleOf({ top, left, height, width }) {
  return { x: left + width / 2, y: top + height / 2 };
}

// The map on the page. A place is chosen by a click, a tap or the arrow keys, and stays chosen
// from moment to moment. The selected place is the one under the pointer, or else the chosen one.
// The cursor is a button that lies over the selected place, so that it can take the focus.
class MapView {
  picture = null;
  areas = new Map();
  details = {};
  chosenKey = null;
  chosenSpot = MIDDLE;
  pointedKey = null;
  selectedKey = null;
  cursor = byId("cursor");

  // `onSelect` is called with the key of the selected place, or null.
  constructor(onSelect) {
    this.onSelect = onSelect;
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
      if (event.pointerType !== "touch") this.pointAt(this.picture.placeAt(event));
    });
    picture.addEventListener("click", (event) => {
      // Enter and Space also click the cursor, and such a click has no position.
      if (event.target === this.cursor) {
        this.choose(this.selectedKey);
      } else {
        this.chooseAt(event);
      }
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

  // Tell the styles how far down the page the map begins, which depends on how the rows above wrap.
  measureTop() {
    const top = byId("scroller").getBoundingClientRect().top + window.scrollY;
    byId("scroller").style.setProperty("--map-top", `${Math.round(top)}px`);
  }

  // Scroll an enlarged map to the spot at which the chosen place was clicked, or else to the
  // middle of that place or of the map.
  scrollToChosenPlace() {
    const scroller = byId("scroller");
    const target = this.selectedKey === null ? byId("picture") : this.cursor;
    const { left, top, width, height } = target.getBoundingClientRect();
    const { across, down } = this.selectedKey === null ? MIDDLE : this.chosenSpot;
    const middle = middleOf(scroller.getBoundingClientRect());
    scroller.scrollBy(left + width * across - middle.x, top + height * down - middle.y);
    this.uncoverChosenPlace();
  }

  // Show one frame. `details` has the name and the description of each place, by key.
  show(picture, frame, details) {
    picture.show(frame);
    this.picture = picture;
    this.areas = picture.areas;
    this.details = details;

    const hasPlaces = this.areas.size > 0;
    this.cursor.hidden = !hasPlaces;
    byId("detail").hidden = !hasPlaces;
    this.showSelection();
    this.uncoverChosenPlace();
  }

  // The key of the nearest place in a direction. If there is none, it is the selected key.
  // Each arrow key prefers its own quarter of the map. One of the four then always leads closer to
  // any given place, so every place can be reached.
  nearestPlace({ down, across }) {
    const start = middleOf(this.areas.get(this.selectedKey) ?? EMPTY_AREA);
    let nearestKey = this.selectedKey;
    let nearestDistance = Infinity;
    for (const [key, area] of this.areas) {
      const middle = middleOf(area);
      const y = (middle.y - start.y) * this.picture.columnsPerRow;
      const x = middle.x - start.x;
      const ahead = y * down + x * across;
      const sideways = Math.abs(y * across + x * down);
      const distance = ahead + sideways + (sideways > ahead ? SIDEWAYS_PENALTY : 0);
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
    this.chosenSpot = MIDDLE;
    this.pointAt(null);
    this.uncoverChosenPlace();
  }

  // Choose the place that was clicked or tapped, and remember the spot.
  chooseAt(event) {
    const key = this.picture.placeAt(event);
    // This moves the cursor to the place, before choosing it may scroll the page.
    this.pointAt(key);
    const { left, top, width, height } = this.cursor.getBoundingClientRect();
    this.choose(key);
    this.chosenSpot = {
      across: (event.clientX - left) / width,
      down: (event.clientY - top) / height,
    };
  }

  // On a narrow screen the details float over the map. If they cover their place, scroll it clear.
  uncoverChosenPlace() {
    if (this.selectedKey === null || this.selectedKey !== this.chosenKey) return;
    if (getComputedStyle(byId("detail")).position !== "fixed") return;
    const card = byId("detail").getBoundingClientRect();
    const place = this.cursor.getBoundingClientRect();
    // An enlarged map may show only a part of the place.
    const bottom = Math.min(place.bottom, byId("scroller").getBoundingClientRect().bottom);
    const overlap = bottom + GAP_ABOVE_CARD - card.top;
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
    this.picture.markPlace(this.selectedKey);
    this.onSelect(this.selectedKey);
  }

  showDetail(name, text) {
    byId("detail-name").textContent = name;
    byId("detail-text").textContent = text;
  }
}
