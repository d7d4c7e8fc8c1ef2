import re
from pathlib import Path

import pytest
from babel.messages import pofile
from django.test import Client

from tests.players import Game, Player, soup, words
from tracker.management.commands.messages import marked_messages

ROOT = Path(__file__).resolve().parents[2]
FRENCH = {"Accept-Language": "fr-FR,fr;q=0.9,en;q=0.8"}
# Names, and what is the same in both languages.
UNMARKED = {"Staffwork", "English", "Français"}


@pytest.fixture(scope="module")
def catalog():
    with (ROOT / "locale/fr/LC_MESSAGES/django.po").open("rb") as file:
        return pofile.read_po(file)


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def in_french(link):
    player = Player(link, Client(headers=FRENCH))
    player.get()
    return player


def test_every_message_has_its_french(catalog):
    found = {(message, context): catalog.get(message, context) for message, context, _ in marked_messages()}
    assert len(found) > 1000
    blank = [message for message, entry in found.items() if not entry or entry.fuzzy or not all(forms(entry.string))]
    assert blank == [], "Run `python manage.py messages`, and translate these"


def test_the_french_has_the_placeholders_of_the_english(catalog):
    def names(text):
        return set(re.findall(r"\{\w+\}", " ".join(forms(text))))

    assert [entry.id for entry in catalog if entry.id and names(entry.id) != names(entry.string)] == []


def test_no_template_has_words_that_escape_translation():
    def loose(template):
        source = re.sub(r"{% include .*?%}|{% block attributes %}.*?{% endblock %}", "", template.read_text("utf-8"))
        html = soup(re.sub(r"{%.*?%}|{{.*?}}|{#.*?#}", " ", source, flags=re.S))
        for code in html.select("code"):
            code.decompose()
        spoken = [
            tag.get(name, "") for tag in html.find_all() for name in ("aria-label", "title", "alt", "data-confirm")
        ]
        return set(re.findall(r"[^\W\d]{3,}", " ".join([html.get_text(" "), *spoken]))) - UNMARKED

    assert {file.name: found for file in ROOT.glob("templates/**/*.html") if (found := loose(file))} == {}


def test_the_browser_sets_the_language_and_the_device_can_switch(db):
    client = Client(headers=FRENCH)
    assert soup(client.get("/").text).html["lang"] == "fr"
    client.post("/language/", {"language": "en", "next": "/"})
    assert "Start Typhoon!" in client.get("/").text


def test_two_players_read_one_log_in_two_languages(db):
    game = Game(turn=7)
    soviet = in_french(game.links["soviet"])
    game.axis.do("attack", attack="7,5", defense=2, dice="9", then="force")
    english, french = (words(player.panel("log").select_one(".kind-change")) for player in (game.axis, soviet))
    assert "7.5" in english
    assert "No effect" in english
    assert "7,5" in french
    assert "effet" in french
    assert not re.search(r"\S[:;] ", french)
    assert "12–13 oct." in soviet.reads("status")


def test_a_refusal_and_an_api_error_come_in_french(game):
    assert "Pertes" in in_french(game.links["axis"]).refused("count", name="axis_losses", delta=-1)
    assert Client(headers=FRENCH).get("/api/v1/typhoon/surrender?die=x").json()["errors"]["die"][0].startswith("Dé")


@pytest.mark.parametrize("kind", ["typhoon", "marmitages"])
def test_no_decimal_comma_gets_into_a_drawing(db, kind):
    client = Client(headers=FRENCH)
    seat = client.post(f"/demo/{kind}/").url.partition("#")[0]
    charts = [
        link["href"] for link in soup(client.get(f"/charts/{kind}/").text).select(f"main a[href^='/charts/{kind}/']")
    ]
    for path in (seat, f"{seat}report/", f"{seat}tool/luck/", *charts):
        shapes = soup(client.get(path).text).select("svg, svg *, meter, progress")
        assert [
            value for tag in shapes for value in tag.attrs.values() if re.fullmatch(r"-?\d+,\d+%?", str(value))
        ] == []
