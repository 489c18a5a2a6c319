"""Times the growing of a town, a film of its years beside an orbit, and decoration beside the bare data."""

import json
import os
import subprocess
from pathlib import Path

from bench_study import Command, Cost, median_cost, print_costs, verdict


def bench_scenario(sunfield: Path, boulder: Path, work: Path, rounds: int) -> None:
    costs: dict[str, Cost] = {}
    per_building_s = []
    for hectares in (900, 3600):
        grow: Command = [sunfield, "grow", boulder, "--from", "2014", "--to", "2060", "--land", str(hectares),
                         "-o", work / "future.gpkg", "-o", work / "chance.tif"]
        figures = json.loads(subprocess.run([*grow, "--json"], check=True, capture_output=True).stdout)
        count = figures["scenarios"][0]["years"][-1]["invented_buildings"]
        cost = costs[f"{hectares:,} ha, {count:,} buildings"] = median_cost(grow, rounds)
        per_building_s.append(cost.wall_s / count)
    print_costs("Growing Boulder, from its footprints to the buildings and the map of chances", costs)
    small_s, large_s = (10_000 * one for one in per_building_s)
    print(f"\n10,000 buildings take {small_s:.1f} s on {os.cpu_count()} cores; at most 10, {verdict(small_s <= 10)}. "
          f"Four times the land takes {large_s / small_s:.2f} times as long for each: {verdict(large_s <= small_s)}.")


def bench_history(sunfield: Path, boulder: Path, work: Path, rounds: int) -> None:
    def film(*motion: str, seconds: str = "10") -> Cost:
        return median_cost([sunfield, "render", boulder, *motion, "--size", "1280x720", "--quality", "fast",
                            "--duration", seconds, "-o", work / "film.mp4"], rounds)

    costs = {"one frame": film("--orbit", seconds="0.03"), "an orbit": film("--orbit"),
             "1950 to 2014": film("--years", "1950..2014")}
    print_costs("Films of Boulder, of 300 frames", costs)
    start_s, orbit_s, years_s = (cost.cpu_s for cost in costs.values())
    ratio = (years_s - start_s) / (orbit_s - start_s)
    print(f"\nA frame of the years over one of the orbit: {ratio:.2f}; at most 1.3, {verdict(ratio <= 1.3)}.")


def bench_decoration(sunfield: Path, city: Path, work: Path, rounds: int) -> None:
    def picture(enabled: str) -> Cost:
        return median_cost([sunfield, "render", city, "--set", f"decoration.enabled={enabled}",
                            "-o", work / f"decoration-{enabled}.png"], rounds)

    bare, decorated = picture("false"), picture("true")
    print_costs("Helsinki's default picture", {"bare": bare, "decorated": decorated})
    ratio = decorated.cpu_s / bare.cpu_s
    print(f"\nDecorated over bare: {ratio:.2f}; at most 1.5, {verdict(ratio <= 1.5)}.")
