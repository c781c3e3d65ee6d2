"""Exact, symmetric field of view for thousands of observers at once.

A point is (x, y), with y growing downwards, and arrays are indexed [y, x]. Wherever a `Grid` is taken, so is an array.

Most calls take these options as keywords:

radius     A whole number, or one for each observer. Unlimited by default.
facing     The middle of a cone in degrees, where 0 is +x and 90 is +y, or one for each observer.
arc        The width of the cone in degrees, or one for each observer.
shape      "circle" (default), "square", "diamond" or "triangle".
diagonals  "open", or "sealed" to stop sight between walls that touch at a corner. The default is the map's.
algorithm  "shadowcast" (default), or "ray-fit" for comparison.
threads    How many share the job. The default is what `configure` set, or else every core.
"""

from typing import Final

from ._native import (
    Fog,
    Grid,
    LightMap,
    Polygon,
    Scene,
    Shot,
    Symmetry,
    Table,
    __version__,
    bake,
    compute_fov,
    configure,
    cover,
    exposure,
    fov,
    fov_batch,
    fov_per_map,
    fov_union,
    fov_window,
    generate,
    light,
    load,
    matrix,
    merge,
    sees,
    sees_pairs,
    shot,
    verify,
)

# Kinds of cell.
FLOOR: Final = 0
WALL: Final = 1
BUSH: Final = 2
WINDOW: Final = 3

# What a team knows of a cell.
UNSEEN: Final = 0
REMEMBERED: Final = 1
VISIBLE: Final = 2

# The one `algorithm` of `compute_fov`, with the value that tcod gives it.
FOV_SYMMETRIC_SHADOWCAST: Final = 13

__all__ = [
    "BUSH",
    "FLOOR",
    "FOV_SYMMETRIC_SHADOWCAST",
    "REMEMBERED",
    "UNSEEN",
    "VISIBLE",
    "WALL",
    "WINDOW",
    "Fog",
    "Grid",
    "LightMap",
    "Polygon",
    "Scene",
    "Shot",
    "Symmetry",
    "Table",
    "__version__",
    "bake",
    "compute_fov",
    "configure",
    "cover",
    "exposure",
    "fov",
    "fov_batch",
    "fov_per_map",
    "fov_union",
    "fov_window",
    "generate",
    "light",
    "load",
    "matrix",
    "merge",
    "sees",
    "sees_pairs",
    "shot",
    "verify",
]
