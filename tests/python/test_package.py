"""Tests the Python package against geometry, and against the command line."""

import csv
import datetime
import io
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import geopandas
import numpy
import pandas
import PIL.Image
import pytest
import shapely.geometry
from conftest import BUILD, CRS, EAST, NORTH, PROGRAM, ROOT, block, sensors_north, wall

import sunfield

NOON = {"dates": "2026-03-20", "window": ("10:00", "14:00")}
SMALL = {"size": (96, 64), "quality": "fast"}
EXAMPLE = ROOT / "examples/study.toml"
WEATHER = ROOT / "examples/town-weather.epw"


class Listener(sunfield.Observer):
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.tasks: list[str] = []

    def note(self, text: str) -> None:
        self.notes.append(text)

    def progress(self, task: str, fraction: float | None) -> None:
        self.tasks.append(task)


def quiet(*inputs: object, **keywords: object) -> sunfield.Project:
    return sunfield.Project(*inputs, observer=sunfield.Observer(), **keywords)


def test_a_wall_shades_as_far_as_it_is_high() -> None:
    result = quiet(wall(20)).study("sun-hours", points=sensors_north(18, 22), **NOON)
    assert result.sensors["sun_hours"] == pytest.approx([0, 4], abs=0.02)
    assert result.sensors.columns["sun_hours"].unit == "h"
    placed = result.sensors.to_geopandas().to_crs(CRS)
    assert placed.geometry.y.values - NORTH == pytest.approx([18, 22], abs=0.01)


def test_files_give_what_the_command_line_writes() -> None:
    Path("windows.csv").write_text("lon;lat;z;room\n8,2985;47,1995;4;Küche\n8,3001;47,2;130;=1+1\n", "utf-8")
    command = [PROGRAM, "study", "sun-hours", EXAMPLE, "--points", "windows.csv", "--dates", "03-21", "-o", "a.csv"]
    subprocess.run(command, check=True)
    result = quiet(EXAMPLE).study("sun-hours", "b.csv", points="windows.csv", dates="03-21")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(Path("a.csv").read_text("utf-8-sig"))))
    assert result.sensors["sun_hours"] == pytest.approx([float(row["sun_hours"]) for row in rows], abs=0.01)
    assert list(result.sensors["room"]) == ["Küche", "=1+1"]


def test_a_frame_means_what_its_file_would() -> None:
    parts = [block(0, 0, 10, 10, height=12.0, id=7), block(20, 0, 30, 10, height=numpy.nan, levels=2, id=8)]
    frame = pandas.concat(parts).set_index("id")
    frame.to_file("town.gpkg")
    summary = quiet(frame).summary()["buildings"]
    assert summary["volume_m3"] == pytest.approx(100 * (12 + 6), rel=2e-3)
    assert summary == quiet("town.gpkg").summary()["buildings"] | {"attributes": summary["attributes"]}
    assert "id" in summary["attributes"]
    in_feet = sunfield.Input(block(0, 0, 10, 10, ROOF=100), height_field="ROOF", height_unit="ft")
    assert quiet(in_feet).summary()["buildings"]["max_height_m"] == pytest.approx(30.48)


def test_a_row_without_a_geometry_is_told_of() -> None:
    frame = geopandas.GeoDataFrame({"height": [5, 5]}, geometry=[wall(5).geometry[0], None], crs=CRS)
    with pytest.warns(sunfield.SunfieldWarning, match="1 feature left out") as caught:
        quiet(frame).summary()
    assert caught[0].filename == __file__


def test_a_part_of_a_proposal_without_a_height_is_told_of() -> None:
    proposal = pandas.concat([block(0, 20, 10, 30, height=80.0), block(20, 20, 30, 30, height=numpy.nan)])
    with pytest.warns(sunfield.SunfieldWarning, match="1 of the proposal's 2 buildings"):
        quiet(wall(5), proposal=proposal).summary()


def test_a_call_s_keywords_do_not_last() -> None:
    project = quiet(block(0, 200, 10, 210, height=3), points=sensors_north(18))
    hours = [
        project.study("sun-hours", proposal=one, **NOON).sensors["sun_hours"][0] for one in [wall(20), wall(16), None]
    ]
    assert hours == pytest.approx([0, 4, 4], abs=0.02)
    assert project.get("study.dates") == ""
    project.set("study.grid", 2.5)
    assert project.get("study.grid") == "2.5"


