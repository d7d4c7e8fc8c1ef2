"""Works out an attack's column and its result. `at` is its `Situation`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil

from rules.table import Heading, Lookup, Table
from rules.text import TN, Refusal, Standing, T, Term, Text, Value, join, signed
from rules.typhoon import combat_table as table
from rules.typhoon.combat_effects import EFFECTS, ZERO, Situation, ground_strength, modifiers, support, without_effect
from rules.typhoon.combat_table import COLUMNS, ODDS, Outcome
from rules.typhoon.orders import Order, effect
from rules.typhoon.settings import DEFAULTS, Settings
from rules.typhoon.terms import D10, FACES, Side
from rules.working import Modifier, addition, chances, modifiers_that_hold, net

ARMOR_ATTRITION = T(
    "Armor attrition (9.3): if armor attacked armor, anti-tank or AA units, one of the lost steps is armor."
).marked(Standing.SERIES)


@lru_cache(maxsize=64)
def printed(settings: Settings = DEFAULTS) -> Table[str]:
    """Returns the combat results table, with a game's own die column and limit."""
    first = table.first_row(settings)
    heads = [f"<={first}", *range(first + 1, first + 11), f"{first + 11}+"]
    rows = dict(zip(heads, table.rows(settings), strict=True))
    title, limit = T("Combat results"), settings.drm_limit
    return Table("combat", title, D10, rows, COLUMNS, Heading.ODDS, EFFECTS, limit, rule="8.4", read=table.typed_cell)


def results(settings: Settings = DEFAULTS) -> Table[str]:
    """Returns the combat results table with the cells that the players have changed."""
    return settings.table(printed(settings))


def asterisk_steps(causes: Sequence[Text]) -> Text:
    count = len(causes)
    return TN("Asterisk: {n} more step for {causes}", "Asterisk: {n} more steps for {causes}", count, causes=causes)


@dataclass(frozen=True)
class Combat:
    """Holds an attack that is ready for its die. Its strengths are 0 if the odds were given."""

    attack: Fraction
    defense: Fraction
    column: int
    modifiers: tuple[Modifier, ...]
    asterisk_causes: tuple[Text, ...]
    working: tuple[Text, ...]
    settings: Settings
    order: Order = Order.NONE

    def under(self, order: Order) -> "Combat":
        """Returns the attack with what the players have entered of the defender's order."""
        die = modifiers_that_hold((True, effect(order, self.settings).drm or 0, order.label))
        return replace(self, modifiers=(*self.modifiers, *die), order=order)

    @cached_property
    def lookup(self) -> Lookup[str]:
        return Lookup(results(self.settings), self.column, self.modifiers)

    @property
    def drm(self) -> int:
        return self.lookup.drm

    @property
    def odds(self) -> Text:
        odds = COLUMNS[self.column]
        if not self.defense:
            return join([odds])
        return T("{attack} against {defense}: {odds}", attack=self.attack, defense=self.defense, odds=odds)

    def row(self, die: int) -> int:
        """Returns the die's row as the card numbers it, where `line` counts from 0."""
        return self.line(die) + table.first_row(self.settings)

    def line(self, die: int) -> int:
        return self.lookup.line(die)

    def outcome(self, die: int) -> Outcome:
        cell = table.read_cell(self.lookup.result(die), len(self.asterisk_causes))
        return replace(cell, defender=effect(self.order, self.settings).on(cell.defender))

    def chances(self) -> dict[Outcome, Fraction]:
        return chances(self.outcome(die) for die in FACES)

    @property
    def odds_and_modifier(self) -> Value:
        return T("{odds}, modifier {drm}", odds=self.odds, drm=signed(self.drm)) if self.drm else self.odds

    def modifier_text(self) -> Text:
        if not self.modifiers:
            return T("No modifiers")
        total = T("{each} = {net}", each=[m.text for m in self.modifiers], net=signed(net(self.modifiers)))
        limit = T("limited to {drm}", drm=signed(self.drm)).marked(self.settings.standing("drm_limit"))
        return total if self.drm == net(self.modifiers) else join([total, limit], ", ")

    def explain(self, die: int) -> list[Text]:
        result, limited = self.outcome(die), self.drm != net(self.modifiers)
        total = addition(die, modifiers_that_hold((True, self.drm, T("modifiers"))) if limited else self.modifiers)
        row = T("row {row}", row=self.row(die)).marked(self.settings.standing("rows_from_one"))
        standing = self.lookup.standing(die)
        lines = [self.modifier_text()] if limited else []
        lines.append(T("Die {total}, {row}", total=total.marked(standing), row=row))
        is_mended_cell = (self.line(die), self.column) == table.MENDED
        if is_mended_cell and standing is Standing.PRINTED and table.in_doubt(self.settings):
            lines.append(T("This cell is read as 2R").marked(Standing.INFERRED))
        if (usual := table.read_cell(self.lookup.result(die), 0).defender) != result.defender:
            lines.append(T("Without {order}, the defender {loss}", order=self.order, loss=usual.text))
        if result.asterisk and self.asterisk_causes:
            lines.append(asterisk_steps(self.asterisk_causes))
        return [*lines, ARMOR_ATTRITION] if result.asterisk and result.attacker.steps > 0 else lines

    def points_to_next_column(self) -> int | None:
        if self.column + 1 == len(ODDS) or not self.defense:
            return None
        return ceil(ODDS[self.column + 1] * self.defense - self.attack)


