"""The terrain of a battle."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import product

from rules.marmitages import terrain as rules
from rules.marmitages.sequence import Phase
from rules.marmitages.settings import Settings
from rules.marmitages.terms import DIE, Place, Side, half_of, places
from rules.marmitages.terrain import Ground, Terrain, Theater
from rules.text import Refusal, Standing, T, Text
from tracker.games.marmitages import state
from tracker.games.marmitages.actions import objectives
from tracker.games.marmitages.fields import CHURNED, SectorField
from tracker.games.marmitages.links import Layout, Link
from tracker.games.marmitages.models import Battle, Preparation, Sector
from tracker.games.marmitages.state import PARTS
from tracker.kit import Flag, Pick, Play


def roll_for_sector(
    theater: Theater, place: Place, roll: Callable[[int, Text], int], settings: Settings
) -> tuple[Terrain, Standing]:
    light = roll(DIE, T("the light die of {sector}", sector=str(place)))
    dark = roll(DIE, T("the dark die of {sector}", sector=str(place)))
    return rules.cell(theater, rules.TABLE.total([light, dark]), settings)


def roll_ground(play: Play, place: Place) -> tuple[Terrain, Standing]:
    roll = partial(play.roll, luck=False)
    terrain, standing = roll_for_sector(play.one(Battle).theater, place, roll, state.settings(play))
    state.set_ground(play, place, Ground(terrain))
    return terrain, standing


def consent_to_replace(play: Play, sides: Collection[Side]) -> None:
    """A half that has been rolled, or is being played on, is its side's to give up."""
    settled = state.phase(play) is not Phase.SET_UP
    owners = [half.side for half in play.all(Preparation) if half.side in sides and (half.rolled or settled)]
    words = T("Replace the terrain") if settled else T("Replace terrain that has been rolled")
    play.consent(owners, words, play.clock)


def check_setting_up(play: Play) -> None:
    if state.phase(play) is not Phase.SET_UP:
        raise Refusal(T("Once deployment has opened, terrain changes one sector at a time."))


@PARTS.action(side=Pick(T("Side"), Side, None), again=Flag(T("Roll again")))
def roll_terrain(play: Play, side: Side | None, again: bool) -> None:
    """Rolls one side's half, or else every half that is still bare."""
    battle = play.one(Battle)
    check_setting_up(play)
    halves = [each for each in play.all(Preparation) if side in (None, each.side) and (again or not each.rolled)]
    if not halves:
        raise Refusal(T("That terrain has just been rolled."))
    consent_to_replace(play, [half.side for half in halves])
    play.say(T("Terrain rolled for: {sides}", sides=[play.name_of(half.side) for half in halves]))
    for half in halves:
        half.rolled = True
        sectors = [place for place in places(battle.width, battle.depth) if half_of(place, battle.depth) is half.side]
        cells = {str(place): roll_ground(play, place) for place in sectors}
        for terrain, standing in product(Terrain, (Standing.PRINTED, Standing.HOUSE)):
            names = [name for name, cell in cells.items() if cell == (terrain, standing)]
            if names and (terrain is not Terrain.CLEAR or standing is Standing.HOUSE):
                play.say(T("{terrain}: {sectors}", terrain=terrain, sectors=names).marked(standing))


@PARTS.action(at=SectorField())
def roll_sector(play: Play, at: Place) -> None:
    state.check_place(play, at)
    consent_to_replace(play, [half_of(at, play.one(Battle).depth)])
    terrain, standing = roll_ground(play, at)
    play.say(T("{sector} rolled again: {terrain}", sector=str(at), terrain=terrain).marked(standing))


@PARTS.action(at=SectorField(), terrain=Pick(T("Terrain"), Terrain), churned=CHURNED)
def set_sector(play: Play, at: Place, terrain: Terrain, churned: bool) -> None:
    state.check_place(play, at)
    if (ground := Ground(terrain, churned)) != state.ground(play, at):
        words = T("{sector} set by hand: {terrain}", sector=str(at), terrain=ground.text)
        if state.phase(play) is not Phase.SET_UP:
            play.consent([half_of(at, play.one(Battle).depth)], words, play.clock)
        state.set_ground(play, at, ground)
        play.say(words)


@PARTS.action(link=Link("table"))
def load_terrain(play: Play, link: Layout) -> None:
    play.refuse_if_strict()
    check_setting_up(play)
    consent_to_replace(play, list(Side))
    play.one(Battle).restore({"theater": link.theater, "width": link.width, "depth": link.depth})
    play.all(Sector).clear()
    for place, ground in link.grounds.items():
        state.set_ground(play, place, ground)
    for half in play.all(Preparation):
        half.rolled = True
    play.say(T("The terrain comes from a link: {width} by {depth} sectors", width=link.width, depth=link.depth))
    objectives.fit_to_table(play)
