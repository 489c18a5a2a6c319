#!/usr/bin/env python3
"""Scores Sunfield's wind study against the AIJ's wind tunnel, and draws the scatter plots."""

import argparse
import csv
import math
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench_study import Command, Cost, cost_of

REFERENCE = Path(__file__).resolve().parents[2] / "shared/reference/wind"
Pairs = list[tuple[float, float]]  # Each is a measured ratio of speeds, and the computed one.


@dataclass(frozen=True)
class Case:
    name: str
    reference_m_s: float
    column: str
    added: dict[str, str]  # For each state, the file that is added to the buildings.

    @property
    def folder(self) -> Path:
        return REFERENCE / f"case_{self.name.lower()}"


CASE_A = Case("A", 4.491, "speed_m_s", {"": ""})
CASE_C = Case("C", 3.654, "scalar_speed_m_s", {"no_centre": "", "centre_20m": "centre_20m", "centre_40m": "centre_40m"})
CASE_E = Case("E", 3.93, "scalar_speed_m_s", {"before": "", "after": "proposal"})


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def measured(case: Case, state: str) -> dict[tuple[float, str], float]:
    """The ratios at pedestrian level, by direction and point."""
    low = {row["id"] for row in rows_of(case.folder / "points.csv") if row.get("plane", "pedestrian") == "pedestrian"}
    return {(float(row["direction"]), row["point"]): float(row["speed_ratio"])
            for row in rows_of(case.folder / "measured.csv") if row.get("state", "") == state and row["point"] in low}


def computed(sunfield: Path, case: Case, state: str, directions: list[float]) -> tuple[dict[float, Pairs], Cost]:
    """Runs the study with its defaults, and returns the pairs for each direction."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "speeds.csv"
        files = [case.folder / f"{name}.geojson" for name in ("buildings", case.added[state]) if name]
        command: Command = [sunfield, "study", "wind", *files, "--points", case.folder / "points.csv", "--inflow",
                            case.folder / "inflow.csv", "--from", ",".join(map(str, directions)), "-o", output]
        cost = cost_of(command)
        ours = {(float(row["from_deg"]), row["id"]): row[case.column] for row in rows_of(output)}
    return {direction: [(ratio, float(ours[key]) / case.reference_m_s)
                        for key, ratio in measured(case, state).items() if key[0] == direction]
            for direction in directions}, cost


def scores(pairs: Pairs) -> tuple[float, ...]:
    """The correlation, the hit rate, the root mean square error and the bias."""
    theirs, ours = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return (statistics.correlation(theirs, ours),
            statistics.fmean(abs(b - a) <= max(0.05, 0.25 * a) for a, b in pairs),
            math.dist(theirs, ours) / math.sqrt(len(pairs)), sum(ours) / sum(theirs) - 1)


def print_row(name: str, figures: tuple[float, ...]) -> None:
    print("| {} | {:.2f} | {:.2f} | {:.3f} | {:+.0%} |".format(name, *figures), flush=True)


def panel(title: str, pairs: Pairs, left: int) -> str:
    """One scatter plot, from 0 to 1.5 on both axes, with the band of hits shaded."""
    ticks = "".join(f'<text x="{150 * at}" y="240">{at:g}</text><text x="-14" y="{229 - 150 * at}">{at:g}</text>'
                    for at in (0, 0.5, 1, 1.5))
    dots = "".join(f'<circle cx="{150 * a:.0f}" cy="{225 - 150 * b:.0f}" r="1.7"/>' for a, b in pairs)
    return (f'<g transform="translate({left} 30)"><text x="112" y="-10" font-weight="bold">{title}</text>{ticks}'
            '<path d="M0 225L225 56V0H180Z" fill="#e8edf3"/><path d="M0 225H225V0H0V225L225 0" fill="none" '
            f'stroke="#888"/><g fill="#1f5fa8" opacity="0.7">{dots}</g><text x="112" y="256">wind tunnel</text></g>')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sunfield", type=Path)
    parser.add_argument("plot", type=Path, help="the SVG file to write")
    arguments = parser.parse_args()
    print("| case | r | hit rate | RMSE | bias |\n| --- | --- | --- | --- | --- |")
    pooled: dict[str, Pairs] = {}
    for case in (CASE_A, CASE_C, CASE_E):
        for state in case.added:
            directions = sorted({key[0] for key in measured(case, state)})
            by_direction, _ = computed(arguments.sunfield, case, state, directions)
            title = f"{case.name} {state if case is CASE_E else ''}".strip()
            for direction, pairs in by_direction.items():
                print_row(f"{case.name} {state} from {direction:g}", scores(pairs))
                pooled.setdefault(title, []).extend(pairs)
            if case is CASE_E:
                print_row(f"{title}, median", tuple(map(statistics.median, zip(*map(scores, by_direction.values())))))
    print_row("C, pooled", scores(pooled["C"]))
    changes = [(a[0] - b[0], a[1] - b[1]) for b, a in zip(pooled["E before"], pooled["E after"])]
    print(f"\nE's change from before to after has r = {statistics.correlation(*zip(*changes)):.2f}.")
    panels = "".join(panel(title, pairs, 50 + 265 * i) for i, (title, pairs) in enumerate(pooled.items()))
    arguments.plot.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1090 315" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle"><rect width="1090" height="315" fill="white"/>{panels}'
        '<text transform="translate(14 142) rotate(-90)">Sunfield</text><text x="545" y="308" fill="#666">'
        "Measurements: Architectural Institute of Japan, CC BY 4.0. The AIJ has not endorsed Sunfield."
        "</text></svg>\n")


if __name__ == "__main__":
    main()