def test_a_changed_proposal_does_not_read_the_city_again() -> None:
    city = Path("city.geojson")
    block(0, 200, 10, 210, height=3).to_crs(4326).to_file(city)
    project = quiet(city, points=sensors_north(18))
    assert project.study("sun-hours", proposal=wall(20), **NOON).sensors["sun_hours"][0] == 0
    # The file is spoiled without a change to its time, so only reading it would tell.
    written = city.stat()
    city.write_text(city.read_text().replace("Polygon", "Nothing"))
    os.utime(city, ns=(written.st_atime_ns, written.st_mtime_ns))
    assert project.study("sun-hours", proposal=wall(16), **NOON).sensors["sun_hours"][0] > 3.9
    with pytest.raises(sunfield.InputError):
        quiet(city).summary()


@pytest.mark.parametrize("role", ["buildings", "proposal"])
def test_a_changed_file_is_read_again(role: str) -> None:
    project = quiet(block(0, 200, 10, 210, height=3), points=sensors_north(18))
    for height, hours in [(20, 0), (16, 4)]:
        wall(height).to_file("wall.shp")
        result = project.study("sun-hours", **{role: "wall.shp"}, **NOON)
        assert result.sensors["sun_hours"][0] == pytest.approx(hours, abs=0.02)


def test_kept_readings_give_what_a_fresh_project_does() -> None:
    tower = geopandas.read_file(ROOT / "examples/tower.geojson")
    project = quiet(EXAMPLE)
    study = {"dates": "12-21", "grid": 10}
    project.study("sun-hours", proposal=tower.assign(height=30), area=(0, 0, 50, 50), **study)
    fresh = quiet(EXAMPLE, proposal=tower)
    assert project.summary(proposal=tower) == fresh.summary()
    hours = fresh.study("sun-hours", **study).sensors["sun_hours"]
    for height in 30, tower["height"]:
        again = project.study("sun-hours", proposal=tower.assign(height=height), **study).sensors["sun_hours"]
    assert numpy.array_equal(again, hours, equal_nan=True)
    assert numpy.array_equal(
        project.render(proposal=tower, pass_="height", **SMALL), fresh.render(pass_="height", **SMALL), equal_nan=True
    )


def test_options_are_compared() -> None:
    project = quiet(block(0, 200, 10, 210, height=3), points=sensors_north(18))
    result = project.study("sun-hours", options={"Low": wall(16), 20: wall(20)}, **NOON)
    hours = dict(zip(result.sensors["option"], result.sensors["sun_hours"]))
    assert hours == pytest.approx({"Existing": 4, "Low": 4, "20": 0}, abs=0.02)


def test_a_picture_is_an_array_that_shows_itself() -> None:
    project = quiet(block(0, 0, 40, 40, height=25))
    picture = project.render(look="clay", **SMALL)
    assert (picture.shape, picture.dtype) == ((64, 96, 3), numpy.uint8)
    project.render("a.png", look="clay", **SMALL)
    assert numpy.array_equal(PIL.Image.open("a.png"), picture)
    assert numpy.array_equal(PIL.Image.open(io.BytesIO(picture._repr_png_())), picture)
    assert type(picture.mean()) is numpy.float64
    assert numpy.nanmax(project.render(pass_="height", camera="top", **SMALL)) == pytest.approx(25, abs=0.05)


def test_every_study_runs_and_saves() -> None:
    project = quiet(block(0, 30, 20, 50, height=9), weather=WEATHER, proposal=block(0, 0, 20, 20, height=20))
    shadows = project.study("shadows", dates=datetime.date(2026, 3, 20), hours=12).shadows.to_geopandas().to_crs(CRS)
    assert shadows[shadows["kind"] == "new"].total_bounds[3] - NORTH > 29
    assert project.study("impact", grid=4).buildings["sun_hours_loss"].max() > 0
    assert 800 < numpy.nanmax(project.study("solar", grid=5).sensors["total_kwh_m2"]) < 2000
    wind = project.study("wind", from_="SW", grid=8, settings={"airflow.iterations": 100})
    assert numpy.nanmax(wind.sensors["speed_m_s"]) > 1
    assert wind.directions["settled"][0] in wind.directions.columns["settled"].classes
    heat = project.study("heat", grid=8)
    assert heat.hours["ground_c"][13] > heat.hours["ground_c"][3]
    assert heat.picture(**SMALL).shape == (64, 96, 3)
    heat.save("heat.gpkg", page="heat.html")
    assert len(geopandas.read_file("heat.gpkg", layer="sensors")) == heat.sensors.row_count
    assert Path("heat.html").stat().st_size > 100_000


