"""Writes the benchmark's detailed models as OBJ files, in metres with y up."""

import math
from collections.abc import Iterator
from pathlib import Path

Point = tuple[float, float, float]  # Along a facade, outward from it, and up.
Box = tuple[Point, Point]

BAY_M, STOREY_M, STOREYS = 3.6, 3.2, 10
BAYS = (14, 6)  # The numbers of bays on the long and on the short facades.

# The corners of a box are numbered by three bits, and each face runs anticlockwise when seen from outside.
FACES = ((0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6))


def bay() -> Iterator[Box]:
    """Yields the parts of one bay of one storey: a window's frame, a balcony with balusters, and louvres over it."""
    for left in (0.5, 1.77, 3.04):
        yield (left, 0, 0.1), (left + 0.06, 0.08, 2.5)
    yield (0.5, 0, 2.5), (3.1, 0.08, 2.56)
    yield (0.2, 0, -0.1), (3.4, 1.5, 0.1)
    yield (0.2, 1.44, 1.1), (3.4, 1.5, 1.15)
    for baluster in range(29):
        left = 0.22 + 0.112 * baluster
        yield (left, 1.46, 0.1), (left + 0.02, 1.48, 1.1)
    for louvre in range(7):
        yield (0.2, 1.35, 2.3 + 0.11 * louvre), (3.4, 1.5, 2.32 + 0.11 * louvre)


def flats() -> Iterator[list[Point]]:
    """Yields the corners, as east, north and up, of each box in a block of flats with a pergola on its roof."""
    half = [count * BAY_M / 2 for count in BAYS]
    top = STOREYS * STOREY_M

    def corners(box: Box) -> list[Point]:
        return [(box[i & 1][0], box[i >> 1 & 1][1], box[i >> 2][2]) for i in range(8)]

    yield corners(((-half[0], -half[1], 0), (half[0], half[1], top)))
    for slat in range(60):
        yield corners(((-20 + 0.3 * slat, -8, top + 2.6), (-19.95 + 0.3 * slat, 8, top + 2.8)))
    for side, (cos, sin) in enumerate(((1, 0), (0, 1), (-1, 0), (0, -1))):
        for column in range(BAYS[side % 2]):
            for storey in range(STOREYS):
                start = column * BAY_M - half[side % 2], half[1 - side % 2], storey * STOREY_M + 0.1
                for part in bay():
                    moved = [(x + start[0], y + start[1], z + start[2]) for x, y, z in corners(part)]
                    yield [(cos * x - sin * y, sin * x + cos * y, z) for x, y, z in moved]


def write_obj(path: Path, points: list[Point], quads: list[tuple[int, ...]]) -> Path:
    lines = [f"v {east:.4f} {up:.4f} {-north:.4f}" for east, north, up in points]
    lines += ["f " + " ".join(str(corner + 1) for corner in quad) for quad in quads]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def write_flats(path: Path) -> Path:
    """Writes a model of 202,000 triangles, most of them thin, as in an architect's export."""
    points = [corner for box in flats() for corner in box]
    return write_obj(path, points, [tuple(first + i for i in face) for first in range(0, len(points), 8)
                                    for face in FACES])


def write_shell(path: Path) -> Path:
    """Writes a model of 200,000 triangles, all of them small, as in a scanned or a free-form building."""
    around, rings = 500, 200
    points: list[Point] = []
    for ring in range(rings + 1):
        rise = 0.499 * math.pi * ring / rings
        for step in range(around):
            turn = 2 * math.pi * step / around
            radius = 28 + 2 * math.sin(9 * turn) * math.sin(8 * rise)
            points.append((radius * math.cos(rise) * math.cos(turn), radius * math.cos(rise) * math.sin(turn),
                           radius * math.sin(rise)))
    return write_obj(path, points, [tuple((ring + up) * around + (step + on) % around
                                          for on, up in ((0, 0), (1, 0), (1, 1), (0, 1)))
                                    for ring in range(rings) for step in range(around)])
