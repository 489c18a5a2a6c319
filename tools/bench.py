#!/usr/bin/env python3
"""Times Sunfield beside its peers on the same driver, input, camera and size, and prints the ratios."""

import argparse
import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench_growth import bench_decoration, bench_history, bench_scenario
from bench_heat import bench_heat
from bench_study import Command, bench_districts, bench_models, bench_solar, bench_sun_hours, median_cost, verdict
from bench_wind import bench_comfort, bench_wind

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
WORK = ROOT / "build" / "bench"
SUNFIELD = ROOT / "build" / "release" / "bin" / "sunfield"

Result = dict[str, Any]


@dataclass(frozen=True)
class Measure:
    label: str
    ours: str
    theirs: str


@dataclass(frozen=True)
class City:
    source: str | int  # A file, or a number of buildings to generate.
    view: str
    frames: int
    frame_target: float  # Against three-city.
    times_load: bool = True  # Against the fastest of all three peers.
    most_mib: int = 0
    maplibre_target: float = 0
    load_target: float = 0  # Against three-city.


FRAME = Measure("frame CPU time, ms", "frame_cpu_ms", "frame_cpu_ms")
PAGE_MEASURES = (FRAME, Measure("frame time, ms", "frame_ms.median", "frame_ms.median"))
CITIES = {
    "lower_manhattan": City("lower_manhattan.geojson", "overview", 30, 1 / 4, times_load=False),
    "overview": City(100_000, "overview", 8, 1 / 5, maplibre_target=1),
    "district": City(100_000, "district", 30, 1 / 3, times_load=False, maplibre_target=1),
    "new_york": City("new_york.geojson.zip", "overview", 8, 1 / 6, most_mib=350, maplibre_target=0.8,
                     load_target=0.14),
    "million": City(1_000_000, "district", 8, 1 / 10, most_mib=2048, maplibre_target=1),
}
FULL_DETAIL = ["--set", "buildings.error=0", "--set", "buildings.plain_beyond=0", "--set", "shadows.density=0",
               "--set", "render.shortcuts=false"]
BLADE_TARGETS = {20_000: 0.8, 200_000: 1 / 3, 1_000_000: 1 / 10}
WEATHER = SHARED / "data/weather/new_york_central_park_tmy3.epw"
HELSINKI = SHARED / "data/osm/helsinki.osm.pbf"
PLACES: dict[str, Command] = {
    "helsinki": [HELSINKI],
    "monaco": [SHARED / "data/sites/monaco/monaco.osm.pbf", SHARED / "data/sites/monaco/srtm_N43E007.tif"],
    "street": [HELSINKI, "--camera", "street"],
}
CASES = [*CITIES, "places", "growth", "balanced", "grass", "terrain", "page", "sun-hours", "solar", "models",
         "districts", "wind", "comfort", "heat", "decoration", "scenario", "history"]
BOULDER = SHARED / "reference/growth/boulder/buildings.geojson.zip"

# The peers draw bare prisms on a plain ground, so Sunfield is given the same to draw.
BARE = ["--set", "decoration.enabled=false"]


def prepare_peers() -> None:
    if not (SHARED / "peers").is_dir():
        sys.exit(f"The benchmark needs the peer renderers and the data in {SHARED}.")
    if not shutil.which("node") or not shutil.which("npm"):
        sys.exit("The peer renderers need Node.js 20 or later, with npm.")
    peers = WORK / "peers"
    if not (peers / "node_modules").is_dir():
        shutil.copytree(SHARED / "peers", peers, copy_function=shutil.copyfile, dirs_exist_ok=True)
        for folder, _, _ in os.walk(peers):
            os.chmod(folder, 0o755)
        subprocess.run(["npm", "install", "--silent"], cwd=peers, check=True, stdout=sys.stderr)


def unpacked(case: City) -> Path:
    if isinstance(case.source, int):
        return generated(case.source)
    source = SHARED / "data" / "buildings" / case.source
    if source.suffix != ".zip":
        return source
    with zipfile.ZipFile(source) as archive:
        return Path(archive.extract(source.stem, WORK))


