// Writing and reading links to a moment, such as game.html#F1903M&map=compact&player=3.
//
// The name of the moment comes first. `map` and `player` follow if they are not the page's
// defaults. If a record has two moments with one name, `step` gives the later one's number, from 1.
// If the game has layers, `map` is the layer, and `style` is the atlas or the text style.
// A link that a person writes may name the player instead, as in game.html#F1903M&player=france.

// The number that stands for all the players together.
const EVERYONE = 0;
const LINK_KEYS = ["map", "style", "player", "step"];

// The full address of this page in a given state.
function linkTo(data, { moment, mapName, wantsAtlas, player }) {
  const momentName = data.whens[moment];
  const parameters = new URLSearchParams();
  const style = styleOf(data, { mapName, wantsAtlas });
  if (hasLayers(data)) {
    if (mapName !== data.view) parameters.set("map", mapName);
    const hasOtherStyle = wantsAtlas !== data.opens_on_atlas && mapName !== LIST_STYLE;
    if (hasOtherStyle) parameters.set("style", style);
  } else if (style !== styleOf(data, firstChoice(data))) {
    parameters.set("map", style);
  }
  if (player !== data.player) parameters.set("player", player);
  if (data.whens.indexOf(momentName) !== moment) parameters.set("step", moment + 1);

  let fragment = encodeURIComponent(momentName);
  const query = parameters.toString();
  if (query !== "") fragment += `&${query}`;
  const [address] = location.href.split("#");
  return `${address}#${fragment}`;
}

// The number of the first moment with this name, in any case, or -1 if there is none.
// The name may also be the first words of a caption, such as "fall 1903".
function findMoment(data, name) {
  const wanted = name.trim().toLowerCase();
  if (wanted === "start") return 0;
  if (wanted === "end") return data.whens.length - 1;
  const moment = data.whens.findIndex((when) => when.toLowerCase() === wanted);
  if (moment >= 0) return moment;
  return data.captions.findIndex((caption) => `${caption} `.toLowerCase().startsWith(`${wanted} `));
}

// The number of the one player that a number, a name or the beginning of a name means, or null.
function findPlayer(data, text) {
  const wanted = text.trim().toLowerCase();
  if (wanted === String(EVERYONE) || wanted === "everyone") return EVERYONE;

  const exactMatches = [];
  const partialMatches = [];
  for (const [number, player] of Object.entries(data.players)) {
    if ([number, `p${number}`, `player ${number}`].includes(wanted)) return Number(number);
    const name = player.name.toLowerCase();
    if (name === wanted) exactMatches.push(Number(number));
    if (name.startsWith(wanted)) partialMatches.push(Number(number));
  }
  const matches = exactMatches.length > 0 ? exactMatches : partialMatches;
  return matches.length === 1 ? matches[0] : null;
}

// The state that the browser's address asks for. What is missing or invalid gets its default.
function stateFromAddress(data) {
  // People also write `?` after the moment, as in any other address.
  const parameters = new URLSearchParams(location.hash.slice(1).replace("?", "&"));
  const linked = { moment: 0, ...firstChoice(data), player: data.player };
  const problems = [];

  // The name of the moment has no value. A link such as #player=france leaves it out.
  const [firstKey = ""] = parameters.keys();
  const momentName = parameters.get(firstKey) ? "" : firstKey;
  const moment = findMoment(data, momentName);
  if (moment >= 0) {
    linked.moment = moment;
  } else if (momentName !== "") {
    problems.push(`This page has no moment ${momentName}.`);
  }

  for (const [key, value] of parameters) {
    if (value !== "" && !LINK_KEYS.includes(key)) problems.push(`A link has no setting ${key}.`);
  }

  const step = Number.parseInt(parameters.get("step"));
  if (step > 0) linked.moment = step - 1;

  const mapName = parameters.get("map");
  if (Object.hasOwn(data.maps, mapName)) linked.mapName = mapName;
  const style = parameters.get("style");
  Object.assign(linked, choiceOfStyle(data, linked.mapName, style ?? mapName));
  const offered = [...Object.keys(data.maps), ...stylesFor(data, linked.mapName)];
  for (const name of [mapName, style]) {
    if (name && !offered.includes(name)) problems.push(`This page has no map ${name}.`);
  }

  const playerName = parameters.get("player");
  if (playerName) {
    const player = findPlayer(data, playerName);
    if (player === null) {
      problems.push(`This page has no player ${playerName}.`);
    } else {
      linked.player = player;
    }
  }

  if (problems.length > 0) showNotice(problems.join(" "));
  return linked;
}
