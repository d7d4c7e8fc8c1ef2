"""Puts questions to the charts as a chat bot would. The tests' figures come from the cards, not from `rules`."""

from django.test import Client

FACES = range(1, 11)
WEATHERS = ("dry", "mud", "frost", "snow", "arctic")
CLIENT = Client()


def get(path, parameters):
    return CLIENT.get(path, {name: str(v).lower() if isinstance(v, bool) else v for name, v in parameters.items()})


def ask(chart, /, **parameters):
    response = get(f"/api/v1/typhoon/{chart}", parameters)
    assert response.status_code == 200, (chart, parameters, response.content)
    return response.json()


def errors(chart, /, **parameters):
    response = get(f"/api/v1/typhoon/{chart}", parameters)
    assert response.status_code == 400, (chart, parameters, response.content)
    return response.json()["errors"]


def words(reply):
    return "\n".join([reply["summary"], *reply["working"]])


def rows(card):
    return [line.split() for line in card.strip().splitlines()]


def by_weather(*values):
    return dict(zip(WEATHERS, values, strict=True))