def test_growth_meets_its_demand() -> None:
    growth = quiet(ROOT / "tests/scripts/village.osm").grow("future.gpkg", from_=2026, to=2036, land=0.3)
    base = growth.scenarios["Base"]
    assert base.years["year"][-1] == 2036
    assert geopandas.read_file("future.gpkg")["invented"].astype(int).sum() == base.years["invented_buildings"][-1] > 0


@pytest.mark.parametrize(
    "arguments, keywords",
    [
        (["missing.gpkg"], {}),
        ([EXAMPLE, "--look", "rosy"], {"look": "rosy"}),
        ([EXAMPLE, "--set", "sun.tim=1"], {"settings": {"sun.tim": 1}}),
    ],
)
def test_errors_are_those_of_the_command_line(arguments: list[str], keywords: dict[str, object]) -> None:
    path = Path(arguments[0]).absolute()
    said = subprocess.run(
        [PROGRAM, "render", path, *arguments[1:], "-o", "a.png"], capture_output=True, text=True
    ).stderr
    with pytest.raises(sunfield.InputError) as error:
        quiet(path).render(**keywords)
    assert said == f"Error: {error.value}\n"


def test_mistakes_in_python_s_own_words_name_the_remedy() -> None:
    with pytest.raises(sunfield.InputError, match='Did you mean "proposal"'):
        quiet(wall(5)).study("impact", proposl=wall(9))
    with pytest.raises(sunfield.InputError, match="height_field"):
        quiet(sunfield.Input(wall(5), heightfield="h"))
    with pytest.raises(sunfield.InputError, match="Project.study"):
        quiet(wall(5)).study("sun-hours", points=sensors_north(9), **NOON).save("a.csv", dates="06-21")
    with pytest.raises(sunfield.InputError, match="GeoDataFrame"):
        quiet(shapely.geometry.Point(EAST, NORTH))


def test_a_long_call_lets_threads_run_reports_progress_and_stops_on_ctrl_c() -> None:
    listener = Listener()
    project = sunfield.Project(EXAMPLE, observer=listener)

    def interrupt() -> None:
        # This thread could not run while the library held Python's lock.
        while not listener.notes or listener.tasks.count(listener.tasks[-1]) < 3:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        project.render("film.mp4", orbit=True, duration=600, size=(320, 200), quality="fast")
    assert os.listdir() == []
    assert any(note.startswith("Read ") for note in listener.notes)
    assert project.render(**SMALL).shape == (64, 96, 3)


def test_another_thread_can_cancel() -> None:
    class Canceller(sunfield.Observer):
        def progress(self, task: str, fraction: float | None) -> None:
            threading.Thread(target=project.cancel).start()

    project = sunfield.Project(wall(9), observer=Canceller())
    with pytest.raises(sunfield.Cancelled):
        project.render("film.mp4", orbit=True, duration=600, size=(320, 200), quality="fast")


def test_the_sun_stands_in_the_south_at_noon() -> None:
    sun = sunfield.sun(45, 9, "2026-03-20T12:00")
    assert (sun["azimuth_deg"], sun["altitude_deg"]) == pytest.approx((180, 45), abs=0.1)


def test_pip_installs_the_wheel() -> None:
    pack = f"import build_backend as b, pathlib as p; print(b.pack(p.Path({str(BUILD)!r}), p.Path({os.getcwd()!r})))"
    wheel = subprocess.check_output([sys.executable, "-c", pack], cwd=ROOT / "python", text=True).strip()
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", "site", wheel], check=True
    )
    probe = "import sunfield; print(sunfield.__file__, sunfield.__version__)"
    said = subprocess.check_output([sys.executable, "-c", probe], env=os.environ | {"PYTHONPATH": "site"}, text=True)
    assert said == f"{os.getcwd()}/site/sunfield/__init__.py {sunfield.__version__}\n"
    assert sunfield.__version__ in subprocess.check_output(["site/bin/sunfield", "--version"], text=True)
