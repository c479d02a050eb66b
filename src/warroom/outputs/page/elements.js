// Building elements. A record's text only ever enters the page as text.

const byId = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function fill(element, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  element.replaceChildren(fragment);
}

// A row is text, class, text, class and so on.
const textOf = (row) => row.filter((_, index) => index % 2 === 0).join("");

function spansOf(row) {
  const spans = [];
  for (let index = 0; index < row.length; index += 2) {
    spans.push(row[index + 1] ? make("span", row[index + 1], row[index]) : row[index]);
  }
  return spans;
}

const swatch = (player) => make("span", `swatch ${player.look}`, player.symbol);

// Rows as paragraphs that wrap. With the players, headings are kept, and show whose they are.
function prose(rows, players = null) {
  const elements = [];
  rows.forEach((row, index) => {
    const text = textOf(row), words = text.trim();
    if (!words) return;
    const isHeading = players !== null && row[1] === "heading";
    const player = isHeading && players.find(({ name }) => words === name || words.includes(`: ${name},`));
    const isApart = index > 0 && rows[index - 1].length === 0;
    const element = make(isHeading ? "h4" : "p", isApart && "apart", player ? swatch(player) : "", words);
    element.style.setProperty("--indent", text.length - text.trimStart().length);
    elements.push(element);
  });
  return elements;
}