class Asterisk(Term):
    """Each of these costs the attacker one more step, on a result that has an asterisk."""

    UNSUPPLIED = "unsupplied", T("no attack supply")
    FORTIFIED = "fortified", T("fortifications")
    MANDATED = "mandated", T("a mandated attack")


def asterisks(at: Situation) -> dict[Asterisk, bool]:
    """Returns the causes that this attacker can have, and whether each holds."""
    causes = {Asterisk.UNSUPPLIED: not at.attack_supply, Asterisk.FORTIFIED: at.fortified}
    return causes | ({Asterisk.MANDATED: at.mandated} if at.defender is Side.AXIS else {})


def strengths_and_column(at: Situation, settings: Settings, working: list[Text]) -> tuple[Fraction, Fraction, int]:
    attack = ground_strength(at, working) + support(at, True, working)
    defense = at.defense + support(at, False, working)
    if not defense:
        raise Refusal(T("The defense comes to 0, for which the cards give no odds. Enter what your rulebook says."))
    column = results(settings).column_for(attack, defense)
    if column is None:
        words = T("{attack} against {defense} is below 1-4, so it cannot be declared.", attack=attack, defense=defense)
        raise Refusal(words.marked(Standing.SERIES))
    return attack, defense, column


def prepare(at: Situation, settings: Settings = DEFAULTS) -> Combat:
    """Raises a refusal for an attack that cannot be declared."""
    if at.lake and not at.weather.frozen:
        raise Refusal(T("No attack across a sea or lake hexside until it freezes."))
    working: list[Text] = []
    if at.odds:
        attack, defense, column = ZERO, ZERO, COLUMNS.index(at.odds)
    else:
        attack, defense, column = strengths_and_column(at, settings, working)
    causes = tuple(cause.label for cause, holds in asterisks(at).items() if holds)
    return Combat(attack, defense, column, modifiers(at), causes, (*working, *without_effect(at)), settings)


@dataclass(frozen=True)
class Expectation:
    """Eliminations count apart, since the number of steps in a hex is not known."""

    attacker_steps: Fraction
    defender_steps: Fraction
    attacker_eliminated: Fraction
    defender_eliminated: Fraction
    hex_cleared: Fraction


def expect(combat: Combat) -> Expectation:
    weighted = combat.chances().items()
    return Expectation(
        sum((chance * o.attacker.steps for o, chance in weighted), ZERO),
        sum((chance * o.defender.steps for o, chance in weighted), ZERO),
        sum((chance for o, chance in weighted if o.attacker.eliminated), ZERO),
        sum((chance for o, chance in weighted if o.defender.eliminated), ZERO),
        sum((chance for o, chance in weighted if o.defender.eliminated or o.defender.retreat), ZERO),
    )
