"""Continue on another device."""

from datetime import timedelta

import pytest
from django.test import Client

from tests.core.test_strict import take
from tests.mail.test_by_mail import leave, since
from tests.mail.test_teams import alarms, invitation, join
from tests.players import Game, Player, soup, words

pytestmark = pytest.mark.django_db
POINTER = "Continue on another device"


def shown_code(player):
    player.do("continue-elsewhere")
    card = soup(player.get("tool/device-code/").text)
    return card.find(id="device-code").text, "/join/" + card.select_one("[data-copy]")["value"].split("/join/")[1]


def continued(player):
    phone = Client()
    return Player(phone.post("/code/", {"code": shown_code(player)[0].lower()}).url, phone)


def test_a_strict_game_goes_from_a_laptop_to_a_phone_with_no_alarm():
    game = Game(strict="true")
    laptop, soviet = take(game.links["axis"]), take(game.links["soviet"])
    laptop.do("name-me", player="Anna")
    laptop.do("write", text="Go for Tula", to="team")
    for old_link in (game.links["axis"], "/g/1/"):
        assert POINTER in Client().get(old_link).text

    before = soviet.seen()
    code, link = shown_code(laptop)
    assert soviet.seen() == before
    assert laptop.url not in Client().get(link).text
    assert "already plays another side" in soviet.client.post("/code/", {"code": code}).text
    phone = join(link)
    phone.do("write", text="On the train")
    assert "Anna (Axis) T1 On the train" in soviet.reads("log") and "Anna (Axis) T1 Continues on" in soviet.reads("log")
    assert alarms(game) == 0 and "Go for Tula" in phone.get().text
    assert Client().post(link).status_code == 410 and "mistyped, used" in Client().post("/code/", {"code": code}).text
    laptop.do("count", name="axis_losses", delta=1)


def test_both_devices_are_one_player(game, hook, hours):
    game.soviet.do("notify-me", webhook=f"{hook.url}/soviet")
    laptop, phone, mate = game.axis, continued(game.axis), join(invitation(game.axis))
    assert [each.page().body["data-commander"] for each in (laptop, phone, mate)] == ["axis 1", "axis 1", "axis 2"]
    phone.do("name-me", player="Anna")
    Player(game.links["gm"], laptop.client).sit().do("name-me", player="anna")
    laptop.do("name-me", player="Anna")
    assert "Anna (Axis)" in laptop.do("write", text="From the laptop")
    leave(laptop)
    phone.do("write", text="From the phone")
    assert "From the phone" not in (since(laptop) or "")

    hours.open(laptop, phone)
    laptop.do("count", name="axis_losses", delta=1)
    phone.do("hand-over")
    hours.wait()
    assert len(hook.posts) == 1
    laptop.do("count", name="axis_losses", delta=1)
    assert "Your move" in laptop.reads("status")


def test_a_code_is_its_maker_s_alone_and_soon_ends(game, hours, settings):
    mate, (first, _), (second, _) = join(invitation(game.axis)), shown_code(game.axis), shown_code(game.axis)
    for other in (mate, game.table.look("axis")):
        assert second[:4] not in other.get("tool/device-code/").text + other.get("tool/team/").text
    assert "during a look" in game.table.look("axis").refused("continue-elsewhere")
    assert Client().post("/code/", {"code": first}).status_code == 422
    assert game.axis.client.post("/code/", {"code": second}).url == game.axis.url
    invitation(game.axis)
    hours.ahead += timedelta(minutes=16)
    for code in (second, "", " - ", "\0"):
        assert "more than 15 minutes old" in Client().post("/code/", {"code": code}).text
    settings.LIMITS = settings.LIMITS | {"GUESSES_A_MINUTE": 0}
    assert "Too many" in Client().post("/code/", {"code": shown_code(game.axis)[0]}).text


def test_a_team_mate_is_asked_for_a_name_that_nobody_in_the_game_has(game):
    game.soviet.do("name-me", player="Zoé")
    link, ben = invitation(game.axis), Client()
    assert soup(ben.get(link).text).find("input", attrs={"name": "player"}).has_attr("required")
    for name, cause in ((" ", "this is needed"), ("ZOE\u200b ", "Another player of this game is called ZOE")):
        assert cause in words(soup(ben.post(link, {"player": name}).text).find(role="alert"))
    mate = Player(ben.post(link, {"player": "Ben"}).url, ben)
    assert "Ben (Axis) T1 A team-mate joined" in game.soviet.reads("log")
    assert "is called ben" in game.axis.refused("name-me", player="ben")

    # A name from another game is not carried into one where it is taken.
    elsewhere = Player(Game().links["axis"], mate.client).sit()
    elsewhere.do("name-me", player="Zoé")
    assert "Ben (Axis)" in mate.do("write", text="Still me")
    other = Game()
    other.axis.do("name-me", player="Zoé")
    Player(other.links["soviet"], game.soviet.client).sit().do("write", text="Hello")
    assert "Zoé (Soviet)" not in other.axis.reads("log")
