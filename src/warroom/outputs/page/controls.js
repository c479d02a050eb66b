// The buttons, menus and keys. The last lines of this file start the page.

// Switch a button that stays pressed, and return whether it is pressed now.
function togglePressed(button) {
  const isPressed = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", isPressed);
  return isPressed;
}

function toggleZoom() {
  const isZoomed = togglePressed(byId("zoom"));
  byId("scroller").classList.toggle("zoomed", isZoomed);
  mapView.measureTop();
  if (showsAtlas()) mapView.scrollToChosenPlace();
}

// Copy the map as `warroom show` prints it, with the legend first, so that it can be read back.
// An atlas is copied in its text style. If this kind of map may not read back, the notice
// says so.
function copyMap() {
  const { legend, rows, notes, warning } = currentTextFrame();
  const lines = [...legend, ...rows, ...notes].map(rowText);
  copyWithNotice(`${lines.join("\n")}\n`, "map", warning);
}

function copyLink() {
  copyWithNotice(linkTo(data, state), "link");
}

// Whether the element that has the focus needs this key for itself.
function elementUsesKey(element, key) {
  if (element.matches("select")) return true;
  if (key === " ") return element.matches("button");
  const scrollsSideways = element.id === "scroller" && element.scrollWidth > element.clientWidth;
  return scrollsSideways || element.matches("input");
}

const KEY_ACTIONS = new Map([
  ["ArrowLeft", () => goToMoment(state.moment - 1)],
  ["ArrowRight", () => goToMoment(state.moment + 1)],
  ["Home", () => goToMoment(0)],
  ["End", () => goToMoment(lastMoment)],
  [" ", playOrPause],
]);

function handleKey(event) {
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (hasOneMoment || hasModifier || event.defaultPrevented) return;
  const action = KEY_ACTIONS.get(event.key);
  if (!action || elementUsesKey(event.target, event.key)) return;
  action();
  event.preventDefault();
}

function followAddress() {
  setState(stateFromAddress(data));
}

function addListeners() {
  byId("previous").addEventListener("click", () => goToMoment(state.moment - 1));
  byId("next").addEventListener("click", () => goToMoment(state.moment + 1));
  byId("play").addEventListener("click", playOrPause);
  byId("copy-map").addEventListener("click", copyMap);
  byId("copy-link").addEventListener("click", copyLink);
  byId("zoom").addEventListener("click", toggleZoom);
  byId("theme").addEventListener("click", toggleTheme);
  byId("slider").addEventListener("input", (event) => goToMoment(Number(event.target.value)));
  byId("layer-choice").addEventListener("change", (event) => {
    navigate({ mapName: event.target.value });
  });
  byId("style-choice").addEventListener("change", (event) => {
    navigate(choiceOfStyle(data, state.mapName, event.target.value));
  });
  byId("player-choice").addEventListener("change", (event) => {
    navigate({ player: Number(event.target.value) });
  });
  window.addEventListener("keydown", handleKey);
  window.addEventListener("resize", () => mapView.measureTop());
  window.addEventListener("hashchange", followAddress);
}

// Fill in the list of players above the map, and the menu that filters the events.
function listPlayers() {
  const items = [];
  const menuOptions = [new Option("Everyone", EVERYONE)];
  for (const [number, player] of Object.entries(data.players)) {
    items.push(createElement("li", "", createSwatch(player), player.name));
    menuOptions.push(new Option(player.name, number));
  }
  setChildren(byId("players"), items);
  setChildren(byId("player-choice"), menuOptions);
  byId("player-choice").closest("label").hidden = Object.keys(data.events[0]).length === 1;
}

function setUpControls() {
  listPlayers();
  if (hasLayers(data)) setMenu(byId("layer-choice"), Object.keys(data.maps));
  byId("atlas-problem").textContent = data.atlas_problem;
  byId("slider").max = lastMoment;
  byId("playback").hidden = hasOneMoment;
  byId("keys").hidden = hasOneMoment;
}

// Replace what a browser without scripts shows by the real page.
function revealPage() {
  byId("without-script").remove();
  for (const element of document.querySelectorAll("[data-needs-script]")) {
    element.hidden = false;
  }
}

addListeners();
setUpControls();
revealPage();
pause();
followAddress();
