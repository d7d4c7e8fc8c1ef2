"""A game's briefing, and who plays it."""

from django.http import QueryDict

from rules.text import T
from tracker.engine.board import Viewpoint
from tracker.engine.kinds import COMMON, Context, GameKind, of
from tracker.engine.play import Play
from tracker.forms.fields import Form, Words, form_of
from tracker.models import Brief, Entrant

LONGEST_NAME = 40


def players_form(kind: GameKind) -> type[Form]:
    return form_of(**{f"{side}_player": Words(side.label, LONGEST_NAME, "") for side in kind.sides})


@COMMON.action(players_form, gm_only=True, while_paused=True)
def name_players(play: Play, **names: str) -> None:
    for side in play.kind.sides:
        row, name = play.first(Entrant, side=side), " ".join(names[f"{side}_player"].split())
        if name and name != (row and row.name):
            (row or play.add(Entrant(side=side))).name = name
            play.say(T("{name} plays {side}", name=name, side=play.name_of(side)))
        elif row and not name:
            play.remove(row)
            play.say(T("{name} no longer plays {side}", name=row.name, side=play.name_of(side)))


@COMMON.tool("scenario/pane.html")
def scenario(view: Viewpoint, query: QueryDict) -> Context:
    return {
        "brief": view.first(Brief),
        "deploys": of(view.game).set_up.deploys,
        "has_secrets": any(map(view.sees, view.kind.sides)),
    }
