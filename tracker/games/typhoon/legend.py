"""Shows the legends of the counters and the map. Each picture is a symbol in static/typhoon/legend.svg."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.text import Standing, T

ARMOR_NOTE = T("The first three are armor, for combined arms, armor attrition, modifiers and replacements.")
# Each legend has a title, a footnote, and the names of its symbols.
LEGENDS = (
    (
        T("Motorized units"),
        ARMOR_NOTE.marked(Standing.INFERRED),
        {
            "armor": T("Armor"),
            "assault-gun": T("Assault gun"),
            "armored-anti-tank": T("Armored anti-tank"),
            "recon": T("Reconnaissance"),
            "motorcycle": T("Motorcycle infantry"),
            "motor-infantry": T("Motorized infantry"),
            "motor-engineer": T("Motorized engineer"),
            "motor-aa": T("Motorized anti-aircraft"),
            "motor-anti-tank": T("Motorized anti-tank"),
        },
    ),
    (
        T("Non-motorized units"),
        T("All three kinds of artillery are rebuilt with type A replacements."),
        {
            "aa": T("Anti-aircraft"),
            "cavalry": T("Cavalry"),
            "infantry": T("Infantry"),
            "ski": T("Ski infantry"),
            "engineer": T("Engineer"),
            "security": T("Security infantry"),
            "artillery": T("Artillery"),
            "rocket": T("Rocket artillery"),
            "siege": T("Siege artillery"),
            "hq": T("Headquarters"),
            "train": T("Armored train"),
        },
    ),
    (
        T("Unit sizes"),
        T("A counter with a W has to withdraw during scenario 5."),
        {"battalion": T("Battalion"), "regiment": T("Regiment"), "brigade": T("Brigade"), "division": T("Division")},
    ),
    (
        T("Non-combat units"),
        T("They count for nothing in a stack."),
        {"wagon": T("MSU, wagons"), "truck": T("MSU, trucks"), "dump": T("Supply dump"), "bridge": T("Bridge")},
    ),
    (
        T("Terrain"),
        T("The colours follow those of the map."),
        {
            "clear": T("Clear"),
            "hills": T("Hills"),
            "woods": T("Woods"),
            "marsh": T("Marsh"),
            "swamp": T("Swamp"),
            "river": T("River"),
            "major-river": T("Major river"),
            "lake": T("Sea or lake hex"),
            "minor-road": T("Minor road"),
            "main-road": T("Main road"),
            "motorway": T("Motorway"),
            "railroad": T("Railroad"),
            "map-bridge": T("Bridge"),
            "fortified": T("Fortified line"),
            "star": T("Victory point hex"),
            "town": T("Town"),
            "city": T("City"),
            "major-city": T("Major city"),
        },
    ),
    (
        T("Markers"),
        T("These drawings are ours, and your counters will look different."),
        {
            "interdiction": T("Interdiction"),
            "railhead": T("Railhead"),
            "rail-cut": T("Rail cut"),
            "game-turn": T("Game turn"),
            "fort-destroyed": T("Fortification destroyed"),
            "emergency": T("Emergency supply, over 7 hexes away"),
            "declared": T("Declared attack"),
            "replacement": T("Infantry replacement"),
            "strongpoint": T("Strongpoint"),
            "building": T("Strongpoint being built"),
            "plan": T("Axis victory plan"),
            "unsupplied": T("Out of supply"),
            "step-loss": T("Step loss"),
            "overrun": T("Overrun"),
            "retreat": T("Additional Retreat"),
            "no-retreat": T("No Retreat"),
            "activated": T("Activated"),
            "losses": T("Loss marker"),
        },
    ),
)


def page(request: HttpRequest) -> HttpResponse:
    return render(request, "typhoon/legend.html", {"legends": LEGENDS})
