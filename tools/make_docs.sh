#!/usr/bin/env bash
# Usage: tools/make_docs.sh SUNFIELD [NAME]. Rewrites the parts of the manual that the program makes: the settings
# page, and the gallery's pictures, or only the one with that name.
set -euo pipefail
program=$(realpath "$1")
only=${2:-}
cd "$(dirname "$0")/.."

# The gallery's own commands call this. Each ends with the name of its picture.
sunfield() {
    local name=${*: -1}
    [[ -n $only && $only != "$name" ]] || "$program" "${@:1:$#-1}" "docs/pictures/$name"
}

"$program" settings >docs/settings.md
mkdir -p docs/pictures
fence='```'
eval "$(sed -n "/^${fence}sh/,/^$fence/{/^$fence/!p}" docs/gallery.md)"

# These show real places, from the public data beside the checkout, and so carry its credit.
data=../shared/data
if [[ -d $data ]]; then
    sunfield render $data/sites/monaco/monaco.osm.pbf $data/sites/monaco/srtm_N43E007.tif --quality best \
        --set camera.zoom=3 --set caption.credit='NASA SRTM' --set caption.scale=0.7 -o monaco.jpg
    sunfield render $data/osm/helsinki.osm.pbf --quality best --size 1280x720 --camera street \
        --set caption.enabled=true -o helsinki.jpg
    sunfield grow $data/osm/karlsruhe_kirchfeld.osm.pbf --from 2026 --to 2060 --land 40 --size 1280x720 \
        --set render.samples=8 -o growth.jpg
fi

if [[ -z $only || $only == page.jpg ]]; then
    "$program" study impact examples/study.toml --option A=examples/courtyard.geojson --option B=examples/tower.geojson \
        --rule bre-open-space,bre-vsc --page build/study.html
    node tools/page_picture.js build/study.html 'rule=bre-vsc&option=B&go=row 0 0' docs/pictures/page.jpg
fi

if [[ -z $only || $only == report.png ]]; then
    "$program" study impact examples/study.toml --option A=examples/courtyard.geojson --option B=examples/tower.geojson \
        --rule bre-open-space,bre-vsc,bre-apsh -o build/report.pdf
    elevations=$(pdftotext build/report.pdf - | awk -v RS='\f' '/Facing south/ && !found++ { print NR }')
    for page in 1 2 "$elevations"; do
        pdftoppm -r 66 -f "$page" -l "$page" -png build/report.pdf
    done | ffmpeg -v error -y -f image2pipe -i - -vf tile=3x1:margin=6:padding=6:color=gray docs/pictures/report.png
fi

if [[ -z $only || $only == qgis.jpg ]]; then
    PATH=${program%/*}:/usr/bin QGIS_PLUGINPATH=$PWD/python timeout 100 xvfb-run -a -s '-screen 0 1400x800x24' \
        qgis --nologo --noversioncheck --profiles-path "$(mktemp -d)" --globalsettingsfile tests/python/qgis.ini --code tools/qgis_picture.py
fi
