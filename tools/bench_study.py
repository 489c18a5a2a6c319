"""Times Sunfield's studies: hours of sun beside GRASS's r.sun on the same job, and a city's year of sunlight."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from bench_model import write_flats, write_shell

Command = list[str | Path]


@dataclass(frozen=True)
class Cost:
    cpu_s: float
    wall_s: float
    peak_mib: float


def cost_of(command: Command) -> Cost:
    """From the start of a process to its end, with the children that it waits for."""
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        errors = process.stderr.read() if process.stderr else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed:\n{errors}")
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss / 1024)


def median_cost(command: Command, rounds: int) -> Cost:
    return sorted((cost_of(command) for _ in range(rounds)), key=lambda cost: cost.cpu_s)[(rounds - 1) // 2]


def print_costs(title: str, costs: dict[str, Cost]) -> None:
    print(f"\n{title}\n\n| | CPU, s | wall, s | memory, MiB |\n| --- | --- | --- | --- |")
    for name, cost in costs.items():
        print(f"| {name} | {cost.cpu_s:.2f} | {cost.wall_s:.2f} | {cost.peak_mib:.0f} |", flush=True)


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def run_r_sun(city: Path, hours: Path, folder: Path) -> tuple[Cost, float]:
    """Its cost, without that of making its raster, and the mean of its differences from `hours` in minutes."""
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run(["grass", "-c", hours, folder, "-e"], check=True, capture_output=True)
    grass: Command = ["grass", folder / "PERMANENT", "--exec"]
    steps: list[Command] = [
        ["r.in.gdal", f"input={hours}", "output=ours"],
        ["g.region", "raster=ours"],
        ["v.import", f"input={city}", "output=city", "extent=region"],
        ["v.to.rast", "input=city", "output=tops", "use=attr", "attribute_column=height"],
        ["r.null", "map=tops", "null=0"],
    ]
    for step in steps:
        cost_of([*grass, *step])
    cost = cost_of([*grass, "r.sun", "elevation=tops", "day=80", f"step={1 / 6}", "insol_time=theirs",
                    f"nprocs={os.cpu_count()}"])
    cost_of([*grass, "r.mapcalc", "apart = 60 * abs(ours - if(isnull(theirs), 0, theirs))"])
    summary = subprocess.run([*grass, "r.univar", "-g", "apart"], check=True, capture_output=True, text=True).stdout
    return cost, float(dict(line.split("=") for line in summary.split())["mean"])


def bench_sun_hours(sunfield: Path, city: Path, work: Path, rounds: int) -> None:
    def ours(step_min: int) -> Cost:
        return median_cost([sunfield, "study", "sun-hours", city, "--date", "2026-03-21", "--grid", "1",
                            "--area", "-500,-500,500,500", "--step", str(step_min),
                            "-o", work / f"hours-{step_min}.tif"], rounds)

    coarse, fine = ours(10), ours(1)
    peer, apart_min = run_r_sun(city, work / "hours-10.tif", work / "grass")
    print_costs("Hours of sun on a square kilometre, in cells of 1 m",
                {"r.sun, every 10 minutes": peer, "Sunfield, every 10 minutes": coarse, "Sunfield, every minute": fine})
    gain, price = peer.cpu_s / coarse.cpu_s, fine.cpu_s / coarse.cpu_s
    print(f"\nr.sun takes {gain:.0f} times the CPU time; at least 50, {verdict(gain >= 50)}.")
    print(f"Every minute takes {price:.2f} times that of every 10; at most 3, {verdict(price <= 3)}.")
    print(f"The two programs' cells are a mean of {apart_min:.0f} minutes apart.")


def bench_districts(sunfield: Path, cities: dict[int, Path], work: Path) -> None:
    """Times a shard of the same size in cities of different sizes. The first shard of each surveys the city."""
    costs = {}
    for buildings, city in cities.items():
        indexed, shards = city.with_suffix(".gpkg"), buildings // 25_000
        if not indexed.exists():
            cost_of(["ogr2ogr", "-unsetFid", "-lco", "FID=fid", indexed, city])
        shutil.rmtree(work / "city.tif.shards", ignore_errors=True)
        study: Command = [sunfield, "study", "sun-hours", indexed, "--date", "2026-03-21", "--grid", "8", "--set",
                          "study.districts=true", "-o", work / "city.tif", "--shard"]
        costs[f"{buildings:,}: the first of {shards}, with the survey"] = cost_of([*study, f"1/{shards}"])
        costs[f"{buildings:,}: the second"] = cost_of([*study, f"2/{shards}"])
    print_costs("Shards of 25,000 buildings, by districts", costs)
    print(f"\nEvery shard under 2 GiB: {verdict(all(cost.peak_mib < 2048 for cost in costs.values()))}.")


def bench_solar(sunfield: Path, city: Path, weather: Path, work: Path, rounds: int) -> None:
    cost = median_cost([sunfield, "study", "solar", city, weather, "--grid", "2", "-o", work / "roofs.gpkg"], rounds)
    print_costs("A year on every roof of Lower Manhattan, in cells of 2 m", {"Sunfield": cost})
    print(f"\nUnder a minute on two cores: {verdict(cost.wall_s < 60)}, on {os.cpu_count()}.")


def bench_models(sunfield: Path, work: Path, rounds: int) -> None:
    costs = {}
    print("\n| 6,561 sensors | tracer | tree, CPU s | rays, CPU s | rays lit |\n| --- | --- | --- | --- | --- |")
    for model in (write_flats(work / "flats.obj"), write_shell(work / "shell.obj")):
        site = model.with_suffix(".toml")
        site.write_text(f'format = 1\n[[input]]\npath = "{model.name}"\nposition = [47.37, 8.54]\nunit = "m"\n')
        costs[model.stem] = median_cost([sunfield, "study", "sun-hours", site, "--date", "03-21", "--grid", "2",
                                         "-o", model.with_suffix(".csv")], rounds)
        trace: Command = [sunfield.with_name("ray_bench"), site]
        turns = [json.loads(subprocess.run(trace, check=True, capture_output=True).stdout) for _ in range(rounds)]
        for tracer in ("beams", "packets"):
            tree_s, rays_s = (statistics.median(turn[tracer][key] for turn in turns) for key in ("tree_s", "rays_s"))
            print(f"| {model.stem} | {tracer} | {tree_s:.3f} | {rays_s:.3f} | {turns[0][tracer]['lit']:,} |")
    print_costs("A day's sun on a model of 200,000 triangles, from the file to the table", costs)
