// Writing and reading links to a moment, such as game.html#F1903M&map=compact&player=3.
//
// The name of the moment comes first. `map` and `player` follow if they are not the page's
// defaults. If a record has two moments with one name, `step` gives the later one's number, from 1.

// The number that stands for all the players together.
const EVERYONE = 0;

// The full address of this page in a given state.
function linkTo(data, { moment, mapName, player }) {
  const momentName = data.whens[moment];
  const parameters = new URLSearchParams();
  if (mapName !== data.view) parameters.set("map", mapName);
  if (player !== data.player) parameters.set("player", player);
  if (data.whens.indexOf(momentName) !== moment) parameters.set("step", moment + 1);

  let fragment = encodeURIComponent(momentName);
  const query = parameters.toString();
  if (query !== "") fragment += `&${query}`;
  const [address] = location.href.split("#");
  return `${address}#${fragment}`;
}

// The number of the first moment with this name, in any case, or -1 if there is none.
function findMoment(data, name) {
  if (name === "end") return data.whens.length - 1;
  return data.whens.findIndex((when) => when.toLowerCase() === name.toLowerCase());
}

// The state that the browser's address asks for. What is missing or invalid gets its default.
function stateFromAddress(data) {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const linked = { moment: 0, mapName: data.view, player: data.player };

  const [momentName = ""] = parameters.keys();
  const moment = findMoment(data, momentName);
  if (moment >= 0) {
    linked.moment = moment;
  } else if (momentName !== "") {
    showNotice(`This page has no moment ${momentName}.`);
  }

  const step = Number.parseInt(parameters.get("step"));
  if (step > 0) linked.moment = step - 1;

  const mapName = parameters.get("map");
  if (Object.hasOwn(data.maps, mapName)) linked.mapName = mapName;

  const player = parameters.get("player");
  if (player === String(EVERYONE) || Object.hasOwn(data.players, player)) {
    linked.player = Number(player);
  }
  return linked;
}
