"""The heavy turn that taps are counted on: turn 1 of the campaign, in Dry weather, with real dice.

Odds, modifiers and losses are worked out from the cards.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Attack:
    attack: str
    defense: str
    odds: str
    # The net modifier, without the air support.
    modifier: str
    die: int
    # The steps that the Axis and the Soviets lose.
    losses: tuple[int, int]
    ticks: tuple[str, ...] = ()
    # The attacker's armor and artillery, and the defender's guns.
    figures: dict[str, str] = field(default_factory=dict)
    hex: str = ""
    # What its asterisk costs a step for.
    asterisk: tuple[str, ...] = ()


DECLARED = [
    Attack("8+8+4", "2+2", "6-1", "0", 5, (0, 2), ("Woods",), {"artillery": "4"}, hex="P2814"),
    Attack("10+8", "4", "4-1", "+1", 4, (0, 2), ("River",), hex="N4040"),
    Attack("8+7", "2+1", "5-1", "+1", 3, (0, 2), ("Hills", "Woods"), hex="P3520"),
]
AXIS = [
    Attack("7+5", "3+1", "3-1", "+2", 1, (2, 2), ("River", "Strongpoint"), asterisk=("Fortifications",)),
    Attack("12+8", "3+1", "4-1", "+1", 4, (0, 1), ("City",), {"armor": "8"}),
    Attack("9", "2", "6-1", "0", 3, (0, 3), ("Hills", "Defender out of supply"), {"artillery": "3"}),
    Attack("9+5", "2", "7-1", "−1", 7, (0, 2), ("Combined arms",)),
    Attack("5+3", "2", "2-1", "0", 7, (0, 0), ("Woods",), {"guns": "2"}),
]
SOVIET = [
    Attack("4+2", "3", "2-1", "+2", 4, (0, 2), ("No attack supply",), asterisk=("No attack supply",)),
    Attack("4+4+2", "2+1", "3-1", "0", 4, (1, 1), ("Town",)),
]
SEALED = ("P2814", "No Retreat")
# Attack, defense, what is ticked, the die, and the steps that the Soviets lose.
OVERRUNS = [("10+8", "2", (), 2, 1), ("8+4", "2", ("Woods",), 4, 0)]

ROSTERS = {"axis": "2 × Ju 87, Bf 109", "soviet": "Yak-1"}
# The first mission is an interdiction by one Ju 87, which nobody intercepts or fires at.
# In the second, a Bf 109 and a Ju 87 support this attack against the Yak-1. Its initiative die sends the fighters
# home, and one AA unit misses the Ju 87.
SUPPORTED, INITIATIVE, FLAK = "N4040", 6, 3

# It gives 2 strongpoints, 5 infantry and the letters A and R.
REPLACEMENTS = 8
CHOICES = ("Take a type A step", "Release a garrison hex")
INFANTRY_SPENT = 2
TAKEN = ("Orel", "Bryansk")
