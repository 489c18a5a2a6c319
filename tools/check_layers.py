#!/usr/bin/env python3
"""Checks the rules of docs/architecture.md on what may include what."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = "core sun settings site scene import mesh render study export viewer web desktop api cli".split()
PORTABLE = {"core", "sun", "settings", "site", "scene", "render", "viewer"}
WRAPPERS = {"import/geos.h", "study/embree.h"}  # These include a heavy header, and so count as one.
HEAVY = re.compile(
    r"gdal|ogr|cpl_|geos|proj\.h|embree|nlohmann/json\.hpp|toml|tbb/|CLI/|OpenEXR/|Imf|cctz/|seccomp|GL/glu"
    r"|simdjson|assimp/|boost/|pango/|cairo"
)


def fault(path: Path, included: str) -> str | None:
    layer = path.relative_to(ROOT).parts[1]
    folder = included.split("/")[0]
    if layer == "sunfield":
        return "a public header needs only the standard library" if folder != layer and "." in included else None
    if folder in LAYERS and LAYERS.index(folder) > LAYERS.index(layer):
        return f"{layer} may not use {folder}, which comes after it"
    if folder in LAYERS and layer == "cli" and folder != layer:
        return "the command line uses the public headers only"
    if layer in PORTABLE and (folder in {"import", "mesh"} or HEAVY.match(included)):
        return f"{layer} may link no native library but OpenGL"
    is_light = path.suffix == ".h" and f"{layer}/{path.name}" not in WRAPPERS
    if is_light and (HEAVY.match(included) or included in WRAPPERS):
        return "heavy headers belong in .cpp files"
    return None


def twice_defined() -> list[str]:
    """Two types of one name link without a word, and the linker then takes the members of one for both."""
    homes: dict[str, list[str]] = {}
    for path in sorted([*ROOT.glob("src/**/*.h"), *ROOT.glob("include/**/*.h")]):
        text = path.read_text(encoding="utf-8")
        space = "".join(re.findall(r"^namespace (\S+) \{", text, re.MULTILINE)[:1])
        for name in re.findall(r"^(?:struct|class|enum class) (\w+)(?: [^;\n]*)?\{", text, re.MULTILINE):
            homes.setdefault(f"{space}::{name}", []).append(str(path.relative_to(ROOT)))
    return [f"{name} is defined in {' and '.join(paths)}" for name, paths in homes.items() if len(paths) > 1]


def main() -> int:
    faults = [
        f"{path.relative_to(ROOT)}: includes {included}, but {reason}"
        for path in sorted([*ROOT.glob("src/**/*.h"), *ROOT.glob("src/**/*.cpp"), *ROOT.glob("include/**/*.h")])
        for included in re.findall(r'^#include [<"](.+)[>"]', path.read_text(encoding="utf-8"), re.MULTILINE)
        if (reason := fault(path, included))
    ] + twice_defined()
    for line in faults:
        print(line, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
