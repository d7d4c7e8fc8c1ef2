"""What the chart API does for every game."""

import pytest


@pytest.mark.parametrize(
    ("path", "part", "listed"),
    [
        ("", "game", "typhoon"),
        ("chess/combat", "game", "marmitages"),
        ("typhoon", "chart", "overrun"),
        ("marmitages/", "chart", "barrage"),
        ("typhoon/combats", "chart", "combat,"),
    ],
)
def test_a_wrong_or_missing_name_gets_the_right_ones_as_json(client, path, part, listed):
    reply = client.get(f"/api/v1/{path}")
    assert (reply.status_code, reply["Access-Control-Allow-Origin"]) == (404, "*")
    [reason] = reply.json()["errors"][part]
    assert listed in reason
