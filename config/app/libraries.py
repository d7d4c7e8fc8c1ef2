"""Fetches Pyodide and the wheels for the build, and compiles the parts of them that the app can use."""

import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

HERE = Path(__file__).resolve().parent
LANGUAGES = ["en", *sorted(folder.name for folder in (HERE.parents[1] / "locale").iterdir())]
# These three must agree. The wheels' own versions are in requirements.txt, beside this file.
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
UNUSED_STANDARD = (
    *("_pyrepl", "unittest", "xmlrpc", "_pydatetime.py", "_pyio.py", "bdb.py", "doctest.py"),
    *("imaplib.py", "mailbox.py", "optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py"),
    *("cProfile.py", "cmd.py", "ftplib.py", "modulefinder.py", "plistlib.py", "poplib.py", "profile.py", "pstats.py"),
    *("pyclbr.py", "trace.py", "tabnanny.py", "wave.py", "dbm", "concurrent/interpreters", "zipapp.py", "timeit.py"),
)
UNUSED_IN_WHEELS = (
    *("bin", "**/*.pyi", "*.dist-info/RECORD", "channels/testing", "django/test", "django/conf/*_template"),
    *(
        "django/contrib/[!s_]*",
        "django/contrib/s[!t]*",
        "django/db/backends/[mop]*",
        "django/**/*.po",
        "django_htmx/static",
        "charset_normalizer/*.so",
    ),
)


def remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def compile_python(pyodide: Path, folder: Path) -> None:
    """With no bytecode, each start would spend most of its time compiling."""
    subprocess.run(["node", HERE / "compile.mjs", pyodide, folder], check=True)


def install_wheels(folder: Path) -> None:
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile", "--only-binary", ":all:"]
    target = ["--platform", PLATFORM, "--python-version", PYTHON, "--target", str(folder)]
    command = [sys.executable, "-m", "pip", "install", *options, *target, "-r", str(HERE / "requirements.txt")]
    subprocess.run(command, check=True)
    for pattern in UNUSED_IN_WHEELS:
        remove(folder.glob(pattern))
    remove(path for path in folder.glob("django/conf/locale/*") if path.is_dir() and path.name not in LANGUAGES)


def prepare(folder: Path) -> None:
    subprocess.run(["npm", "install", "--silent", "--no-save", "--prefix", folder, f"pyodide@{PYODIDE}"], check=True)
    package, python, kept = folder / "node_modules/pyodide", folder / "python", folder / "pyodide"
    shutil.unpack_archive(package / "python_stdlib.zip", python / "standard")
    remove(path for name in UNUSED_STANDARD for path in (python / "standard").glob(name))
    install_wheels(python / "wheels")
    compile_python(package, python)
    kept.mkdir()
    for name in PYODIDE_FILES:
        shutil.copy(package / name, kept)
    # Its members are not compressed, since the whole download is, and reading them is then quicker.
    with zipfile.ZipFile(kept / "python_stdlib.zip", "w") as archive:
        for file in sorted(path for path in (python / "standard").rglob("*") if path.is_file()):
            archive.writestr(zipfile.ZipInfo(file.relative_to(python / "standard").as_posix()), file.read_bytes())


def prepared() -> Path:
    """Returns a folder in the virtual environment, which is made again only when what it is made from changes."""
    recipe = b"".join((HERE / name).read_bytes() for name in ("libraries.py", "requirements.txt", "compile.mjs"))
    cache = Path(sys.prefix, "staffwork-app")
    folder = cache / sha256(recipe + "".join(LANGUAGES).encode()).hexdigest()[:12]
    if not folder.exists():
        shutil.rmtree(cache, ignore_errors=True)
        prepare(cache / "partial")
        (cache / "partial").rename(folder)
    return folder
