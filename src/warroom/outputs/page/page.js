// The page's state, and the controls that change it.

const LIST = "list", PLAY_MS = 1200, NOTICE_MS = 2500;

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const data = await unpacked(byId("data").textContent);
const last = data.whens.length - 1;
const state = { moment: 0, view: null, player: 0 };
const board = new Board(), charts = new Charts(data, (moment) => jump(moment));
let timer = null, notice = null, linking = null;

function link() {
  const choices = new URLSearchParams();
  if (state.view !== data.view) choices.set("map", state.view);
  if (state.player !== data.player) choices.set("player", state.player);
  // A record may have one moment twice.
  const when = data.whens[state.moment];
  if (data.whens.indexOf(when) !== state.moment) choices.set("step", state.moment + 1);
  return `${location.href.split("#")[0]}#${[encodeURIComponent(when), choices].join("&").replace(/&$/, "")}`;
}

function followLink() {
  const choices = new URLSearchParams(location.hash.slice(1)), [when = ""] = choices.keys();
  const named = data.whens.findIndex((one) => one.toLowerCase() === when.toLowerCase());
  const step = Number.parseInt(choices.get("step")), moment = when === "end" ? last : named;
  const view = choices.get("map"), player = choices.get("player");
  if (when && moment < 0) tell(`This page has no moment ${when}.`);
  show({
    moment: step > 0 ? step - 1 : moment,
    view: Object.hasOwn(data.maps, view) ? view : data.view,
    player: player === "0" || Object.hasOwn(data.players, player) ? Number(player) : data.player,
  });
}

function show(changes) {
  if (changes.view && changes.view !== state.view) board.measure(data.maps[changes.view]);
  Object.assign(state, changes);
  const moment = (state.moment = Math.min(Math.max(state.moment, 0), last));
  const frame = data.maps[state.view][moment], isList = state.view === LIST;
  board.show(isList ? { ...frame, rows: [] } : frame, data.shapes[frame.shape], data.details[moment]);
  charts.show(moment);
  byId("scroller").hidden = byId("zoom").hidden = byId("players").hidden = isList;
  byId("sentences").classList.toggle("unseen", !isList);
  fill(byId("sentences"), prose(data.maps[LIST][moment].rows));
  const events = data.events[moment][state.player] ?? data.events[moment][0];
  fill(byId("events"), prose(events, Object.values(data.players)));
  byId("story").hidden = !last && events.length === 0;
  byId("changes").textContent = frame.changed.length ? `${frame.changed.length} changed since the moment before` : "";
  byId("caption").textContent = data.captions[moment];
  byId("count").textContent = `${moment + 1} / ${last + 1}`;
  byId("slider").value = moment;
  byId("slider").setAttribute("aria-valuetext", data.captions[moment]);
  byId("previous").setAttribute("aria-disabled", moment === 0);
  byId("next").setAttribute("aria-disabled", moment === last);
  byId("view").value = state.view;
  byId("player").value = state.player;
}

function change(changes) {
  show(changes);
  // Browsers refuse a page that rewrites its address as fast as a slider moves.
  clearTimeout(linking);
  linking = setTimeout(() => history.replaceState(null, "", link()), 150);
}

function play(isOn) {
  clearInterval(timer);
  timer = !isOn ? null : setInterval(() => {
    change({ moment: state.moment + 1 });
    if (state.moment === last) play(false);
  }, PLAY_MS);
  if (isOn) change({ moment: state.moment === last ? 0 : state.moment + 1 });
  byId("play").textContent = isOn ? "Pause" : "Play";
  byId("caption").setAttribute("aria-live", isOn ? "off" : "polite");
}

function jump(moment) {
  play(false);
  change({ moment });
}

function tell(text) {
  byId("status").textContent = text;
  clearTimeout(notice);
  notice = setTimeout(() => (byId("status").textContent = ""), NOTICE_MS);
}

async function copy(text, what) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is not served over HTTPS may have only the old way.
    const field = document.body.appendChild(make("textarea", "unseen", text));
    field.select();
    isCopied = document.execCommand("copy");
    field.remove();
  }
  tell(isCopied ? `The ${what} is copied.` : "The browser does not allow copying.");
}

function press(button, isOn = button.getAttribute("aria-pressed") !== "true") {
  button.setAttribute("aria-pressed", isOn);
  return isOn;
}

function onKey(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // A control keeps its own keys, and so does a map that scrolls sideways.
  const scrolls = target.id === "scroller" && target.scrollWidth > target.clientWidth;
  if (!last || target.matches("select") || (key !== " " && (scrolls || target.matches("input")))) return;
  const moment = { ArrowLeft: state.moment - 1, ArrowRight: state.moment + 1, Home: 0, End: last }[key];
  if (moment !== undefined) jump(moment);
  else if (key === " " && !target.matches("button")) play(!timer);
  else return;
  event.preventDefault();
}

const mapText = ({ legend, rows, notes }) => `${[...legend, ...rows, ...notes].map(textOf).join("\n")}\n`;

const clicks = {
  previous: () => jump(state.moment - 1),
  next: () => jump(state.moment + 1),
  play: () => play(!timer),
  copy: () => copy(mapText(data.maps[state.view][state.moment]), "map"),
  link: () => copy(link(), "link"),
  zoom: () => byId("scroller").classList.toggle("zoomed", press(byId("zoom"))),
  theme: () => (document.documentElement.dataset.theme = press(byId("theme")) ? "dark" : "light"),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
byId("slider").addEventListener("input", ({ target }) => jump(Number(target.value)));
byId("view").addEventListener("change", ({ target }) => change({ view: target.value }));
byId("player").addEventListener("change", ({ target }) => change({ player: Number(target.value) }));
addEventListener("keydown", onKey);
addEventListener("hashchange", followLink);

const players = Object.entries(data.players).map(([number, { name }]) => new Option(name, number));
fill(byId("player"), [new Option("Everyone", 0), ...players]);
fill(byId("players"), Object.values(data.players).map((player) => make("li", "", swatch(player), player.name)));
fill(byId("view"), Object.keys(data.maps).map((name) => new Option(name, name)));
press(byId("theme"), matchMedia("(prefers-color-scheme: dark)").matches);
byId("slider").max = last;
byId("player").parentElement.hidden = players.length === 0;
byId("transport").hidden = byId("keys").hidden = last === 0;
byId("still").remove();
for (const element of document.querySelectorAll("[data-live]")) element.hidden = false;
play(false);
followLink();
