// Highlighting an order both in the list of events and on the atlas.

// A pointer is on an order's mark if it is within about this many pixels of it.
const MOUSE_REACH = 4;
const FINGER_REACH = 7;
const ORDER_STEPS = new Map([
  ["ArrowUp", -1],
  ["ArrowLeft", -1],
  ["ArrowDown", 1],
  ["ArrowRight", 1],
]);

// The name of the order whose mark is under or near a pointer event, or null.
function orderNear({ clientX, clientY, pointerType, target }) {
  // A unit stands for its own order, and not for the arrows that end beside it.
  if (target.closest("[data-unit]")) return null;
  const reach = pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
  const offsets = [[0, 0]];
  for (const distance of [reach / 2, reach]) {
    offsets.push([distance, 0], [-distance, 0], [0, distance], [0, -distance]);
  }
  for (const [across, down] of offsets) {
    const element = document.elementFromPoint(clientX + across, clientY + down);
    const mark = element?.closest("#map [data-order]");
    if (mark) return mark.dataset.order;
  }
  return null;
}

// Whether a mark is in the visible part of the map, and clear of the bar at the top.
function isInSight(mark) {
  const { top, bottom, left, right } = mark.getBoundingClientRect();
  const map = byId("scroller").getBoundingClientRect();
  const highest = Math.max(map.top, document.querySelector("nav").getBoundingClientRect().bottom);
  const lowest = Math.min(map.bottom, window.innerHeight);
  return top >= highest && bottom <= lowest && left >= map.left && right <= map.right;
}

// Scroll only the list of events, and only as far as it takes to show a row.
function scrollListTo(row) {
  const scroller = byId("events-scroller");
  const list = scroller.getBoundingClientRect();
  const { top, bottom } = row.getBoundingClientRect();
  if (top < list.top) scroller.scrollTop -= list.top - top;
  if (bottom > list.bottom) scroller.scrollTop += bottom - list.bottom;
}

// The orders of one moment. Each has a mark on the map, and one or more rows in the list.
// An order is highlighted while the pointer or the focus is on either, and after a click or a tap
// on either. If there is no such order, those from the selected place are highlighted.
class OrderView {
  // Each value is { mark, rows }, and the key is the order's name.
  orders = new Map();
  pointedName = null;
  focusedName = null;
  chosenName = null;
  placeKey = null;

  constructor() {
    this.listenToMap();
    byId("close-detail").addEventListener("click", () => this.choose(null));
    window.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // Leave the marks, so that the arrow keys step through the game again.
      if (event.target.matches("[data-order]")) byId("scroller").focus();
      this.choose(null);
    });
  }

  listenToMap() {
    const picture = byId("picture");
    picture.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && this.orders.size > 0) this.pointAt(orderNear(event));
    });
    picture.addEventListener("mouseleave", () => this.pointAt(null));
    picture.addEventListener("click", (event) => {
      if (event.target !== byId("cursor")) this.choose(orderNear(event));
    });
  }

  // Join the marks on the map to the rows of the list. Only the orders of `player` stay on the map.
  show(player) {
    this.orders = new Map();
    for (const mark of document.querySelectorAll("#map :is([data-order], [data-cross])")) {
      const owner = Number(mark.dataset.player ?? player);
      if (player !== EVERYONE && owner !== player) {
        mark.remove();
      } else if (mark.dataset.order) {
        this.orders.set(mark.dataset.order, { mark, rows: [] });
      }
    }
    for (const row of byId("events").children) {
      const name = row.dataset.tellsOf;
      if (!this.orders.has(name)) continue;
      this.orders.get(name).rows.push(row);
      this.setUpRow(name, row);
    }
    for (const [index, [name, { mark }]] of [...this.orders].entries()) {
      this.setUpMark(name, mark, index);
    }
    this.choose(null);
  }

  setUpRow(name, row) {
    row.classList.add("order");
    row.tabIndex = 0;
    this.followFocus(name, row);
    row.addEventListener("pointerenter", (event) => {
      if (event.pointerType !== "touch") this.pointAt(name);
    });
    row.addEventListener("pointerleave", () => this.pointAt(null));
    row.addEventListener("click", () => this.chooseFromList(name));
    row.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.chooseFromList(name);
    });
  }

  // Tab goes to the first mark, and the arrow keys go from there to the others.
  setUpMark(name, mark, index) {
    mark.setAttribute("tabindex", index === 0 ? 0 : -1);
    mark.setAttribute("role", "img");
    mark.setAttribute("aria-label", this.sentenceOf(name));
    this.followFocus(name, mark);
    mark.addEventListener("keydown", (event) => {
      const step = ORDER_STEPS.get(event.key);
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      const orders = [...this.orders.values()];
      orders.at((index + step) % orders.length).mark.focus();
    });
    // A click must not leave the focus here, where the arrow keys would not step through the game.
    mark.addEventListener("mousedown", (event) => event.preventDefault());
  }

  followFocus(name, element) {
    element.addEventListener("focus", () => this.focusOn(name));
    element.addEventListener("blur", () => this.focusOn(null));
  }

  sentenceOf(name) {
    const { rows } = this.orders.get(name);
    return rows.map((row) => row.textContent).join(" ") || name;
  }

  // The mark may be out of sight: the map may be enlarged, and on a phone it is above the list.
  chooseFromList(name) {
    this.choose(name);
    const { mark } = this.orders.get(name);
    if (isInSight(mark)) return;
    byId("scroller").scrollIntoView({ block: "nearest" });
    mark.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  // Each of these four takes null for none.

  pointAt(name) {
    this.pointedName = name;
    this.highlight();
  }

  focusOn(name) {
    this.focusedName = name;
    this.pointAt(null);
  }

  choose(name) {
    this.chosenName = name;
    this.focusOn(null);
  }

  selectPlace(key) {
    this.placeKey = key;
    this.highlight();
  }

  highlight() {
    const selectedName = this.pointedName ?? this.focusedName ?? this.chosenName;
    const hasSelection = this.orders.has(selectedName);
    const highlightedNames = [];
    for (const [name, { mark, rows }] of this.orders) {
      const isFromPlace = mark.dataset.from === this.placeKey;
      const isHighlighted = hasSelection ? name === selectedName : isFromPlace;
      if (isHighlighted) highlightedNames.push(name);
      for (const element of [mark, ...rows]) {
        element.classList.toggle("highlighted", isHighlighted);
      }
    }
    // The other orders fade, but not whenever the pointer merely crosses a place.
    byId("map").classList.toggle("has-selected-order", hasSelection);

    const sentences = highlightedNames.map((name) => this.sentenceOf(name));
    byId("detail-order").textContent = sentences.join(" ");
    byId("detail").classList.toggle("chosen-order", this.orders.has(this.chosenName));

    // The list must not move under the pointer.
    const row = byId("events").querySelector(".highlighted");
    if (row && !byId("events").matches(":hover")) scrollListTo(row);
  }
}
