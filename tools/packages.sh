# shellcheck shell=bash disable=SC2034
# Says where the packages that Sunfield needs come from, and installs them. `run` sources this file.

build_packages=(
    g++ cmake ninja-build ccache pkg-config tzdata
    libgdal-dev libgeos-dev libproj-dev libtbb-dev libglm-dev libfmt-dev libabsl-dev libopenexr-dev
    libseccomp-dev libglu1-mesa-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev
    libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri
    libassimp-dev libboost-dev libglib2.0-dev libpango1.0-dev libcereal-dev zlib1g-dev
    libglfw3-dev libimgui-dev libstb-dev libfontconfig-dev emscripten esbuild librange-v3-dev libembree-dev
    libsimdjson-dev libexpat1-dev libdraco-dev libmeshoptimizer-dev
)
# Not needed to build, but films and captions use them.
run_packages=(ffmpeg fonts-inter fonts-noto-core fonts-noto-cjk)
python_packages=(python3-dev pybind11-dev python3-numpy python3-pil python3-pip python3-venv)
test_packages=(
    libgtest-dev libgmock-dev libxtst-dev xvfb xauth chromium parallel gdal-bin locales poppler-utils git
    python3-pytest python3-geopandas python3-nbclient python3-ipykernel python3-matplotlib qgis python3-qgis
)
lint_packages=(clang-format clang-22 clang-tidy-22 shellcheck python3 mypy flake8)
bench_packages=(python3 chromium gdal-bin grass-core openfoam)

# Succeeds on Debian 12 and later. Testing and unstable state no version.
is_debian() {
    # shellcheck disable=SC1091
    (source /etc/os-release && [[ $ID == debian && ${VERSION_ID:-99} -ge 12 ]]) 2>/dev/null
}

# Installs those of the named Debian packages that are missing.
install_from_debian() {
    local missing=() package sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Prints the program that makes conda environments, or fails. In a shell that is set up for one, its name is a
# function, which a script does not see, and a variable holds its path.
conda_tool() {
    local tool
    for tool in micromamba mamba "${MAMBA_EXE:-}" conda "${CONDA_EXE:-}"; do
        command -v "$tool" && return
    done
}

how_to_get_conda="Install one of them, which needs no root, and run this again:

  micromamba, one small program   https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
  Miniforge, with conda and mamba https://conda-forge.org/download/"

# make_environment FILE PREFIX SIZE: makes the conda environment that a file lists.
make_environment() {
    local tool
    tool=$(conda_tool)
    echo "Installing the packages of $1 into $2, which takes about $3." >&2
    rm -rf "$2"
    # A strict priority keeps out the builds of other channels that the user has configured.
    CONDA_CHANNEL_PRIORITY=strict CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
        "$tool" env create --quiet --prefix "$2" --file "$1" >&2
    cp "$1" "$2"
}

# install_readers PRESET: makes the environment of readers.yml, and lets the programs of a build find it.
install_readers() {
    cmp -s readers.yml build/readers/readers.yml || make_environment readers.yml "$PWD/build/readers" "2 GB"
    mkdir -p "build/$1/bin"
    ln -sfn ../../readers "build/$1/bin/readers"
}

# Makes the environment of environment.yml in build/environment, unless it is up to date, and activates it.
enter_environment() {
    local prefix=$PWD/build/environment script
    if ! cmp -s environment.yml "$prefix/environment.yml"; then
        if ! conda_tool >/dev/null; then
            echo "Sunfield's packages come from conda-forge here, which takes conda, mamba or micromamba." >&2
            echo "$how_to_get_conda" >&2
            exit 1
        fi
        rm -rf "build/$1" # What was built before belongs to the packages that go.
        make_environment environment.yml "$prefix" "5 GB"
    fi
    export CONDA_PREFIX=$prefix CMAKE_PREFIX_PATH=$prefix PATH=$prefix/bin:$PATH CXX=$prefix/bin/g++
    set +eu # The packages' own scripts are not written for these options.
    for script in "$prefix"/etc/conda/activate.d/*.sh; do
        # shellcheck disable=SC1090
        source "$script"
    done
    set -eu
}
