"""Runs the `staffwork` command.

A wheel holds the project inside one `staffwork` folder, because names such as `config` and `rules` belong to other
libraries in site-packages. This puts that folder first on the path, so imports read as they do in a checkout.
"""

import argparse
import os
import sys
from importlib.metadata import version
from pathlib import Path

USAGE = """\
usage: staffwork COMMAND [--data-dir FOLDER] [options]

  serve     serve Staffwork (--host, --port, --workers)
  games     list the games, or print the address of one's seats page
  backup    copy the database to a file
  restore   list the backups, or go back to one

staffwork COMMAND --help says more. Django's own commands work too."""


def take_data_dir(arguments: list[str]) -> list[str]:
    """Returns the other arguments. The settings need the folder before Django parses any option."""
    parser = argparse.ArgumentParser("staffwork", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    known, rest = parser.parse_known_args(arguments)
    if known.data_dir:
        os.environ["STAFFWORK_DATA_DIR"] = str(Path(known.data_dir).expanduser().resolve())
    return rest


def main() -> None:
    rest = take_data_dir(sys.argv[1:])
    if rest in ([], ["-h"], ["--help"], ["help"]):
        print(USAGE)
        return
    if rest in (["--version"], ["version"]):
        print(f"Staffwork {version('staffwork')}")
        return
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"

    from django.core.management import execute_from_command_line

    execute_from_command_line(["staffwork", *rest])
