#!/usr/bin/env bash
# Usage: manual.test.sh BUILD_FOLDER. Runs each command that the manual shows, made small, on stand-ins for the files
# that it names. `view`, which waits for a person, is left to the window's own tests, and IFC and LiDAR to those of their
# readers, which may not be installed.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
PATH=$(realpath "$1")/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cp -r "$root/examples" .
# GDAL 3.10 cannot run this SQL on a GeoJSON file that has a field "id".
ogr2ogr -unsetFid -lco SPATIAL_INDEX=NO -nlt GEOMETRY town.fgb examples/town.geojson
ogr2ogr -a_srs NONE -dialect sqlite -sql 'SELECT *, height AS roof, "school" AS use, "Mill" AS name, 1950 + id AS year_built FROM town LIMIT 60' buildings.geojson town.fgb
for name in city.geojson new_york.geojson {buildings,blocks,city,footprints}.gpkg annex.kml {blocks,buildings}.shp; do
    ogr2ogr "$name" buildings.geojson 2>/dev/null
done
ogr2ogr -overwrite -t_srs EPSG:2263 blocks.shp buildings.geojson 2>/dev/null
gdalwarp -q -t_srs EPSG:4326 -te 8.29 47.193 8.31 47.207 -ts 60 60 examples/town-terrain.tif dem.tif
for name in elevation dtm dsm N43E007 N43E006; do cp dem.tif $name.tif; done
gdal_translate -q -ot Byte -scale -b 1 -b 1 -b 1 dem.tif ortho.tif
gdal_create -q -if dem.tif -burn 8 chm.tif
cp examples/meadow-ground.png brick.png
cp examples/town-cover.geojson landuse.geojson
cp examples/courtyard.geojson stepped.geojson
cp examples/tower.geojson .
cp examples/plot.geojson belt.geojson
gdal_translate -q -ot Byte -scale 440 470 1 0 dem.tif use_2000.tif
gdal_translate -q -ot Byte -scale 440 480 1 0 dem.tif use_2020.tif
cp examples/town-weather.epw weather.epw
printf 'height_m,speed_m_s\n2,3\n50,6\n' >inflow.csv
printf 'format = 1\n[[input]]\npath = "tower.geojson"\n' >tower.toml
printf 'lon,lat,z,normal_east,normal_north\n8.2985,47.1995,40,0,-1\n' >windows.csv
printf 'lon,lat,height\n8.3,47.2,12\n' >survey.csv
ogr2ogr -lco GEOMETRY=AS_WKT houses.csv buildings.geojson
printf 'id,kwh\n1,100\n2,300\n' >energy.csv
cp "$root/tests/scripts/mill.city.json" district.city.json
for name in town.osm.pbf extract.osm.pbf map.osm; do cp "$root/tests/scripts/village.osm" $name; done
env sunfield init buildings.geojson -o start.toml 2>/dev/null

small=(--set picture.size=64x48 --set quality=fast --set film.duration=0.05 --set study.grid=12 --set sheet.dpi=50
    --set grass.budget=1000 --set trees.enabled=false --set study.step=60 --set airflow.cell=30
    --set airflow.iterations=20)
sunfield() {
    case $1 in
    view) ;;
    init) rm -f "${*: -1}" && command sunfield "$@" ;;
    render | study | export | bench) command sunfield "$@" "${small[@]}" ;;
    grow) command sunfield "$@" "${small[@]}" --set growth.land=0.3 --set growth.floor_area=auto ;;
    *) command sunfield "$@" ;;
    esac
}
# In turn, so that each goes through the function above.
parallel() {
    local words="$*" value
    for value in ${words#*:::}; do eval "$(sed "s/:::.*//; s/{}/$value/" <<<"$words")" || return; done
}

count=0 failed=0
for page in "$root/README.md" "$root"/docs/*.md; do
    cp start.toml site.toml
    # Without -r, read joins the lines that end in a backslash.
    # shellcheck disable=SC2162
    while read line; do
        [[ $line =~ ^(parallel\ )?sunfield\ [a-z] && $line != *INPUT* && $line != *SLURM* && ! $line =~ \.(ifc|laz) ]] || continue
        ((++count))
        (eval "$line") >log 2>&1 </dev/null || { printf '%s: %s\n' "${page##*/}" "$line" && tail -n 3 log && failed=1; }
    done <"$page"
done
echo "Ran $count commands."
((count > 70 && !failed))
