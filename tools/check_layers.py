#!/usr/bin/env python3
"""Checks the rules of docs/architecture.md on what may include what."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BASE = "core sun settings site scene"

# Each layer may include its own headers, the public ones, and those of the layers that it has here.
MAY_USE = {
    layer: set(used.split())
    for layer, used in {
        "core": "",
        "platform": "core",
        "sun": "core",
        "settings": "core",
        "site": "core settings",
        "scene": "core sun settings site",
        "view": BASE,
        "material": BASE,
        "render": f"{BASE} platform view material",
        "viewer": f"{BASE} view material render",
        "web": f"{BASE} view render viewer",
        "geo": "core platform sun settings site",
        "import": "core sun settings site geo",
        "document": "core settings site geo import",
        "mesh": f"{BASE} geo",
        "decoration": f"{BASE} material geo document mesh",
        "growth": f"{BASE} geo mesh decoration",
        "load": f"{BASE} platform import document mesh",
        "trace": BASE,
        "flow": BASE,
        "study": f"{BASE} material geo document trace flow",
        "export": f"{BASE} platform view material render geo document study growth",
        "pipeline": f"{BASE} geo document decoration load study export",
        "districts": f"{BASE} platform geo import document load study export",
        "desktop": f"{BASE} platform view render viewer geo import document study export pipeline",
        "api": f"{BASE} platform view render geo import document mesh decoration study growth export pipeline desktop "
        "districts",
        "json": "",
        "cli": "json",
        "python": "json",
    }.items()
}

# These are built for the browser too, and so link no native library but OpenGL.
PORTABLE = {*BASE.split(), "view", "material", "render", "viewer"}
WRAPPERS = {"geo/geos.h", "trace/embree.h"}  # These include a heavy header, and so count as one.
HEAVY = re.compile(
    r"gdal|ogr|cpl_|geos|proj\.h|embree|nlohmann/json\.hpp|toml|tbb/|CLI/|OpenEXR/|Imf|absl/|seccomp|GL/glu"
    r"|simdjson|draco/|meshopt|expat|assimp/|boost/|pango/|cairo"
)
LINUX = re.compile(r"sys/|linux/|(malloc|seccomp|spawn|fcntl|dlfcn)\.h")


def fault(path: Path, included: str) -> str | None:
    layer = path.relative_to(ROOT).parts[1]
    folder = included.split("/")[0]
    if layer == "sunfield":
        return "a public header needs only the standard library" if folder != layer and "." in included else None
    if layer not in MAY_USE:
        return f"{layer} is no layer that tools/check_layers.py knows"
    if folder in MAY_USE and folder != layer and folder not in MAY_USE[layer]:
        return f"{layer} may not use {folder}"
    if layer != "platform" and LINUX.match(included):
        return "what is particular to Linux belongs behind platform/platform.h"
    if layer in PORTABLE and HEAVY.match(included):
        return f"{layer} may link no native library but OpenGL"
    is_light = path.suffix == ".h" and str(path.relative_to(ROOT / "src")) not in WRAPPERS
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


def shards_in_studies() -> list[str]:
    """Only the code at the top of study/ and in study/sensors/ may know that work can be split into shards."""
    return [
        f"{path.relative_to(ROOT)}: a study must not handle shards; trace with SensorTracer::measure"
        for path in sorted(ROOT.glob("src/study/*/*.*"))
        if path.parent.name != "sensors" and "shard_stream" in path.read_text(encoding="utf-8")
    ]


def main() -> int:
    faults = [
        f"{path.relative_to(ROOT)}: includes {included}, but {reason}"
        for path in sorted([*ROOT.glob("src/**/*.h"), *ROOT.glob("src/**/*.cpp"), *ROOT.glob("include/**/*.h")])
        for included in re.findall(r'^#include [<"](.+)[>"]', path.read_text(encoding="utf-8"), re.MULTILINE)
        if (reason := fault(path, included))
    ] + twice_defined() + shards_in_studies()
    for line in faults:
        print(line, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
