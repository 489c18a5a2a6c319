#!/usr/bin/env bash
# Usage: install.test.sh BUILD_FOLDER [COMPILER_FLAGS]. Installs into a scratch folder, and uses only what is there.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
cmake --install "$1" --prefix "$prefix" >/dev/null
cd "$prefix"
PATH=$prefix/bin:$PATH

page=$(zcat share/man/man1/sunfield.1.gz)
[[ $page == *'.SS study'* && $page == *'\-\-height\-field'* ]]

# shellcheck source=/dev/null
source share/bash-completion/completions/sunfield
# completes WANTED WORD...
# shellcheck disable=SC2034
completes() {
    local COMP_WORDS=(sunfield "${@:2}") COMP_CWORD=$(($# - 1)) COMPREPLY=()
    _sunfield sunfield "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [[ ${COMPREPLY[*]} == "$1" ]] || { echo "${*:2} gives ${COMPREPLY[*]}, not $1" && false; }
}
completes render ren
completes sun-hours study su
completes --quality render a.geojson --q
completes camera.bearing= render --set camera.bea
completes bre-open-space study impact --rule bre-o
completes '' render exa

# A library built with sanitizers needs a program that is too.
"$here/consumer.sh" share/sunfield/examples -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_FLAGS="${2:-}"
