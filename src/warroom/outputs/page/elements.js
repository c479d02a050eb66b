// Helpers for building elements.
//
// Text from a record is only ever added as text nodes, never as HTML, so it cannot become markup.

function byId(id) {
  return document.getElementById(id);
}

// Create an HTML element. The class may be empty, and each child is an element or a string.
function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function createSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

// Replace the children of an element. A large map has too many of them to pass as arguments.
function setChildren(element, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) {
    fragment.append(child);
  }
  element.replaceChildren(fragment);
}

// Like setChildren, but the children that the element already has stay where they are.
function updateChildren(element, children) {
  const wanted = new Set(children);
  for (const child of [...element.childNodes]) {
    if (!wanted.has(child)) child.remove();
  }
  let next = element.firstChild;
  for (const child of children) {
    if (child === next) {
      next = next.nextSibling;
    } else {
      element.insertBefore(child, next);
    }
  }
}

// Give a menu these options, unless it has them already: it may be open.
function setMenu(menu, names) {
  const oldNames = [...menu.options].map((option) => option.value);
  if (String(oldNames) === String(names)) return;
  setChildren(menu, names.map((name) => new Option(name, name)));
}

// Create a place for a player's symbol, in the player's colours.
function createSwatch(player) {
  const swatch = createElement("span", `swatch ${player.look}`);
  swatch.dataset.symbol = player.symbol;
  swatch.dataset.letter = player.letter;
  return swatch;
}

// Write in every swatch. The atlas may have a letter for a player where a text map has a number.
function fillSwatches(isAtlas) {
  for (const swatch of document.querySelectorAll(".swatch")) {
    swatch.textContent = isAtlas ? swatch.dataset.letter : swatch.dataset.symbol;
  }
}

function clamp(value, lowest, highest) {
  return Math.min(Math.max(value, lowest), highest);
}

// Position an element over an area of the map.
function coverArea(element, { top, left, height, width }) {
  element.style.setProperty("--top", top);
  element.style.setProperty("--left", left);
  element.style.setProperty("--height", height);
  element.style.setProperty("--width", width);
}

// Convert pairs of a key and an area to a Map, in reading order.
function inReadingOrder(entries) {
  entries.sort(([, one], [, other]) => {
    if (one.top !== other.top) return one.top - other.top;
    return one.left - other.left;
  });
  return new Map(entries);
}
