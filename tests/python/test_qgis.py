"""Installs the plugin's zip into a new profile of the real QGIS, and uses it with qgis_process and in the window."""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import geopandas
import pytest
from conftest import BUILD, CRS, EAST, NORTH, PROGRAM, ROOT, block, sensors_north, wall

import sunfield

# Debian 12's own script around this program passes it a flag that it refuses.
QGIS_PROCESS = shutil.which("qgis_process.bin") or shutil.which("qgis_process")
if not QGIS_PROCESS:
    pytest.skip("QGIS is not installed.", allow_module_level=True)


@pytest.fixture
def environment(tmp_path: Path) -> dict[str, str]:
    """Returns the environment of a user who has installed and enabled the plugin, and has the program on the path."""
    profile = tmp_path / "home/.local/share/QGIS/QGIS3/profiles/default"
    zipfile.ZipFile(BUILD / "sunfield_qgis.zip").extractall(profile / "python/plugins")
    (profile / "QGIS").mkdir()
    shutil.copy(Path(__file__).with_name("qgis.ini"), profile / "QGIS/QGIS3.ini")
    # The program shares this user's cache of shaders, which would otherwise be compiled for every test.
    cache = os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache"))
    return {
        "HOME": str(tmp_path / "home"),
        "XDG_CACHE_HOME": cache,
        "PATH": f"{PROGRAM.parent}:/usr/bin",
        "LANG": "C.UTF-8",
    }


def process(environment: dict[str, str], *arguments: str) -> subprocess.CompletedProcess[str]:
    environment = environment | {"QT_QPA_PLATFORM": "offscreen"}
    return subprocess.run([QGIS_PROCESS, *arguments], env=environment, capture_output=True, text=True)


def test_qgis_process_measures_a_wall_s_shadow(environment: dict[str, str]) -> None:
    wall(20).to_file("wall.gpkg")
    sensors_north(18, 22).to_crs(3857).to_file("sensors.shp")
    inputs = ["BUILDINGS=wall.gpkg", "POINTS=sensors.shp", "STUDY_DATES=2026-03-20", "STUDY_WINDOW=10:00-14:00"]
    ran = process(environment, "run", "sunfield:sunhours", "--", *inputs, "OUTPUT=hours.gpkg")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert list(geopandas.read_file("hours.gpkg", layer="sensors")["sun_hours"]) == pytest.approx([0, 4], abs=0.02)

    kept = Path("wall.gpkg").read_bytes()
    ran = process(environment, "run", "sunfield:sunhours", "--", *inputs, "OUTPUT=wall.gpkg")
    assert "one of the inputs" in ran.stderr and Path("wall.gpkg").read_bytes() == kept


def test_the_parameters_are_the_rows_of_the_settings_table(environment: dict[str, str]) -> None:
    printed = process(environment, "help", "sunfield:solar", "--json").stdout
    tilt = json.loads("{" + printed.partition("{")[2])["parameters"]["SOLAR_TILT"]["raw_definition"]
    row = sunfield.settings()["solar.tilt"]
    assert (tilt["min"], tilt["max"]) == (row["minimum"], row["maximum"])
    assert row["unit"] in tilt["description"]


def test_without_the_program_it_says_how_to_install_it(environment: dict[str, str]) -> None:
    wall(20).to_file("wall.gpkg")
    Path("bin").mkdir()
    for program in Path("/usr/bin").iterdir():
        if program.name != "sunfield":
            Path("bin", program.name).symlink_to(program)
    bare = environment | {"PATH": str(Path("bin").absolute())}
    ran = process(bare, "run", "sunfield:picture", "--", "BUILDINGS=wall.gpkg", "OUTPUT=a.png")
    assert ran.returncode != 0 and "./run package" in ran.stderr


def test_the_window_runs_every_algorithm_and_loads_the_results(environment: dict[str, str]) -> None:
    geopandas.pd.concat([block(-20, -5, 20, 0, height=20), block(100, 0, 120, 20, height=50)]).to_file("town.gpkg")
    block(-10, 60, 10, 80, height=30).to_file("tower.gpkg")
    facts = {"ROOT": str(ROOT), "EAST": str(EAST), "NORTH": str(NORTH), "CRS": CRS}
    script = Path(__file__).with_name("qgis_window.py")
    command = [
        "xvfb-run",
        "-a",
        "-s",
        "-screen 0 1400x900x24",
        "qgis",
        "--nologo",
        "--noversioncheck",
        "--code",
        str(script),
    ]
    ran = subprocess.run(command, env=environment | facts, capture_output=True, text=True, timeout=500)
    assert Path("outcome.txt").read_text() == "passed", ran.stderr
