// The page's data, its state, and the functions that change the state and show it.

const PLAY_STEP_MILLISECONDS = 1200;
const ADDRESS_DELAY_MILLISECONDS = 150;

// Decode base64, then gzip, then JSON.
async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

// PageData in data.py describes the fields.
const data = await unpack(byId("data").textContent);
const lastMoment = data.whens.length - 1;
const hasOneMoment = lastMoment === 0;

// What the reader has chosen: a moment from 0, a choice of map, and whose events to show.
const state = { moment: 0, mapName: null, wantsAtlas: false, player: EVERYONE };
const textPicture = new TextPicture(data.shapes);
const atlasPicture = new AtlasPicture(data.atlas);
const orderView = new OrderView();
const mapView = new MapView((key) => orderView.selectPlace(key));
const chartRows = buildCharts(data, goToMoment);
let playTimer = null;
let addressTimer = null;
let momentOfSentences = null;
let fittedFrames = null;

function currentTextFrame() {
  return data.maps[state.mapName].text[state.moment];
}

// Whether the atlas is chosen, and there is one of this moment.
function showsAtlas() {
  return state.wantsAtlas && Boolean(data.maps[state.mapName].atlas[state.moment]);
}

// Showing the state

// The sentences are always on the page, because a screen reader gets them instead of the map.
// They are the same for every style and layer, and there can be tens of thousands of them.
function showSentences() {
  if (momentOfSentences === state.moment) return;
  momentOfSentences = state.moment;
  const listFrame = data.maps[LIST_STYLE].text[state.moment];
  setChildren(byId("sentences"), inBlocks(proseElements(listFrame.rows)));
}

function showMap() {
  const isList = state.mapName === LIST_STYLE;
  const isAtlas = showsAtlas();
  const map = data.maps[state.mapName];
  const picture = isAtlas ? atlasPicture : textPicture;
  const frames = isAtlas ? map.atlas : map.text;
  if (frames !== fittedFrames) picture.fitFrames(frames);
  fittedFrames = frames;
  document.body.classList.toggle("atlas", isAtlas);
  byId("map").setAttribute("aria-hidden", !isAtlas);

  const frame = frames[state.moment];
  mapView.show(picture, isList ? { ...frame, rows: [] } : frame, data.details[state.moment]);
  for (const id of ["scroller", "zoom", "players"]) {
    byId(id).hidden = isList;
  }

  showSentences();
  byId("sentences").classList.toggle("visually-hidden", !isList);

  if (frame.changed.length > 0) {
    byId("changes").textContent = `${frame.changed.length} changed since the moment before`;
  } else {
    byId("changes").textContent = "";
  }
}

function showEvents() {
  const eventsByPlayer = data.events[state.moment];
  const { rows, orders } = eventsByPlayer[state.player] ?? eventsByPlayer[EVERYONE];
  const players = Object.values(data.players);
  setChildren(byId("events"), proseElements(rows, { keepHeadings: true, players, orders }));
  byId("events-scroller").scrollTop = 0;
  orderView.show(state.player);
  byId("story").hidden = hasOneMoment && rows.length === 0;
}

// Make the type of the events a little smaller if they would otherwise have to scroll.
function fitEvents() {
  const scroller = byId("events-scroller");
  scroller.classList.remove("crowded");
  scroller.classList.toggle("crowded", scroller.scrollHeight > scroller.clientHeight);
}

function showControls() {
  const caption = data.captions[state.moment];
  byId("caption").textContent = caption;
  byId("count").textContent = `${state.moment + 1} / ${lastMoment + 1}`;
  byId("slider").value = state.moment;
  byId("slider").setAttribute("aria-valuetext", caption);
  byId("previous").setAttribute("aria-disabled", state.moment === 0);
  byId("next").setAttribute("aria-disabled", state.moment === lastMoment);
  byId("layer-choice").value = state.mapName;
  const styles = stylesFor(data, state.mapName);
  setMenu(byId("style-choice"), styles);
  byId("style-choice").value = styleOf(data, state);
  byId("style-choice").closest("label").hidden = styles.length === 1;
  byId("player-choice").value = state.player;
}

// Changing the state

// Change some fields of the state, and bring the page up to date. The moment is kept in range.
function setState(changes) {
  Object.assign(state, changes);
  state.moment = clamp(state.moment, 0, lastMoment);

  showMap();
  showEvents();
  showControls();
  fillSwatches(showsAtlas());
  for (const row of chartRows) {
    row.showMoment(state.moment);
  }
  mapView.measureTop();
  fitEvents();
}

// Change the state, and make the browser's address a link to the result.
function navigate(changes) {
  setState(changes);
  // Browsers refuse to let a page rewrite its address as fast as a slider moves, so wait a little.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    history.replaceState(null, "", linkTo(data, state));
  }, ADDRESS_DELAY_MILLISECONDS);
}

function goToMoment(moment) {
  pause();
  navigate({ moment });
}

// Playing

// Step forwards now and then at intervals, until the end. From the end, start again.
function play() {
  playTimer = setInterval(() => {
    navigate({ moment: state.moment + 1 });
    if (state.moment === lastMoment) pause();
  }, PLAY_STEP_MILLISECONDS);
  navigate({ moment: state.moment === lastMoment ? 0 : state.moment + 1 });
  byId("play").textContent = "Pause";
  // A screen reader could not keep up with the captions.
  byId("caption").setAttribute("aria-live", "off");
}

function pause() {
  clearInterval(playTimer);
  playTimer = null;
  byId("play").textContent = "Play";
  byId("caption").setAttribute("aria-live", "polite");
}

function playOrPause() {
  if (playTimer === null) {
    play();
  } else {
    pause();
  }
}
