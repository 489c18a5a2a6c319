"""Lets pip build Sunfield, as PEP 517 describes. The wheel holds the Python package and the program.

It links to this machine's libraries, so it is for this machine. scikit-build-core would do the same, but Debian 12
lacks it, and a build must not need a download.
"""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ADVICE = """
Sunfield could not be built. If a package is missing, run `./run setup` in a checkout first, and use the Python that it
names. The manual's page docs/install.md has the steps."""


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    """Builds the module and the program for the running Python, and returns the name of the wheel."""
    environment = dict(os.environ)
    prefix = Path(sys.base_prefix)
    if (prefix / "conda-meta").is_dir() and (prefix / "include/gdal.h").is_file():
        # This is an environment of environment.yml, which need not have been activated.
        environment |= {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "CMAKE_PREFIX_PATH": str(prefix)}
        environment["CXX"] = f"{prefix}/bin/g++"
    build = ROOT / "build" / f"wheel-{hashlib.sha256(bytes(prefix)).hexdigest()[:8]}"
    configure = ["--preset", "release", "-B", str(build), "-DSUNFIELD_PYTHON=ON", "-UPython_*", "-U_Python_*"]
    targets = ["--target", "sunfield_python", "sunfield_cli", "--parallel", str(len(os.sched_getaffinity(0)))]
    try:
        for arguments in [*configure, f"-DPython_EXECUTABLE={sys.executable}"], ["--build", str(build), *targets]:
            subprocess.run(["cmake", *arguments], cwd=ROOT, env=environment, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{error}\n{ADVICE}")
    return pack(build, Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: Any = None) -> str:
    """Packs the last commit, and returns the name of the archive."""
    name = f"sunfield-{version()}"
    output = Path(sdist_directory, f"{name}.tar.gz").resolve()
    details = f"--add-virtual-file={name}/PKG-INFO:{metadata()}"
    subprocess.run(["git", "archive", f"--prefix={name}/", details, f"--output={output}", "HEAD"], cwd=ROOT, check=True)
    return output.name


def pack(build: Path, folder: Path) -> str:
    """Writes the wheel of a finished build into `folder`, and returns its name."""
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"
    name = f"sunfield-{version()}"
    files = {f"sunfield/{path.name}": path.read_bytes() for path in sorted(build.glob("python/sunfield/*.*"))}
    files[f"{name}.data/scripts/sunfield"] = (build / "bin/sunfield").read_bytes()
    files[f"{name}.dist-info/METADATA"] = metadata().encode()
    files[f"{name}.dist-info/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = f"{name}.dist-info/RECORD"
    lines = [f"{path},sha256={digest(content)},{len(content)}\n" for path, content in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    with zipfile.ZipFile(folder / f"{name}-{tag}.whl", "w") as wheel:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if "/scripts/" in path else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return f"{name}-{tag}.whl"


def digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")


def version() -> str:
    return str(re.findall(r"project\(sunfield VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[0])


def metadata() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = ["Metadata-Version: 2.2", f"Name: {project['name']}", f"Version: {version()}"]
    lines += [f"Summary: {project['description']}", f"Requires-Python: {project['requires-python']}"]
    lines += [f"Requires-Dist: {needed}" for needed in project["dependencies"]]
    for extra, all_needed in project["optional-dependencies"].items():
        lines += [f"Provides-Extra: {extra}", *(f'Requires-Dist: {one}; extra == "{extra}"' for one in all_needed)]
    return "\n".join(lines) + "\n"
