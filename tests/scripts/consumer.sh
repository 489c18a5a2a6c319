#!/usr/bin/env bash
# Usage: consumer.sh EXAMPLES [CMAKE_OPTION...]. Builds the examples' own CMake project, and runs its program.
set -euo pipefail
examples=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake -S "$examples" -B build -G Ninja --log-level=WARNING "${@:2}"
cmake --build build --parallel "$(nproc)" --target my_program
[[ $(build/my_program "$examples/tower.geojson") == [1-9]' buildings' ]]
[[ -s morning.png && -s evening.png && -s hours.tif ]]
if cmp -s morning.png evening.png; then exit 1; fi