def generated(buildings: int) -> Path:
    city = WORK / f"city-{buildings}.geojson"
    if not city.exists():
        make: Command = ["node", "make-city.mjs", str(buildings), city, "--seed", "1"]
        subprocess.run(make, cwd=WORK / "peers", check=True, capture_output=True)
    return city


def run(command: Command, folder: Path) -> Result:
    environment = os.environ | {"MESA_SHADER_CACHE_DISABLE": "true"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    result: Result = json.loads(done.stdout)
    return result


def ours(name: str, *arguments: str | Path, quality: str = "fast") -> Command:
    return [SUNFIELD, "bench", *BARE, *arguments, "--size", "1280x720", "--quality", quality, "--json",
            "-o", WORK / f"{name}-sunfield.png"]


def theirs(name: str, peer: str, *arguments: str | Path) -> Command:
    return ["node", "run.mjs", peer, *arguments, "--size", "1280x720", "--png", WORK / f"{name}-{peer}.png"]


def figure(result: Result, key: str) -> float:
    """A dot in the key leads into a nested table."""
    outer, _, inner = key.partition(".")
    return float(result[outer][inner] if inner else result[outer])


def compare(title: str, commands: tuple[Command, Command], targets: tuple[float, ...], rounds: int,
            measures: tuple[Measure, ...] = (FRAME,)) -> None:
    """The two take turns, so that both meet the same load on the machine."""
    pairs = [[run(command, WORK / "peers") for command in commands] for _ in range(rounds)]
    print(f"\n{title}, medians of {rounds}\non {pairs[0][0]['renderer']}\nand {pairs[0][1]['renderer']}\n")
    print("| | first | second | ratio | target |\n| --- | --- | --- | --- | --- |")
    for measure, target in zip(measures, targets):
        mine = statistics.median(figure(pair[0], measure.ours) for pair in pairs)
        other = statistics.median(figure(pair[1], measure.theirs) for pair in pairs)
        aim = f"{target:.2f}, {verdict(mine / other <= target)}"
        print(f"| {measure.label} | {mine:,.0f} | {other:,.0f} | {mine / other:.2f} | {aim} |", flush=True)


def ssim(first: Path, second: Path) -> float:
    grey = "[0]format=gray[a];[1]format=gray[b];[a][b]ssim"
    command: Command = ["ffmpeg", "-i", first, "-i", second, "-lavfi", grey, "-f", "null", "-"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    return float(report.rpartition("All:")[2].split()[0])


def medians(commands: dict[str, Command], rounds: int) -> dict[str, Result]:
    """The programs take turns, so that all meet the same load on the machine."""
    turns = [{name: run(command, WORK / "peers") for name, command in commands.items()} for _ in range(rounds)]
    keys = ("frame_cpu_ms", "load_ms", "peak_rss_mib", "pss_mib")
    return {name: first | {key: statistics.median(turn[name][key] for turn in turns) for key in keys if key in first}
            for name, first in turns[0].items()}


def run_city(name: str, rounds: int) -> None:
    city = CITIES[name]
    flight: Command = [unpacked(city), "--view", city.view, "--frames"]
    commands = {"Sunfield": ours(name, *flight, str(city.frames)),
                "three-city": theirs(name, "three-city", *flight, str(city.frames))}
    if name == "lower_manhattan":
        commands["Sunfield, decorated"] = ours(f"{name}-decorated", *flight, str(city.frames),
                                               "--set", "decoration.enabled=true")
    if city.maplibre_target:
        commands["maplibre"] = theirs(name, "maplibre", *flight, str(city.frames))
    if city.times_load:
        commands["deck"] = theirs(name, "deck", *flight, "1")
    results = medians(commands, rounds)
    print(f"\n{name}, {city.view}, medians of {rounds}, on {results['Sunfield']['renderer']}\n")
    print("| | frame CPU time, ms | load, ms | memory, MiB |\n| --- | --- | --- | --- |")
    for program, one in results.items():
        memory = one.get("pss_mib", one["peak_rss_mib"])
        print(f"| {program} | {one['frame_cpu_ms']:,.0f} | {one['load_ms']:,.0f} | {memory:,.0f} |")
    mine = results.pop("Sunfield")
    frame_ms, fastest_ms = mine["frame_cpu_ms"], min(one["load_ms"] for one in results.values())
    checks = [("frame over three-city's", frame_ms / results["three-city"]["frame_cpu_ms"], city.frame_target)]
    if city.maplibre_target:
        checks.append(("frame over maplibre's", frame_ms / results["maplibre"]["frame_cpu_ms"], city.maplibre_target))
    if city.load_target:
        checks.append(("load over three-city's", mine["load_ms"] / results["three-city"]["load_ms"], city.load_target))
    if city.times_load:
        checks.append(("load over the fastest", mine["load_ms"] / fastest_ms, 1 / 3))
    if city.most_mib:
        checks.append(("memory, MiB", mine["peak_rss_mib"], city.most_mib))
    run(ours(f"{name}-full", *flight, "1", *FULL_DETAIL), WORK)
    likeness = ssim(WORK / f"{name}-sunfield.png", WORK / f"{name}-full-sunfield.png")
    print(f"\nSSIM against full detail: {likeness:.3f}; at least 0.95, {verdict(likeness >= 0.95)}")
    for label, value, most in checks:
        print(f"{label}: {value:.3f}; at most {most:.3f}, {verdict(value <= most)}", flush=True)


def run_places(rounds: int) -> None:
    """No peer draws a landscape, so the real places stand beside three.js's bare Lower Manhattan."""

    def flight(name: str, frames: int) -> Command:
        # At the usual pace, a camera in the street would pass through the buildings.
        pace = ["--view", "field"] if name == "street" else []
        return [*PLACES[name], *pace, "--set", "decoration.enabled=true", "--frames", str(frames)]

    commands = {name: ours(name, *flight(name, 20)) for name in PLACES}
    commands["three-city"] = theirs("places", "three-city", unpacked(CITIES["lower_manhattan"]), "--frames", "20")
    results = medians(commands, rounds)
    peer_ms = results["three-city"]["frame_cpu_ms"]
    print(f"\nReal places, medians of {rounds}; three-city's Lower Manhattan takes {peer_ms:,.0f} ms\n")
    print("| | frame CPU time, ms | ratio | SSIM | first picture, s |\n| --- | --- | --- | --- | --- |")
    for name, place in PLACES.items():
        run(ours(f"{name}-full", *flight(name, 1), *FULL_DETAIL), WORK)
        likeness = ssim(WORK / f"{name}-sunfield.png", WORK / f"{name}-full-sunfield.png")
        first = median_cost(["env", "MESA_SHADER_CACHE_DISABLE=true", SUNFIELD, "render", *place, "--quality", "fast",
                             "--size", "1280x720", "-o", WORK / f"{name}-first.png"], rounds)
        frame_ms = results[name]["frame_cpu_ms"]
        print(f"| {name} | {frame_ms:,.0f} | {frame_ms / peer_ms:.2f} | {likeness:.3f} | {first.wall_s:.1f} |")
    ratio = results["helsinki"]["frame_cpu_ms"] / peer_ms
    print(f"\nHelsinki's frame over three-city's: {ratio:.2f}; at most 0.4, {verdict(ratio <= 0.4)}", flush=True)


def run_growth(rounds: int) -> None:
    counts = (10_000, 100_000, 1_000_000)
    commands = {f"{count:,}": ours(f"growth-{count}", generated(count), "--view", "district") for count in counts}
    results = medians(commands, rounds)
    print("\n| buildings, district | frame CPU time, ms | load, ms | memory, MiB |\n| --- | --- | --- | --- |")
    for count, one in results.items():
        print(f"| {count} | {one['frame_cpu_ms']:,.0f} | {one['load_ms']:,.0f} | {one['peak_rss_mib']:,.0f} |")
    ratio = results["1,000,000"]["frame_cpu_ms"] / results["100,000"]["frame_cpu_ms"]
    print(f"\nA million's frame over 100,000's: {ratio:.2f}; at most 1.3, {verdict(ratio <= 1.3)}", flush=True)


def diagonal_m(city: Path) -> float:
    """Of the box around a GeoJSON file's footprints, on a sphere."""
    points = []
    for feature in json.loads(city.read_text(encoding="utf-8"))["features"]:
        shape = feature["geometry"]
        for polygon in shape["coordinates"] if shape["type"] == "MultiPolygon" else [shape["coordinates"]]:
            points += polygon[0]
    lons, lats = [point[0] for point in points], [point[1] for point in points]
    width = (max(lons) - min(lons)) * math.cos(math.radians(statistics.mean(lats)))
    return 6_371_000 * math.radians(math.hypot(width, max(lats) - min(lats)))


def run_page(view: str, rounds: int) -> None:
    city, page = unpacked(CITIES["lower_manhattan"]), WORK / "page.html"
    export: Command = [SUNFIELD, "export", city, *BARE, "--quality", "fast", "--time", "2026-03-20T09:00", "-o", page]
    subprocess.run(export, check=True, capture_output=True)
    distance = diagonal_m(city) if view == "overview" else 600
    mine: Command = ["node", ROOT / "tools/bench_page.js", page, str(distance), "30", WORK / "page-sunfield.png"]
    commands = mine, theirs("page", "three-city", city, "--view", view, "--frames", "30")
    compare(f"lower_manhattan, {view}: Sunfield's page against three-city", commands, (1, 1), rounds, PAGE_MEASURES)


def run_case(name: str, view: str, rounds: int) -> None:
    if name in CITIES:
        run_city(name, rounds)
    elif name == "places":
        run_places(rounds)
    elif name == "models":
        bench_models(SUNFIELD, WORK, rounds)
    elif name == "growth":
        run_growth(rounds)
    elif name == "balanced":
        flight: Command = [unpacked(CITIES["lower_manhattan"]), "--view", view, "--frames", "12"]
        commands = ours(name, *flight, quality=name), theirs(name, "three-city-csm-gtao", *flight)
        compare(f"lower_manhattan, {view}: balanced against three-city-csm-gtao", commands, (1 / 2,), rounds)
    elif name == "page":
        run_page(view, rounds)
    elif name == "sun-hours":
        bench_sun_hours(SUNFIELD, generated(10_000), WORK, rounds)
    elif name == "solar":
        bench_solar(SUNFIELD, unpacked(CITIES["lower_manhattan"]), WEATHER, WORK, rounds)
    elif name == "districts":
        bench_districts(SUNFIELD, {count: generated(count) for count in (100_000, 1_000_000)}, WORK)
    elif name == "wind":
        bench_wind(SUNFIELD, WORK)
    elif name == "comfort":
        bench_comfort(SUNFIELD, WEATHER, WORK)
    elif name == "heat":
        bench_heat(SUNFIELD, (unpacked(CITIES["lower_manhattan"]), generated(10_000)), WEATHER, WORK, rounds)
    elif name == "decoration":
        bench_decoration(SUNFIELD, HELSINKI, WORK, rounds)
    elif name in ("scenario", "history"):
        (bench_scenario if name == "scenario" else bench_history)(SUNFIELD, BOULDER, WORK, rounds)
    elif name == "grass":
        for blades, target in BLADE_TARGETS.items():
            label, frames = f"grass-{blades}", ["--frames", str(max(4, min(30, 2_000_000 // blades)))]
            field = ours(label, ROOT / "examples/meadow.toml", "--set", f"grass.count={blades}", "--view", "field",
                         *frames)
            commands = field, theirs(label, "three-grass", str(blades), *frames)
            compare(f"{blades:,} blades: Sunfield against three-grass", commands, (target,), rounds)
    else:
        mountains = ours("pyrenees", SHARED / "data/dem/pyrenees_srtm_N42E001.tif", "--view", view)
        commands = mountains, ours("lower_manhattan", unpacked(CITIES["lower_manhattan"]), "--view", view)
        compare(f"{view}: the Pyrenees against Lower Manhattan, both by Sunfield", commands, (2,), rounds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("--case", choices=CASES, action="append", help="run only this one; may be repeated")
    parser.add_argument("--view", choices=("overview", "district"), default="overview",
                        help="for balanced, terrain and page")
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=3, metavar="1..9", help="default: 3")
    arguments = parser.parse_args()
    prepare_peers()
    for name in arguments.case or CASES:
        run_case(name, arguments.view, arguments.rounds)
    print(f"\nThe pictures of both are in {WORK}")


if __name__ == "__main__":
    main()
