"""Runs the example notebook and the manual's Python, as a reader would."""

import re
import shutil
from pathlib import Path

import nbclient
import nbformat
from conftest import ROOT


def test_the_notebook_sweeps_a_hundred_heights() -> None:
    notebook = nbformat.read(ROOT / "examples/tower_heights.ipynb", as_version=4)
    check = """
assert len(hours) == 100
assert (numpy.diff(hours) <= 1e-6).all(), "A higher tower never gives a park more sun."
assert hours[-1] < hours[0] - 0.1"""
    notebook.cells.append(nbformat.v4.new_code_cell(check))
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": ROOT / "examples"}}).execute()
    print(notebook.cells[3].outputs)  # This is the time of the sweep, which pytest shows with -s.
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 3


def test_the_manual_s_python_runs() -> None:
    shutil.copytree(ROOT / "examples", "examples")
    Path("windows.csv").write_text("lon,lat,z,normal_east,normal_north\n8.2985,47.1995,40,0,-1\n", "utf-8")
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    assert len(examples) >= 2
    exec("\n".join(examples), {})
    assert Path("impact.pdf").read_bytes().startswith(b"%PDF")
