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

// Create a player's symbol, in the player's colours.
function createSwatch(player) {
  return createElement("span", `swatch ${player.look}`, player.symbol);
}

function clamp(value, lowest, highest) {
  return Math.min(Math.max(value, lowest), highest);
}
