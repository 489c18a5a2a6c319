#!/usr/bin/env python3
"""Checks the layout of the shaders, that the files they include exist, and that each of them is used."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHADERS = Path("src/render/shaders")
MAX_COLUMNS = 110

# gl::Program expands an #include only at the start of a line, and only with the name in quotes.
INCLUDE = re.compile(r'^#include "([^"\n]+)"', re.MULTILINE)

STRUCT = re.compile(r"^struct \w+ \{.*?^\};", re.MULTILINE | re.DOTALL)
PRECISE_MEMBER = re.compile(r"^ +(u?int|[iu]vec\d|mat\d|\w+ (position|depth|elevation))\b", re.MULTILINE)


def faults_in(name: str, shaders: dict[str, str]) -> Iterator[tuple[int, str]]:
    """Yields the line number and the description of each fault in one shader."""
    if not re.match(r"// \S", shaders[name]):
        yield 1, "the file must open with a comment that says what it is for"
    if '#include "screen.glsl"' in shaders[name].rstrip().rpartition("\n")[0]:
        yield 1, "screen.glsl must be included on the last line, or Firefox cannot compile the shader"
    for struct in STRUCT.finditer(shaders[name]):
        if member := PRECISE_MEMBER.search(struct[0]):
            number = shaders[name].count("\n", 0, struct.start() + member.start()) + 1
            yield number, "Adreno drivers cut a struct's members to 16 bits, so keep this one outside"
    for number, line in enumerate(shaders[name].split("\n"), start=1):
        if len(line) > MAX_COLUMNS:
            yield number, f"the line has {len(line)} columns, and the limit is {MAX_COLUMNS}"
        if "\t" in line:
            yield number, "the line has a tab"
        if line != line.rstrip():
            yield number, "the line ends in white space"
        if include := INCLUDE.match(line):
            if include[1] not in shaders:
                yield number, f"the included file {include[1]} does not exist"
        elif re.match(r"\s*#\s*include", line):
            yield number, 'an include must start its line, in the form #include "name.glsl"'


def used_shaders(shaders: dict[str, str]) -> set[str]:
    """Returns the shaders that the C++ names in a string, and all that those include, directly or not."""
    pending = [
        name
        for path in [*ROOT.glob("src/**/*.cpp"), *ROOT.glob("src/**/*.h")]
        for name in re.findall(r'"([\w.]+\.glsl)"', re.sub(r"//.*", "", path.read_text(encoding="utf-8")))
    ]
    used: set[str] = set()
    while pending:
        name = pending.pop()
        if name in shaders and name not in used:
            used.add(name)
            pending += INCLUDE.findall(shaders[name])
    return used


def main() -> int:
    shaders = {path.name: path.read_text(encoding="utf-8") for path in sorted((ROOT / SHADERS).glob("*.glsl"))}
    faults = [f"{SHADERS / name}:{number}: {fault}" for name in shaders for number, fault in faults_in(name, shaders)]
    unused = sorted(shaders.keys() - used_shaders(shaders))
    faults += [f"{SHADERS / name}: no C++ file uses this shader, directly or through an #include" for name in unused]
    for line in faults:
        print(line, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
