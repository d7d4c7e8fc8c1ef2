"""The docs' examples of the API give what they show."""

import json
import re
from pathlib import Path

import pytest

PAGES = "".join(page.read_text("utf-8") for page in sorted((Path(__file__).parents[2] / "docs").glob("*.md")))
EXAMPLES = re.findall(r"^\$ curl 'http://127.0.0.1:8000(/api/[^']*)'\n(.*)$", PAGES, re.M)


def test_no_example_is_missed():
    assert len(EXAMPLES) == PAGES.count(":8000/api/") >= 3


@pytest.mark.parametrize(("address", "shown"), EXAMPLES)
def test_an_example(client, address, shown):
    answer, expected = client.get(address).json(), json.loads(shown.replace(", ...}", "}"))
    assert ({name: answer[name] for name in expected} if shown.endswith("...}") else answer) == expected
