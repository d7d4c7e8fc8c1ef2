"""Reads the tracks of Typhoon! off a player's page."""

from tests.players import Game, words


def game_on(turn, weather=None, *, storm=False, **options):
    """A game moved over from cardboard on this turn, with today's weather if one is given."""
    game = Game(turn=turn, **options)
    if weather:
        game.gm.arrange("set-weather", weather=weather, storm=storm)
    return game


def chore(player, name, turn, dice=""):
    player.do("do-chore", turn=turn, chore=name, dice=dice)


def turn(player):
    return int(words(player.panel("status").select_one(".turn b")).removeprefix("Turn "))


def phase(player):
    return words(player.panel("status").select_one(".phase b"))


def weather(player):
    return words(player.panel("status").select_one(".badge"))


def counters(player, *labels):
    return tuple(map(player.counter, labels))


def losses(player):
    return counters(player, "Axis step losses", "Soviet step losses")


def letters(player):
    """The key of each to-do, by its letter."""
    rows = player.panel("todos").select("li")
    return {row.select_one(".letter b").text: row["id"].removeprefix("todo-") for row in rows}


def lost_units(player, side):
    """The names in each box that holds any."""
    boxes = player.panel(f"{side}-boxes").select(".box")
    found = {words(box.h3).split()[0]: [words(unit.summary or unit) for unit in box.select(".lost")] for box in boxes}
    return {box: names for box, names in found.items() if names}


def lost_key(player, name):
    row = next(
        row for row in player.panels("axis-boxes", "soviet-boxes").select("details.lost") if words(row.summary) == name
    )
    return row["id"].removeprefix("lost-").rpartition("-")[0]


def piece_name(piece):
    return f"{piece.b.text} {piece.small.text.split()[0]}"


def sheet(player, side):
    """The air units in each box that holds any."""
    boxes = player.panel(f"{side}-sheet").select(".box")
    found = {words(box.legend).split()[0]: [piece_name(piece) for piece in box.select(".piece")] for box in boxes}
    return {box: names for box, names in found.items() if names}


def pieces(player):
    """Both sides' air counters by name, as "Ju 87 #1"."""
    return {piece_name(piece): piece for piece in player.panels("axis-sheet", "soviet-sheet").select(".piece")}


def air_keys(player):
    return {name: piece.input["value"] for name, piece in pieces(player).items()}


def totals(player):
    """Under the Hitler, von Bock, Compromise and Hoepner plans."""
    return tuple(int(total.text.replace("−", "-")) for total in player.panel("totals").select(".totals b"))


def plan(player):
    """The plan that this screen marks as the real one."""
    marked = player.panel("totals").select_one(".real span")
    return marked and words(marked)


def proposed(player):
    """The Axis and Soviet steps that the newest result offers. Blank when the players have to count them."""
    card = player.panel("results").form
    return tuple(card.find("input", attrs={"name": f"{side}_steps"})["value"] for side in ("axis", "soviet"))


def apply(player, **changes):
    return player.do("apply-result", result=player.keys("result")[0], **changes)
