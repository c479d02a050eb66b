// Turning rows of text into elements.
//
// A row is a flat list of pieces of text, each followed by its CSS class, which may be empty:
// ["Key: ", "", "1", "owner o0"].

const PARAGRAPHS_PER_BLOCK = 100;

function rowText(row) {
  let text = "";
  for (let index = 0; index < row.length; index += 2) {
    text += row[index];
  }
  return text;
}

// The length of the longest row.
function widthOfRows(rows) {
  let width = 0;
  for (const row of rows) {
    width = Math.max(width, rowText(row).length);
  }
  return width;
}

// The children for a `pre` element that shows the rows exactly as they are.
function preformattedNodes(rows) {
  const nodes = [];
  for (const row of rows) {
    for (let index = 0; index < row.length; index += 2) {
      const text = row[index];
      const className = row[index + 1];
      nodes.push(className ? createElement("span", className, text) : text);
    }
    nodes.push("\n");
  }
  return nodes;
}

function isHeadingRow(row) {
  const [, firstClass] = row;
  return firstClass === "heading";
}

// Create a heading, with a swatch if it names one of the players. A heading names a player in one
// of two ways: "France", or "Campaign 1: Player 2, Mon Jul 17, 1989 6:03 am".
function createHeading(text, players) {
  const heading = createElement("h4", "", text);
  const player = players.find(({ name }) => text === name || text.includes(`: ${name},`));
  if (player) heading.prepend(createSwatch(player));
  return heading;
}

// Create a paragraph, which the browser wraps, for each row that is not blank.
// With `keepHeadings`, a heading becomes a heading element, marked with one of `players`.
// `orders` has the name of the order that a row tells of, by the row's index.
function proseElements(rows, { keepHeadings = false, players = [], orders = {} } = {}) {
  const elements = [];
  for (const [index, row] of rows.entries()) {
    const line = rowText(row);
    const text = line.trim();
    if (text === "") continue;

    const isHeading = keepHeadings && isHeadingRow(row);
    const element = isHeading ? createHeading(text, players) : createElement("p", "", text);
    const [, firstClass] = row;
    if (firstClass === "failed") element.classList.add("failed");
    if (index in orders) element.dataset.tellsOf = orders[index];
    const followsBlankRow = index > 0 && rows[index - 1].length === 0;
    if (followsBlankRow) element.classList.add("after-gap");
    element.style.setProperty("--indent", line.length - line.trimStart().length);
    elements.push(element);
  }
  return elements;
}

// Group paragraphs into blocks, so that the browser can skip the blocks that are out of sight.
function inBlocks(paragraphs) {
  const blocks = [];
  for (let start = 0; start < paragraphs.length; start += PARAGRAPHS_PER_BLOCK) {
    const group = paragraphs.slice(start, start + PARAGRAPHS_PER_BLOCK);
    blocks.push(createElement("div", "block", ...group));
  }
  return blocks;
}
