"""Keeps seat links, which are credentials, out of the server's log."""

import logging
import re

TOKEN = re.compile(r"\bsw_[\w-]{8,}")


class TokenlessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub("sw_…", super().format(record))
