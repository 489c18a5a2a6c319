#!/usr/bin/env bash
# Usage: installed.sh deb FILE | conda CHANNEL | pip | fetch
# Installs Sunfield in one of the ways that the manual gives, and uses it as an ordinary user. It changes the system, so
# fresh_system.sh runs it inside one that it has made. The first two ways need nothing else of the checkout.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
export DEBIAN_FRONTEND=noninteractive
id guest &>/dev/null || useradd --create-home guest

# try PROGRAM PYTHON EXAMPLES: none of them needs anything to be activated or put on the path.
try() {
    setpriv --reuid guest --regid guest --clear-groups env -i HOME=/home/guest PATH=/usr/bin LANG=C.UTF-8 \
        bash -eux -s "$@" <<'END'
cd "$(mktemp -d)"
cp -r "$3" examples
"$1" sun --at 47,8 --time 2026-06-21T12:00 --tz Europe/Zurich | grep +02:00
"$1" render examples/town.toml --title Town --size 640x360 -o town.png
"$1" init examples/town.geojson -o site.toml
"$1" export site.toml -o town.html
"$1" export site.toml -o town.glb
"$1" study impact examples/study.toml proposal=examples/tower.geojson --rule bre-open-space --grid 6 -o impact.pdf
"$1" study solar site.toml examples/town-weather.epw --grid 10 -o roofs.gpkg -o roofs.tif
"$2" - <<'PYTHON'
import sunfield
project = sunfield.Project("examples/study.toml")
assert project.render(size=(320, 180), quality="fast").std() > 10
assert project.study("sun-hours", dates="03-21", grid=5).sensors["sun_hours"].max() > 1
project.export("page.html")
PYTHON
grep -q sunfieldRuntime town.html page.html
END
}

case $1 in
deb)
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends "$2" >/dev/null
    try /usr/bin/sunfield /usr/bin/python3 /usr/share/sunfield/examples
    apt-get install -y -qq --no-install-recommends ffmpeg xvfb xauth man-db g++ cmake ninja-build >/dev/null
    sunfield render /usr/share/sunfield/examples/town.geojson --orbit --duration 0.2 --size 320x180 -o /tmp/orbit.mp4
    xvfb-run -a timeout 5 sunfield view /usr/share/sunfield/examples/town.geojson || (($? == 124))
    [[ $(man sunfield) == *sun-hours* ]]
    "$here/consumer.sh" /usr/share/sunfield/examples
    ;;
conda)
    micromamba create --yes --prefix /opt/sunfield --channel "$2" --channel conda-forge sunfield >/dev/null
    try /opt/sunfield/bin/sunfield /opt/sunfield/bin/python /opt/sunfield/share/sunfield/examples
    micromamba run --prefix /opt/sunfield \
        sunfield render /opt/sunfield/share/sunfield/examples/town.geojson --orbit --duration 0.2 --size 320x180 -o /tmp/orbit.mp4
    micromamba create --yes --prefix /opt/compiler --channel conda-forge gxx cmake ninja >/dev/null
    micromamba run --prefix /opt/compiler "$here/consumer.sh" /opt/sunfield/share/sunfield/examples -DCMAKE_PREFIX_PATH=/opt/sunfield
    ;;
pip)
    python=$(./run setup | sed 's/.* //; s/\.$//')
    PATH=$PATH:${python%/*} # A conda environment has its own git.
    for source in . "git+file://$PWD"; do
        rm -rf /opt/python
        "$python" -m venv --system-site-packages /opt/python
        /opt/python/bin/pip install --no-index "$source"
        try /opt/python/bin/sunfield /opt/python/bin/python "$PWD/examples"
    done
    ;;
fetch)
    tests/scripts/consumer.sh examples "-DSUNFIELD_GIT=file://$PWD"
    ;;
esac
echo "Installing by way of $1 works."
