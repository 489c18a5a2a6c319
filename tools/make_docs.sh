#!/usr/bin/env bash
# Usage: tools/make_docs.sh SUNFIELD. Rewrites the parts of the manual that the program makes.
set -euo pipefail
sunfield=$(realpath "$1")
cd "$(dirname "$0")/.."

picture() {
    "$sunfield" render examples/town.toml --quality best --size 800x450 --set picture.jpeg_quality=88 \
        -o "docs/pictures/$1.jpg" "${@:2}"
}

"$sunfield" settings >docs/settings.md
picture town --size 1920x1080
picture sunset --time 2026-03-21T18:15 --set camera.bearing=-75 --set camera.pitch=80
picture street --camera street
"$sunfield" render examples/town.geojson --quality best --size 800x450 --look clay --set camera.zoom=2 \
    -o docs/pictures/clay.jpg
picture top --camera top --set camera.width=900
