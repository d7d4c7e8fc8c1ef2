"""Lists the names that a rule set cannot give, since an action, a form or the page already has them.

Stored rule sets must go on opening, so a list never grows once it is released.
"""

TAKEN_TABLES = ("back", "dice", "in-secret")  # Their rolls would have the names of other actions.
# A modifier may not have the name of a field that a roll or any tap already has.
COLUMN_FIELDS = ("attack", "defense", "strength", "column")
ROLL_FIELDS = (*COLUMN_FIELDS, "die", "dice", "modifier", "shift", "side", "table", "play", "settings")
TAP_FIELDS = ("tap", "why", "asks", "answers", "shared", "part", "version", "remember", "csrfmiddlewaretoken")
# An input with one of these names would hide a part of its form from the page's scripts.
FORM_PROPERTIES = ("action", "method", "id", "elements", "dataset", "children", "hidden", "attributes")
FORM_METHODS = ("reset", "submit", "closest", "matches", "contains", "remove")
SET_BY_SCRIPTS = ("sent", "reachable")
TAKEN_MODIFIERS = (*ROLL_FIELDS, *TAP_FIELDS, *FORM_PROPERTIES, *FORM_METHODS, *SET_BY_SCRIPTS)
# A chart takes each condition as a field, beside those of its table.
HANDFUL_FIELDS = ("count", "hits_on")
TAKEN_CONDITIONS = (*TAKEN_MODIFIERS, *HANDFUL_FIELDS, "terrain")
