"""Choosing the maps that a page offers, and drawing each of them at every moment."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict

from warroom.canvas.options import ATLAS, DrawOptions
from warroom.diagnostics.errors import WarroomError
from warroom.outputs.page.atlas import AtlasData, AtlasFrame, AtlasStore
from warroom.outputs.page.text_frames import TextFrame, TextShape, text_frame
from warroom.outputs.replay import LIST_STYLE, Progress, Replay

# The style whose text is copied from an atlas, and is shown if there is no atlas.
FULL_STYLE = "full"


class MapData(TypedDict):
    """One choice of map. Both lists have a frame for each moment.

    `atlas` is empty if the map is only text. A frame of it is None if the position cannot be
    drawn, and the text then says why.
    """

    text_style: str
    text: list[TextFrame]
    atlas: list[AtlasFrame | None]


class MapsData(TypedDict):
    """All the maps of a page."""

    maps: dict[str, MapData]  # by the name of a layer, or else of a text style
    view: str  # the key in `maps` of the map to show first
    opens_on_atlas: bool
    atlas_problem: str  # why there is no atlas, or empty if there is one
    shapes: list[TextShape]  # the geometry of the text maps, which seldom changes
    atlas: AtlasData


def maps_data(replay: Replay, progress: Progress) -> MapsData:
    """Draw every map of a replay. A board whose atlas cannot be made has only the text styles."""
    choices = _text_choices(replay)
    shape_numbers: dict[TextShape, int] = {}
    store = AtlasStore()
    atlas_problem = ""
    maps = {}
    for name, options in choices.items():
        frames = progress(replay.frames(options))
        text = [text_frame(frame, options, shape_numbers) for frame in frames]
        maps[name] = MapData(text_style=options.style, text=text, atlas=[])

    for name in replay.layers or [FULL_STYLE]:
        options = replace(choices[name], style=ATLAS, with_orders=replay.options.with_orders)
        try:
            maps[name]["atlas"] = _atlas_frames(
                replay, options, progress(maps[name]["text"]), store
            )
        except WarroomError as error:
            atlas_problem = f"The atlas cannot be drawn: {error.diagnostics[0].message}."

    return MapsData(
        maps=maps,
        view=_first_map(choices, replay.options),
        opens_on_atlas=replay.options.style == ATLAS,
        atlas_problem=atlas_problem,
        shapes=list(shape_numbers),
        atlas=store.data(),
    )


def text_options(options: DrawOptions) -> DrawOptions:
    """The same options, but with the `full` style in place of the atlas."""
    return replace(options, style=FULL_STYLE) if options.style == ATLAS else options


def _text_choices(replay: Replay) -> dict[str, DrawOptions]:
    """The text maps that a reader can choose from, by name.

    They are the layers if the game has any, and otherwise the usual styles and the one that was
    asked for. The `list` style is always included, because screen readers get it.
    """
    asked = text_options(replay.options)
    choices = {}
    if replay.layers:
        style = FULL_STYLE if asked.style == LIST_STYLE else asked.style
        for layer in replay.layers:
            choices[layer] = replay.where_orders_fit(replace(asked, style=style, layer=layer))
    else:
        for style in (FULL_STYLE, "compact", asked.style):
            choices[style] = replace(asked, style=style)
    choices[LIST_STYLE] = replace(asked, style=LIST_STYLE, layer=None)
    return choices


def _first_map(choices: dict[str, DrawOptions], asked: DrawOptions) -> str:
    """The name of the choice that has the asked style, and if possible the layer or the orders."""
    style = text_options(asked).style
    in_asked_style = [name for name, options in choices.items() if options.style == style]
    if asked.layer is not None and asked.layer in in_asked_style:
        return asked.layer
    if asked.with_orders and asked.style != ATLAS:
        in_asked_style.sort(key=lambda name: not choices[name].with_orders)
    return in_asked_style[0]


def _atlas_frames(
    replay: Replay, options: DrawOptions, text_frames: Iterable[TextFrame], store: AtlasStore
) -> list[AtlasFrame | None]:
    """The atlas at each moment, with the changed places of the same map in text."""
    frames: list[AtlasFrame | None] = []
    for index, text in zip(replay.indexes, text_frames, strict=True):
        if text["has_places"]:
            frames.append(store.add(replay.draw_shapes(index, options), text["changed"]))
        else:
            frames.append(None)
    return frames
