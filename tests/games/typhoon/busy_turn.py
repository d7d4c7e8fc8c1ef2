from tests.games.typhoon.reading import air_keys, letters, lost_key


def a_busy_turn(gm):
    """Taps for turn 34 that add, change, hide, reveal and remove rows of every track."""
    yield "save-settings", {"vp_redraw": -1}
    yield "add-air", {"side": "axis", "units": "Bf 109, Ju 87"}
    yield "add-air", {"side": "soviet", "units": "Yak-1"}
    yield "start-turn", {"turn": 34, "dice": "6 7 1 1 1"}
    yield "choose", {"todo": letters(gm)["A"], "option": "type_a_step"}
    yield "lose-units", {"side": "soviet", "names": "316 Rifle", "box": "cadre"}
    yield "move-unit", {"unit": lost_key(gm, "316 Rifle"), "to": "active"}
    yield "remind", {"turn": 35, "text": "Siberians"}
    yield "draw-plan", {}
    yield "attack", {"attack": 12, "defense": 4, "then": "declare"}
    [attack], units = gm.keys("attack"), air_keys(gm)
    yield "defend", {"attack": attack, "order": "no_retreat"}
    yield "launch", {"attack": attack}
    mission = {"mission": gm.keys("mission")[0]}
    yield "commit", mission | {"side": "axis", "fighters": units["Bf 109 #1"], "bombers": units["Ju 87 #1"]}
    yield "commit", mission | {"side": "soviet", "fighters": units["Yak-1 #1"]}
    yield "roll-initiative", mission | {"dice": "2"}
    yield "dogfight", mission | {"stage": "dogfight", "dice": "1 10"}
    yield "flak", mission | {"side": "soviet", "dice": "1"}
    yield "roll-attack", {"attack": attack, "dice": "5"}
    yield "apply-result", {"result": gm.keys("result")[0], "supply": 1}
    yield "hold", {"place": "tula", "axis": True}
    yield "end-turn", {"turn": 34}
