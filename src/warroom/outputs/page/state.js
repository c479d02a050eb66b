// The page's data, its state, and the functions that change the state and show it.

// The name of the map that describes a position in sentences.
const LIST_STYLE = "list";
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

// What the reader has chosen: a moment from 0, a key of `data.maps`, and whose events to show.
const state = { moment: 0, mapName: null, player: EVERYONE };
const mapView = new MapView();
const chartRows = buildCharts(data, goToMoment);
let playTimer = null;
let addressTimer = null;
let momentOfSentences = null;

function currentFrame() {
  return data.maps[state.mapName][state.moment];
}

// Showing the state

// The sentences are always on the page, because a screen reader gets them instead of the map.
// They are the same for every style and layer, and there can be tens of thousands of them.
function showSentences() {
  if (momentOfSentences === state.moment) return;
  momentOfSentences = state.moment;
  const listFrame = data.maps[LIST_STYLE][state.moment];
  setChildren(byId("sentences"), inBlocks(proseElements(listFrame.rows)));
}

function showMap() {
  const frame = currentFrame();
  const isList = state.mapName === LIST_STYLE;
  const drawnFrame = isList ? { ...frame, rows: [] } : frame;
  mapView.show(drawnFrame, data.shapes[frame.shape], data.details[state.moment]);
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
  const rows = eventsByPlayer[state.player] ?? eventsByPlayer[EVERYONE];
  const players = Object.values(data.players);
  setChildren(byId("events"), proseElements(rows, { keepHeadings: true, players }));
  byId("events-scroller").scrollTop = 0;
  byId("story").hidden = hasOneMoment && rows.length === 0;
}

function showControls() {
  const caption = data.captions[state.moment];
  byId("caption").textContent = caption;
  byId("count").textContent = `${state.moment + 1} / ${lastMoment + 1}`;
  byId("slider").value = state.moment;
  byId("slider").setAttribute("aria-valuetext", caption);
  byId("previous").setAttribute("aria-disabled", state.moment === 0);
  byId("next").setAttribute("aria-disabled", state.moment === lastMoment);
  byId("map-choice").value = state.mapName;
  byId("player-choice").value = state.player;
}

// Changing the state

// Change some fields of the state, and bring the page up to date. The moment is kept in range.
function setState(changes) {
  if (changes.mapName && changes.mapName !== state.mapName) {
    mapView.fitFrames(data.maps[changes.mapName]);
  }
  Object.assign(state, changes);
  state.moment = clamp(state.moment, 0, lastMoment);

  showMap();
  showEvents();
  showControls();
  for (const row of chartRows) {
    row.showMoment(state.moment);
  }
  mapView.measureTop();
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
