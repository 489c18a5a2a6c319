#!/usr/bin/env bash
# Follows the manual's installation in a system that holds nothing but Debian's base, which debootstrap makes.
set -euo pipefail
cd "$(dirname "$0")/.."

usage="Usage, as root: ./run fresh debian-12|debian-13|conda [STEP...]

The steps work on a copy of this checkout, and by default all are taken:

  new      make the system anew, in SUNFIELD_ROOTS or else in build/roots
  test     ./run demo and ./run test
  package  ./run package, and try the package in a second new system, which has no checkout
  pip      pip install from the folder, and from its git URL

Any other step is run there as a command. The conda system does not call itself Debian, and has only a copy of this
machine's micromamba, and Chromium for the tests of the page."

system=${1:-}
case $system in
debian-12) suite=bookworm ;;
debian-13 | conda) suite=trixie ;;
esac
if [[ -z ${suite:-} || $EUID != 0 ]]; then
    echo "$usage" >&2
    exit 2
fi
shift
(($#)) || set -- new test package pip
root=$(realpath -m "${SUNFIELD_ROOTS:-build/roots}/$system")

# inside ROOT COMMAND: the mounts end with the command, so removing the folder never reaches this machine's own.
inside() {
    # This machine's certificates let downloads pass the same proxies.
    cp /etc/ssl/certs/ca-certificates.crt "$1/etc/host-certificates.crt"
    # shellcheck disable=SC2016
    unshare --mount --propagation private bash -ec '
        for folder in dev proc sys; do mount --rbind "/$folder" "$1/$folder"; done
        if [[ -d ../shared ]]; then mkdir -p "$1/home/shared" && mount --bind -o ro ../shared "$1/home/shared"; fi
        exec chroot "$1" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin \
            {SSL_CERT_FILE,NODE_EXTRA_CA_CERTS,MAMBA_SSL_VERIFY}=/etc/host-certificates.crt \
            bash -ec "cd /home/sunfield; $2"' _ "$@"
}

make_system() {
    rm -rf --one-file-system "$1"
    mkdir -p "$1/home/sunfield"
    debootstrap --variant=minbase "$suite" "$1" >/dev/null
    cp /etc/hosts "$1/etc"
    echo force-unsafe-io >"$1/etc/dpkg/dpkg.cfg.d/unsafe" # Nothing here has to survive a power cut.
    if [[ $system == conda ]]; then
        cp "$(command -v micromamba)" "$1/usr/local/bin"
        echo ID=another >"$1/usr/lib/os-release"
    fi
}

try_package() {
    local bare=$root-bare made=$root/home/sunfield/build
    make_system "$bare"
    cp tests/scripts/{installed,consumer}.sh "$bare/home/sunfield"
    if [[ $system == conda ]]; then
        mkdir "$bare/home/sunfield/channel"
        cp -r "$made"/channel/{linux-*,noarch} "$bare/home/sunfield/channel"
        inside "$bare" "./installed.sh conda file:///home/sunfield/channel"
    else
        cp "$made"/release/sunfield_*.deb "$bare/home/sunfield"
        inside "$bare" "./installed.sh deb ./sunfield_*.deb"
    fi
    rm -rf --one-file-system "$bare"
}

for step in "$@"; do
    if [[ $step == new ]]; then
        make_system "$root"
        [[ $system != conda ]] || inside "$root" "apt-get install -y -qq --no-install-recommends chromium libegl1 libgles2 >/dev/null"
        continue
    fi
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --files-from - --ignore-failed-read | tar --extract --directory "$root/home/sunfield"
    case $step in
    test) inside "$root" "./run demo && ./run test" ;;
    package)
        inside "$root" "./run package"
        try_package
        ;;
    pip)
        copy=(git -C "$root/home/sunfield" -c user.name=copy -c user.email=copy)
        "${copy[@]}" init --quiet && "${copy[@]}" add --all && "${copy[@]}" commit --quiet --allow-empty --message Copy
        inside "$root" "tests/scripts/installed.sh pip"
        ;;
    *) inside "$root" "$step" ;;
    esac
done
