#!/usr/bin/env bash
# Usage: tools/lint.sh BUILD_FOLDER [FILE.cpp...]. Naming files limits clang-tidy, the slow step, to them.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1
shift

mapfile -t sources < <(find src tests tools examples -name '*.cpp' | sort)
mapfile -t headers < <(find include src tests tools -name '*.h')
(($#)) || set -- "${sources[@]}"

clang-format --dry-run --Werror "${sources[@]}" "${headers[@]}"
shellcheck --external-sources run .ci/run tools/*.sh tests/scripts/*.sh
flake8 --max-line-length 120 python src/import/scripts tests/python tools
mypy --cache-dir "$build/mypy" --no-error-summary python src/import/scripts tools
npx --no-install prettier --log-level warn --check '{src,tests,tools}/**/*.{ts,js}' eslint.config.js
npx --no-install eslint .
npx --no-install tsc
python3 tools/check_layers.py
python3 tools/check_shaders.py
python3 tools/precompile_for_lint.py "$build"
# Unlike Debian's default version, this one passes over system headers, which makes it several times faster.
# The analyser's full search of each function would take four fifths of the time, so it gets a fifth of its steps.
printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p "$build" \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-deprecated-declarations \
    --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=max-nodes=45000
echo "Lint is clean."
