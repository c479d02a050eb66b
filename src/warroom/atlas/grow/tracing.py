"""Turning cells into polygons, with smooth borders at sea and irregular ones on land."""

from collections.abc import Mapping

import numpy as np
import shapely

from warroom.atlas.grow.grid import Floats, Integers, Mask, noise
from warroom.atlas.grow.ground import Ground
from warroom.atlas.partition import Partition

_SMOOTHING_ROUNDS = 8
_SEA_SMOOTHING_ROUNDS = 50
# How far a border on land is bent, compared with a coast.
_LAND_ROUGHNESS = 0.65
# The length and the height of each wave that bends a coast, in cells.
_WAVES = ((1.1, 0.27), (2.3, 0.6), (5.0, 0.9))
# A point is dropped if that moves the line by less than this many points of the drawing.
_TOLERANCE = 0.2


class Tracer:
    """Makes polygons from the sides of cells that lie between two regions, or along the frame."""

    def __init__(self, ground: Ground) -> None:
        grid = self._grid = ground.grid
        self._keys = sorted(set(ground.keys))
        region_of_holder = np.array([self._keys.index(key) for key in ground.keys])
        regions = region_of_holder[ground.holders]
        east, south_east, south_west = grid.steps[:3]

        # Corner 2n is at the lower right of cell n, and corner 2n + 1 is at its bottom.
        corners_of_side = {
            east: (2 * (east - south_east) + 1, 0),
            south_east: (0, 1),
            south_west: (1, -2),
        }
        cell_pairs, corner_pairs = [], []
        for step, corner_offsets in corners_of_side.items():
            cells = np.flatnonzero(regions[:-step] != regions[step:])
            cell_pairs.append(cells[:, None] + [0, step])
            corner_pairs.append(2 * cells[:, None] + corner_offsets)
        sides = np.concatenate(cell_pairs)
        # For each side: the regions that it separates, and its two ends as rows of `_corners`.
        self._regions: Integers = np.sort(regions[sides], axis=1)
        corner_numbers, ends = np.unique(np.concatenate(corner_pairs).ravel(), return_inverse=True)
        self._ends: Integers = ends.reshape(-1, 2)

        cells, is_bottom = np.divmod(corner_numbers, 2)
        third_cells = cells + np.where(is_bottom, south_west, east)
        around = np.array([cells, cells + south_east, third_cells])
        corners = np.column_stack([grid.x[around].sum(axis=0), grid.y[around].sum(axis=0)]) / 3
        self._corners: Floats = np.clip(corners, 0, [grid.width, grid.height])
        self._regions_at_corner = regions[around]
        self._is_off_frame: Mask = np.logical_and.reduce(grid.inside[around])
        self._smooth_corners = self._smoothed(self._corners, self._is_off_frame, _SMOOTHING_ROUNDS)
        waters = ground.is_water[ground.holders[around]].sum(axis=0)
        self._bends = self._bent(self._smooth_corners, waters) - self._smooth_corners

    def natural(self, scale: float, shares: Mapping[str, float]) -> Partition:
        """Smoothed and bent polygons. Some regions may be given only a share of the bending."""
        share_of_region = np.array([shares.get(key, 1.0) for key in self._keys])
        share = share_of_region[self._regions_at_corner].min(axis=0)
        return self._partition(self._smooth_corners + self._bends * share[:, None], scale)

    def plain(self, scale: float) -> Partition:
        """Polygons that follow the cells exactly."""
        return self._partition(self._corners, scale)

    def _partition(self, corners: Floats, scale: float) -> Partition:
        """The polygon of each region, at `scale` points to a cell."""
        corners = np.round(corners * scale, 2)
        count = len(self._keys)
        pair_numbers = self._regions[:, 0] * count + self._regions[:, 1]
        order = np.argsort(pair_numbers, kind="stable")
        pairs, pair_of_side = np.unique(pair_numbers[order], return_inverse=True)
        sides = np.asarray(shapely.linestrings(corners[self._ends[order]]))
        merged = shapely.line_merge(shapely.multilinestrings(sides, indices=pair_of_side))
        lines = np.asarray(shapely.simplify(merged, _TOLERANCE, preserve_topology=False))

        polygons = {}
        for region, key in enumerate(self._keys):
            own_lines = lines[(pairs // count == region) | (pairs % count == region)]
            if key and len(own_lines):
                polygons[key] = shapely.build_area(shapely.geometrycollections(own_lines))
        width, height = np.round(
            np.array([self._grid.width, self._grid.height]) * scale, 2
        ).tolist()
        return Partition(width, height, polygons)

    def _bent(self, corners: Floats, waters: Integers) -> Floats:
        """Where the corners should move to, given how many of the cells at each are water."""
        x, y = corners.T
        from_frame = np.minimum.reduce([x, y, self._grid.width - x, self._grid.height - y])
        freedom = np.minimum(from_frame / 4, 1) * self._is_off_frame
        roughness = np.where(waters == 0, _LAND_ROUGHNESS, 1.0)
        roughness = self._smoothed(roughness[:, None], self._is_off_frame, _SMOOTHING_ROUNDS)[:, 0]
        # One wave after another, in one direction at a time, cannot fold a line over itself.
        for seed, (length, height) in enumerate(_WAVES):
            x = x + height * freedom * roughness * noise(x, y, length, 10 + seed)
            y = y + height * freedom * roughness * noise(x, y, length, 20 + seed)
        is_at_sea = self._is_off_frame & (waters == 3)
        return self._smoothed(np.column_stack([x, y]), is_at_sea, _SEA_SMOOTHING_ROUNDS)

    def _smoothed(self, corners: Floats, may_move: Mask, rounds: int) -> Floats:
        """Move some corners towards the corners that they are joined to."""
        here, there = np.concatenate([self._ends, self._ends[:, ::-1]]).T
        is_needed = may_move[here]
        here, there = here[is_needed], there[is_needed]
        weights = 0.6 / np.maximum(np.bincount(here, minlength=len(corners)), 1)
        corners = corners.copy()
        for values in corners.T:
            for _ in range(rounds):
                values += weights * np.bincount(here, values[there] - values[here], len(values))
        return corners
