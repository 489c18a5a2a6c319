#!/usr/bin/env bash
# Usage, as root, after ./run package: clean_debian.sh package|source
# In a minimal Debian 12, where nothing is installed by accident, tries either the package as an ordinary user, or the
# last commit with ./run demo, ./run test and FetchContent. It needs debootstrap, and uses this machine's mirror.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | sed -n 1p)
debootstrap --variant=minbase --include=ca-certificates bookworm "$root" "$mirror" >/dev/null
cp -r /etc/apt/sources.list* "$root/etc/apt"
cp /etc/hosts "$root/etc"
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs"

# Runs its standard input there. The mounts go when it ends.
inside() {
    cat >"$root/job"
    unshare --mount sh -c "mount --rbind /dev $root/dev && mount --rbind /proc $root/proc && chroot $root bash -eux /job" </dev/null
}

if [[ $1 == package ]]; then
    cp build/release/sunfield_*.deb "$root/tmp"
    cp tests/scripts/consumer.sh "$root/tmp"
    inside <<'END'
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends /tmp/sunfield_*.deb >/dev/null
useradd -m guest
as_guest() { su - guest -c "set -e; $1"; }
as_guest 'cp -r /usr/share/sunfield/examples .
    sunfield info examples/town.toml
    sunfield sun --at 47,8 --time 2026-06-21T12:00 --tz Europe/Zurich
    sunfield init examples/town.geojson -o site.toml
    sunfield render examples/town.toml --title Town --size 640x360 -o town.png
    sunfield export site.toml -o town.html
    sunfield export site.toml -o town.glb
    sunfield bench site.toml --frames 1 --size 320x180
    sunfield study shadows site.toml proposal=examples/tower.geojson -o sheets.pdf
    sunfield study impact site.toml proposal=examples/tower.geojson --rule bre-open-space -o impact.html
    sunfield study sun-hours site.toml --grid 5 -o hours.tif
    sunfield study solar site.toml examples/town-weather.epw --grid 5 -o roofs.gpkg'
apt-get install -y -qq --no-install-recommends ffmpeg xvfb xauth man-db g++ cmake ninja-build >/dev/null
as_guest 'sunfield render site.toml --orbit --duration 0.2 --size 320x180 -o orbit.mp4
    xvfb-run -a timeout 5 sunfield view site.toml || test $? = 124
    man sunfield | grep -q sun-hours
    /tmp/consumer.sh examples'
END
else
    git clone -q . "$root/sunfield"
    inside <<'END'
cd /sunfield
./run demo
./run test
apt-get install -y -qq --no-install-recommends git >/dev/null
tests/scripts/consumer.sh examples -DSUNFIELD_GIT=file:///sunfield
END
fi
echo "The $1 works in a minimal Debian."
