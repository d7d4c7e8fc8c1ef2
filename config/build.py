"""Hatch runs this hook as it builds a wheel, so that the wheel carries compiled translations."""

from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Hook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        run_path(str(root / "config" / "catalogs.py"))["compile_stale"](root / "locale")
