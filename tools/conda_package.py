#!/usr/bin/env python3
"""Usage: conda_package.py BUILD_FOLDER CHANNEL_FOLDER. Packs a finished build as a conda package, in a local channel.

It runs inside the environment of environment.yml, in which the build was made.
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def listed(heading: str) -> list[str]:
    """Returns the names of the packages under one heading of environment.yml."""
    section = (ROOT / "environment.yml").read_text("utf-8").split(f"  # {heading}\n")[1].split("  #")[0]
    return re.findall(r"^  - (\S+)", section, re.MULTILINE)


def installed() -> dict[str, str]:
    """Returns the version of each package of this environment."""
    records = [json.loads(path.read_bytes()) for path in Path(sys.prefix).glob("conda-meta/*.json")]
    return {record["name"]: record["version"] for record in records}


def recipe(build: Path) -> dict[str, object]:
    """Each linked package is asked for as it was at the build, and says itself which of its versions may replace it."""
    versions = installed()
    cache = (build / "CMakeCache.txt").read_text("utf-8")
    linked = [f"{name} =={versions[name]}" for name in listed("Linked")]
    cmake = shlex.quote(f"{sys.prefix}/bin/cmake")
    return {
        "package": {
            "name": "sunfield",
            "version": re.findall(r"^CMAKE_PROJECT_VERSION:\w+=(.*)", cache, re.MULTILINE)[0],
        },
        # Each build gets a higher number, by which indexes and caches tell it from the last.
        "build": {
            "number": int(time.time()),
            "script": f'{cmake} --install {shlex.quote(str(build))} --prefix "$PREFIX"',
        },
        "requirements": {
            "host": linked,
            "run": [
                *listed("Linked"),
                *listed("Run"),
                *(f"{name} >={versions[name]}" for name in ["libstdcxx", "libgcc"]),
                f"__glibc >={versions['sysroot_linux-64']}",
            ],
        },
        "about": {"summary": "Draws sunlit 3D sites, and measures their sun, wind and heat"},
    }


def main() -> None:
    build, channel = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        # JSON is a kind of YAML.
        Path(folder, "recipe.yaml").write_text(json.dumps(recipe(build), indent=2), "utf-8")
        command = [
            "rattler-build",
            "build",
            "--recipe",
            folder,
            "--output-dir",
            str(channel),
            "--channel",
            "conda-forge",
        ]
        subprocess.run([*command, "--package-format", "conda:3"], stdout=sys.stderr, check=True)
    print(f"The conda package is in {channel}. To install it, with conda, mamba or micromamba:\n")
    print(f"  conda create --name sunfield --channel {channel.as_uri()} --channel conda-forge sunfield")


if __name__ == "__main__":
    main()
