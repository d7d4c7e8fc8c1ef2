"""Plays a rule set's conditions, such as the weather: what they are now, and setting one."""

from rules.conditions import Condition
from rules.ruleset.model import MAX_VALUE_LENGTH
from rules.text import Refusal, T, Text, field_refusal, join, not_one_of, wordings
from tracker.kit import Board, Context, GameKind, Pick, Play, Topic, Viewpoint, Words, fold_spelling, form_of
from tracker.rulesets.kind import PARTS, as_rule_set, rules_of
from tracker.rulesets.models import LastingCondition

# A value that has one of these words gets that symbol of static/icons.svg.
WEATHER_WORDS = {
    "storm": ("storm", "tempete", "orage"),
    "arctic": ("arctic", "arctique", "blizzard"),
    "snow": ("snow", "neige"),
    "frost": ("frost", "freeze", "gel"),
    "mud": ("mud", "rain", "boue", "pluie"),
    "dry": ("clear", "dry", "fair", "sun", "sec", "clair", "beau"),
}


def value_of(board: Board, condition: Condition) -> str:
    if condition.by_turn:
        return condition.by_turn[board.clock.turn - 1]
    return next((row.value for row in board.where(LastingCondition, name=condition.name)), condition.first)


def values_now(board: Board) -> dict[str, str]:
    return {name: value_of(board, condition) for name, condition in rules_of(board).conditions.items()}


def labels_now(board: Board, *, lasting: bool) -> list[Text]:
    """Returns the present values of the conditions that last, or else of those that follow the turn."""
    conditions = [each for each in rules_of(board).conditions.values() if lasting != bool(each.by_turn)]
    return [each.values[value_of(board, each)] for each in conditions]


def weather_icon(labels: list[Text]) -> str:
    words = {fold_spelling(word) for label in labels for wording in wordings(label) for word in wording.split()}
    return next((icon for icon, names in WEATHER_WORDS.items() if words.intersection(names)), "")


def change(play: Play, condition: Condition, value: str) -> list[Text]:
    """Returns words for the log, or none if the condition already has that value."""
    if (before := value_of(play, condition)) == value:
        return []
    row = play.first(LastingCondition, name=condition.name) or play.add(LastingCondition(name=condition.name))
    row.value = value
    return [join([condition.label, join([condition.values[before], condition.values[value]], " → ")], ": ")]


def condition_field(kind: GameKind) -> Pick:
    return Pick(T("Condition"), {name: each.label for name, each in as_rule_set(kind).rules.conditions.items()})


@PARTS.action(lambda kind: form_of(condition=condition_field(kind), value=Words(T("New value"), MAX_VALUE_LENGTH)))
def set_condition(play: Play, condition: str, value: str) -> None:
    chosen = rules_of(play).conditions[condition]
    if chosen.by_turn:
        raise Refusal(T("{condition} follows the turn, so nothing can set it.", condition=chosen.label))
    if (known := chosen.value_called(value)) is None:
        raise field_refusal(chosen.label, not_one_of(value, chosen.values.values()))
    for words in change(play, chosen, known):
        by_hand = T("By hand · {change}", change=words)
        if play.game.strict:
            play.consent(play.kind.sides, by_hand, play.clock)
        play.say(by_hand)


@PARTS.panel("rulesets/conditions.html", LastingCondition, Topic.NEW_TURN)
def conditions(view: Viewpoint) -> Context:
    now = [(each, value_of(view, each)) for each in rules_of(view).conditions.values()]
    return {"conditions": [(each, value, each.values[value], each.values.items()) for each, value in now]}
