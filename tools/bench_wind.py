"""Times Sunfield's wind study beside OpenFOAM on the AIJ's case C, and by itself on Niigata."""

import math
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

from bench_study import Cost, cost_of, print_costs, verdict
from wind_tunnel import CASE_C, CASE_E, Pairs, computed, measured, rows_of, scores

CENTRE_HEIGHTS_M = {"no_centre": 0, "centre_20m": 20, "centre_40m": 40}
MOST_CHANGE_M_S = 0.002 * 3.392  # This is Sunfield's own rule for a settled flow, with the case's speed at 10 m.


def write_case(folder: Path, state: str) -> list[str]:
    """Writes OpenFOAM's case, and returns the ids of its probes."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(Path(__file__).parent / "openfoam", folder)
    blocks = [(x, y, 20 if x or y else CENTRE_HEIGHTS_M[state]) for x in (-40, 0, 40) for y in (-40, 0, 40)]
    lines = []
    for number, (x, y, top) in enumerate(block for block in blocks if block[2] > 0):
        lines += [f"v {x + i} {y + j} {z}" for z in (-1, top) for i, j in ((-10, -10), (10, -10), (10, 10), (-10, 10))]
        lines += ["f " + " ".join(str(8 * number + 1 + int(corner)) for corner in face)
                  for face in ("3210", "4567", "0154", "1265", "2376", "3047")]
    (folder / "constant/triSurface").mkdir()
    (folder / "constant/triSurface/buildings.obj").write_text("\n".join(lines) + "\n")
    rows = [(float(row["height_m"]), float(row["speed_m_s"]), float(row["sigma_u_m_s"]) ** 2)
            for row in rows_of(CASE_C.folder / "inflow.csv")]
    shears = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in zip(rows[:1] + rows, rows[1:] + rows[-1:])]
    (folder / "inflow").write_text(
        "speeds (" + " ".join(f"({z} ({u} 0 0))" for z, u, _ in rows) + ");\n"
        "energies (" + " ".join(f"({z} {k})" for z, _, k in rows) + ");\n"
        "dissipations (" + " ".join(f"({z} {0.3 * k * shear})" for (z, _, k), shear in zip(rows, shears)) + ");\n")
    points = rows_of(CASE_C.folder / "points.csv")
    places = " ".join(f"({float(row['east_m']) + 1e-3} {float(row['north_m']) + 1e-3} {row['z']})" for row in points)
    (folder / "points").write_text(f"probeLocations ({places});\n")
    return [row["id"] for row in points]


def probed_speeds(folder: Path) -> list[list[float]]:
    """The scalar speeds at the probes, every 20 iterations so far."""
    def numbers(name: str) -> list[list[float]]:
        path = folder / "postProcessing/points/0" / name
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [[float(word) for word in re.sub("[()]", " ", line).split()[1:]] for line in lines if line[:1] != "#"]

    return [[math.sqrt(sum(part ** 2 for part in u[3 * i:3 * i + 3]) + 2 * k) for i, k in enumerate(energies)]
            for u, energies in zip(numbers("U"), numbers("k"))]


def run_openfoam(folder: Path, state: str) -> tuple[dict[str, Cost], Pairs]:
    """Meshes and solves, and stops the solver as soon as its probes have settled."""
    os.environ.setdefault("WM_PROJECT_DIR", "/usr/share/openfoam")
    ids = write_case(folder, state)
    cost_of(["blockMesh", "-case", folder])
    meshing = cost_of(["snappyHexMesh", "-overwrite", "-case", folder])
    start = time.monotonic()
    speeds: list[list[float]] = []
    with (folder / "log").open("w") as log, subprocess.Popen(["simpleFoam", "-case", folder], stdout=log) as solver:
        while len(speeds) < 2 or math.dist(*speeds[-2:]) / math.sqrt(len(ids)) > MOST_CHANGE_M_S:
            if solver.poll() is not None:
                sys.exit(f"simpleFoam ended before it had settled. See {folder / 'log'}.")
            time.sleep(0.2)
            speeds = probed_speeds(folder)
        solver.terminate()
        _, _, usage = os.wait4(solver.pid, 0)
    solving = Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss / 1024)
    cells = re.findall(r"nCells: ?(\d+)", (folder / "constant/polyMesh/owner").read_text()[:2000])[0]
    ratios = measured(CASE_C, state)
    return ({f"{state}: snappyHexMesh, {int(cells):,} cells": meshing,
             f"{state}: simpleFoam, {20 * len(speeds)} iterations": solving},
            [(ratios[270, point], speed / CASE_C.reference_m_s) for point, speed in zip(ids, speeds[-1])])


def bench_wind(sunfield: Path, work: Path) -> None:
    own_costs: dict[str, Cost] = {}
    peer_costs: dict[str, Cost] = {}
    ours: Pairs = []
    theirs: Pairs = []
    for state in CENTRE_HEIGHTS_M:
        by_direction, own_costs[f"{state}: Sunfield"] = computed(sunfield, CASE_C, state, [270])
        costs, pairs = run_openfoam(work / "openfoam", state)
        peer_costs |= costs
        ours += by_direction[270]
        theirs += pairs
    print_costs("The three states of case C in a west wind, in cells of 2 m", peer_costs | own_costs)
    gain = sum(one.cpu_s for one in peer_costs.values()) / sum(one.cpu_s for one in own_costs.values())
    own_r, peer_r = scores(ours)[0], scores(theirs)[0]
    print(f"\nOpenFOAM takes {gain:.0f} times the CPU time; at least 20, {verdict(gain >= 20)}.")
    print(f"Against the wind tunnel r is {own_r:.2f}, and {peer_r:.2f} for OpenFOAM: {verdict(own_r > peer_r - 0.03)}.")


def bench_comfort(sunfield: Path, weather: Path, work: Path) -> None:
    def comfort(*flags: str) -> Cost:
        town = [CASE_E.folder / f"{name}.geojson" for name in ("buildings", "proposal")]
        return cost_of([sunfield, "study", "wind", *town, weather, *flags, "-o", work / "comfort.tif"])

    draft, full = comfort("--directions", "8", "--grid", "4"), comfort("--grid", "2")
    print_costs("Comfort over all of Niigata's 400 m", {"8 directions, 4 m": draft, "16 directions, 2 m": full})
    print(f"\nThe draft within 5 minutes: {verdict(draft.wall_s < 300)}. The full study within 30 minutes and 2 GiB: "
          f"{verdict(full.wall_s < 1800 and full.peak_mib < 2048)}. Both are on {os.cpu_count()} cores.")
