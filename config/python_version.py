"""Exits, when imported or run, if Python is too old. It avoids new syntax so that any old Python can parse it."""

import platform
import sys

OLDEST = (3, 11)

if sys.version_info < OLDEST:
    advice = "install a newer one and use it, as in `make run PYTHON=python3.13`."
    sys.exit("Staffwork needs Python 3.11 or later, and this is " + platform.python_version() + ": " + advice)
