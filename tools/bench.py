#!/usr/bin/env python3
"""Times Sunfield beside three.js on the same driver, input, camera and size, and prints the ratios."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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
class Case:
    source: str
    frames: int
    targets: tuple[float, float, float]  # The largest acceptable ratio for each of MEASURES.


MEASURES = (
    Measure("frame CPU time, ms", "frame_cpu_ms", "frame_cpu_ms"),
    Measure("load to first frame, ms", "load_ms", "load_ms"),
    Measure("peak memory, MiB", "peak_rss_mib", "pss_mib"),
)
CASES = {
    "lower_manhattan": Case("lower_manhattan.geojson", 30, (1 / 2, 1, 1 / 2)),
    "new_york": Case("new_york.geojson.zip", 8, (1 / 2, 1 / 2, 1 / 3)),
}


def prepare_peers() -> Path:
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
    return peers


def unpacked(case: Case) -> Path:
    source = SHARED / "data" / "buildings" / case.source
    if source.suffix != ".zip":
        return source
    with zipfile.ZipFile(source) as archive:
        return Path(archive.extract(source.stem, WORK))


def run(command: list[str | Path], folder: Path) -> Result:
    environment = os.environ | {"MESA_SHADER_CACHE_DISABLE": "true"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    result: Result = json.loads(done.stdout)
    return result


def compare(name: str, view: str, rounds: int, peers: Path) -> None:
    """The two take turns, so that both meet the same load on the machine."""
    case = CASES[name]
    common: list[str | Path] = [unpacked(case), "--size", "1280x720", "--view", view, "--frames", str(case.frames)]
    ours, theirs = [], []
    for _ in range(rounds):
        picture = WORK / f"{name}-sunfield.png"
        ours.append(run([SUNFIELD, "bench", *common, "--quality", "fast", "--json", "-o", picture], ROOT))
        theirs.append(run(["node", "run.mjs", "three-city", *common, "--png", WORK / f"{name}-three.png"], peers))

    print(f"\n{name}, {view}, medians of {rounds}")
    print(f"Sunfield on {ours[0]['renderer']}\nthree.js on {theirs[0]['renderer']}\n")
    print("| | Sunfield | three.js | ratio | target |\n| --- | --- | --- | --- | --- |")
    for measure, target in zip(MEASURES, case.targets):
        mine = statistics.median(result[measure.ours] for result in ours)
        other = statistics.median(result[measure.theirs] for result in theirs)
        verdict = f"{target:.2f}, {'met' if mine / other <= target else 'MISSED'}" if view == "overview" else "none"
        print(f"| {measure.label} | {mine:,.0f} | {other:,.0f} | {mine / other:.2f} | {verdict} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("--case", choices=CASES, action="append", help="run only this one; may be repeated")
    parser.add_argument("--view", choices=("overview", "district"), default="overview")
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=3, metavar="1..9", help="default: 3")
    arguments = parser.parse_args()
    peers = prepare_peers()
    for name in arguments.case or CASES:
        compare(name, arguments.view, arguments.rounds, peers)
    print(f"\nThe pictures of both are in {WORK}")


if __name__ == "__main__":
    main()
