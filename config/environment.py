"""Reads the environment, and prepares the data folder that it names."""

import os
import re
import secrets
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit


def whole_number(name: str, default: int) -> int:
    raw = os.environ.get(name, "").strip() or str(default)
    if not raw.isdecimal():
        raise SystemExit(f"{name} must be a whole number, not {raw!r}.")
    return int(raw)


def usual_data_dir() -> Path:
    from platformdirs import user_data_path

    return user_data_path("staffwork", appauthor=False)


def data_dir() -> Path:
    folder = Path(os.environ.get("STAFFWORK_DATA_DIR") or usual_data_dir())
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SystemExit(f"Staffwork cannot write to its data folder {folder} ({error.strerror}).") from None
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("STAFFWORK_SECRET_KEY"):
        return given
    file = folder / "secret-key"
    try:
        if not file.exists() or not file.stat().st_size:
            # The key is written elsewhere and then moved, so that a crash cannot leave half of it.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                new_file = Path(scratch, file.name)
                new_file.touch(0o600)
                new_file.write_text(secrets.token_urlsafe(50))
                new_file.replace(file)
        return file.read_text().strip()
    except OSError as error:
        raise SystemExit(f"Staffwork cannot keep its key in {file} ({error.strerror}).") from None


def public_url() -> str:
    """Returns the address that players use, with no slash at its end. Only its path keeps its capitals."""
    url = os.environ.get("STAFFWORK_PUBLIC_URL", "").strip().rstrip("/")
    match = re.fullmatch(r"(https?://[^/\s?#@]+)((?:/[\w~-][\w.~-]*)*)", url, re.ASCII | re.IGNORECASE)
    if url and not match:
        examples = "https://games.example.org or https://example.org/games/"
        raise SystemExit(f"STAFFWORK_PUBLIC_URL must look like {examples}, not {url!r}.")
    return match[1].lower() + match[2] if match else ""


def origins(name: str) -> list[str]:
    """Returns the origins that a variable lists. The error quotes none, in case one is a secret webhook address."""
    listed = [each.rstrip("/") for each in os.environ.get(name, "").lower().replace(",", " ").split()]
    if not all(re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", each) for each in listed):
        raise SystemExit(f"{name} must list origins such as https://ntfy.example.org, with commas and no paths.")
    return listed


def service_url(name: str, schemes: tuple[str, ...], driver: str) -> str:
    """Returns the address of an optional server, or "". It may hold a password, so no message repeats it."""
    url = os.environ.get(name, "").strip()
    if url and url.partition("://")[0] not in schemes:
        raise SystemExit(f"{name} must start with {schemes[0]}://.")
    try:
        _ = urlsplit(url).port
    except ValueError:
        raise SystemExit(f"{name} is not a valid address: check its port, and percent-encode its password.") from None
    if url and find_spec(driver) is None:
        raise SystemExit(f'{name} is set, but its driver is missing: install Staffwork with pip install ".[cluster]".')
    return url
