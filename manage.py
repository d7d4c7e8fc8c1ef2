#!/usr/bin/env python
"""Django's command line, with `--data-dir` for every command."""

import os
import sys

import config.python_version  # noqa: F401

if __name__ == "__main__":
    from config.cli import take_data_dir

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    sys.argv[1:] = take_data_dir(sys.argv[1:])

    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
