// The maps that a reader can choose from.
//
// A choice is { mapName, wantsAtlas }. `mapName` is a key of `data.maps`: a layer if the game has
// layers, and otherwise a text style. Each layer also has an atlas, and so does the `full` style.

const ATLAS_STYLE = "atlas";
const FULL_STYLE = "full";
// The name of the map that describes a position in sentences.
const LIST_STYLE = "list";

function hasLayers(data) {
  return !Object.hasOwn(data.maps, FULL_STYLE);
}

function firstChoice(data) {
  return { mapName: data.view, wantsAtlas: data.opens_on_atlas };
}

// The name of the style that a choice shows.
function styleOf(data, { mapName, wantsAtlas }) {
  const map = data.maps[mapName];
  return wantsAtlas && map.atlas.length > 0 ? ATLAS_STYLE : map.text_style;
}

// The names of the styles to offer while a map is shown.
function stylesFor(data, mapName) {
  const maps = hasLayers(data) ? [data.maps[mapName]] : Object.values(data.maps);
  const textStyles = maps.map((map) => map.text_style);
  return maps.some((map) => map.atlas.length > 0) ? [ATLAS_STYLE, ...textStyles] : textStyles;
}

// The choice that changes a map to a style, or null if that style is not offered.
function choiceOfStyle(data, mapName, style) {
  if (!stylesFor(data, mapName).includes(style)) return null;
  const wantsAtlas = style === ATLAS_STYLE;
  if (hasLayers(data)) return { mapName, wantsAtlas };
  return { mapName: wantsAtlas ? FULL_STYLE : style, wantsAtlas };
}
