"""Times Sunfield's heat study on a square kilometre of Lower Manhattan, and on growing parts of a generated city."""

import os
from pathlib import Path

from bench_study import Cost, median_cost, print_costs, verdict


def bench_heat(sunfield: Path, cities: tuple[Path, Path], weather: Path, work: Path, rounds: int) -> None:
    def heat(city: Path, side_m: int) -> Cost:
        area = ",".join(str(sign * side_m // 2) for sign in (-1, -1, 1, 1))
        return median_cost([sunfield, "study", "heat", city, weather, "--date", "07-21", "--grid", "2", "--area", area,
                            "-o", work / "heat.tif"], rounds)

    real, generated = cities
    costs = {"Lower Manhattan, 1 km2": heat(real, 1000), "generated, 1 km2": heat(generated, 1000)}
    is_met = all(cost.wall_s < 60 and cost.peak_mib < 2048 for cost in costs.values())
    costs["generated, 4 km2"] = heat(generated, 2000)
    print_costs("Heat at 2 m: one day, and three to warm up", costs)
    small, large = costs["generated, 1 km2"], costs["generated, 4 km2"]
    growth = max(large.cpu_s / small.cpu_s, large.peak_mib / small.peak_mib)
    print(f"\nA square kilometre within 60 s and 2 GiB, on {os.cpu_count()} cores: {verdict(is_met)}. Four times the "
          f"area costs {growth:.1f} times as much, in time or memory: {verdict(growth <= 4)}.")
