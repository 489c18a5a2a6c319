#!/usr/bin/env python3
"""Usage: precompile_for_lint.py BUILD_FOLDER. Puts Clang's form of each precompiled header beside GCC's."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def precompile(entry: dict[str, str]) -> None:
    header = entry["file"].removesuffix(".cxx")
    words = shlex.split(entry["command"])
    flags = words[1:words.index("-Winvalid-pch")]
    subprocess.run(
        ["clang++-22", *flags, "-w", "-fpch-instantiate-templates", "-x", "c++-header", header, "-o", f"{header}.pch"],
        cwd=entry["directory"],
        check=True,
    )


def main() -> None:
    entries = json.loads((Path(sys.argv[1]) / "compile_commands.json").read_text(encoding="utf-8"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(precompile, [entry for entry in entries if entry["file"].endswith("cmake_pch.hxx.cxx")]))


if __name__ == "__main__":
    main()
