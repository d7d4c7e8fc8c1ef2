"""Loads an air roster from a spreadsheet."""

from collections.abc import Mapping, Sequence

from rules.text import TN, Refusal, T
from rules.typhoon import readiness, roster
from rules.typhoon.readiness import AirRole
from rules.typhoon.terms import Side
from tracker.games.typhoon.actions.air import RATINGS, Ratings, add_units, is_unknown
from tracker.games.typhoon.state import PARTS
from tracker.kit import Column, Flag, Pick, Play, Sheet, Whole, Words, on_line, refuse_lines

NICKNAMES: Mapping[str, Sequence[str]] = {
    Side.AXIS: ("Axe", "German", "Allemand"),
    Side.SOVIET: ("URSS", "USSR", "Russian", "Russe"),
}
# The name has room for a maker, which is then dropped.
NAME = Words(T("Aircraft"), 2 * roster.MAX_NAME_LENGTH)
COUNT = Whole(T("Number"), 0, roster.MAX_OF_A_TYPE, 1)
COLUMNS = (
    Column("name", NAME, ("unit", "unité", "type", "nom", "avion", "appareil", "plane")),
    Column("count", COUNT, ("quantity", "qty", "quantité", "qté", "nombre", "nb"), counts=True),
    Column("role", RATINGS["role"], (), {AirRole.FIGHTER: ("F", "C", "chasseur"), AirRole.BOMBER: ("B", "bombardier")}),
    Column("rating", RATINGS["rating"], ("air combat", "combat", "combat aérien", "valeur de combat", "valeur")),
    Column("support", RATINGS["support"], ("soutien", "appui", "CAS", "SAR")),
    Column("moscow", Flag(T("Moscow unit")), ("Moscou",)),
    Column("side", Pick(T("Side"), Side, None), ("camp",), NICKNAMES),
)


@PARTS.loader(COLUMNS, side=Pick(T("Side"), Side))
def load_roster(play: Play, side: Side, cells: Sheet) -> None:
    added, unknown = 0, {}
    for line, row in cells.rows:
        with on_line(line):
            known, owner = readiness.aircraft(row["name"]), row["side"] or side
            if known and known.side is not owner and not row["side"]:
                raise Refusal(T("{name} flies for the other side. Add a Side column if you mean it.", name=known.name))
            play.require(owner)
            name = roster.name_of(row["name"])
            if None in (row["role"], row["rating"]) and is_unknown(play, owner, name):
                unknown[line] = name
                continue
            ratings = Ratings(row["role"], row["rating"], row["support"])
            added += len(add_units(play, owner, row["count"], name, ratings, row["moscow"]))
    if unknown:
        refuse_lines(dict.fromkeys(unknown, roster.unknown_types(unknown.values())))
    play.say(TN("{n} air unit joins the sheets", "{n} air units join the sheets", added))
