"""The maker's questions, its grid's editor, its lists, and the steps that run a turn."""

import tomllib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.players import words
from tests.rulesets.games import WINTER_ROAD, ask, brought
from tests.rulesets.maker.charts import PLAIN
from tests.rulesets.maker.desk import Desk

pytestmark = pytest.mark.django_db
ACROSS = "FP\t1\t2\t3\t4\t5+\n1\tK\tP\t-\t-\t-\n2\tK\tK\tP\t-\t-\n3\tK\tK\tK\tP\t-"
SKY = "Sky\nDie\tMay\tJune\n1-4\tClear\tClear\n5-6\tMud\tClear"
CARDS = 'Faction,Name,Effect,Ops,Remove,Commitment\nAP,Total War,"Rail, twice",4,TRUE,Early\nCP,Gas,,2,,Early\nCP,Tanks,,3,,Late\n'


def made(desk):
    assert desk.source, desk.problem()
    return tomllib.loads(desk.source)


def test_the_game_waits_for_each_answer_and_a_repeated_one_changes_nothing():
    desk = Desk().paste(ACROSS, title="Mill")
    assert (
        not desk.source and "Which of these is the chart?" in desk.problem() and "Ready to play" not in desk.page.text
    )
    assert "mode" not in desk.send(command="switch").boxes()
    desk.answer("across the top").send(command="answer 1 layout 0")
    assert not desk.source and "Which dice" in desk.problem() and desk.cells[0] == ["FP", "1", "2", "3"]
    table = made(desk.answer("0 to 9"))["tables"]["table_1"]
    assert (table["dice"], table["zero"], table["columns"]) == ("1d10", True, "strength")


def test_typing_the_dice_answers_their_question_and_blanking_them_asks_it_again():
    desk = Desk().paste("Die\tResult\n1\tRout\n2-8\tRetreat\n9+\tNothing", title="Mill")
    assert desk.send({"tables.1.dice": "d10"}).source and not desk.send({"tables.1.dice": ""}).source
    assert "dice" not in made(desk.answer("for reference"))["tables"]["table_1"]


def test_the_original_shows_where_each_word_went():
    desk = Desk().paste(PLAIN + "+1 Air <i>support\nAE = Lost\nNot at night", title="Mill")
    went = {
        role: [words(each) for each in desk.page.select(f".original .scroll .as-{role}")]
        for role in ("title", "modifier", "note")
    }
    assert went == {"title": ["Combat"], "modifier": ["+1 Air <i>support"], "note": ["AE = Lost", "Not at night"]}
    assert [len(desk.page.select(f".original .scroll .as-{role}")) for role in ("head", "cell")] == [7, 12]
    assert made(desk)["tables"]["combat"]["modifiers"] == {"air_i_support": {"label": "Air <i>support", "die": 1}}


def test_the_clipboard_s_table_is_used_before_its_text():
    markup = """<style>td {}</style><table><tr><th colspan=4>Assault</tr><tr><th rowspan=2>Die<th colspan=3>Odds<tr><th>2-1<th>1-1<th>1-2
    <tr><td>1-3<td>D<br>back 2<td colspan=2>A &amp; D<tr><td>4-6<td>De*<td><td>Ae</table><p>River: shift 1 left<p>* Advance"""
    desk = Desk().send({"title": "Mill", "paste": "Die 1-3 D back"}, command="paste", pasted=markup)
    assert desk.cells == [
        ["Die", "2-1", "1-1", "1-2"],
        ["1-3", "D back 2", "A & D", "A & D"],
        ["4-6", "De*", "-", "Ae"],
    ]
    table = made(desk)["tables"]["assault"]
    assert (table["modifiers"]["river"]["shift"], table["marks"], table["notes"]) == (
        1,
        {"*": {"text": "Advance"}},
        ["Odds"],
    )


def test_a_paste_of_several_tables_gives_each_its_own_title_and_footnotes():
    desk = Desk().paste(f"{PLAIN}AE = Lost\n\nRally\nDie\tResult\n1-3\tFlee\n4-6\tStand\n-1 Shaken", title="Mill")
    combat, rally = made(desk)["tables"].values()
    assert (list(combat["results"]), rally["title"], list(rally["modifiers"])) == (["AE"], "Rally", ["shaken"])


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("row insert 1 0", "Die A B/1-3 a b/  /4-6 c d"),
        ("row delete 1 0", "Die A B/4-6 c d"),
        ("row join 1 1", "Die A B/1-3 4-6 a c b d"),
        ("row back 2 0", "Die A B/4-6 c d/1-3 a b"),
        ("column forward 0 1", "Die B A/1-3 b a/4-6 d c"),
        ("column join 2 1", "Die A B/1-3 a b/4-6 c d"),
        ("column delete 0 1", "Die B/1-3 b/4-6 d"),
        ("column insert 0 1", "Die A  B/1-3 a  b/4-6 c  d"),
        ("cell insert 1 1", "Die A B /1-3  a b/4-6 c d "),
        ("cell delete 1 1", "Die A B/1-3 b /4-6 c d"),
        ("cell join 2 1", "Die A B/1-3 a b/4-6 c d "),
        ("cell forward 1 1", "Die A B/1-3 b a/4-6 c d"),
        ("cell back 1 0", "Die A B/1-3 a b/4-6 c d"),
    ],
)
def test_rows_columns_and_cells_are_inserted_deleted_joined_and_moved(command, expected):
    desk = Desk().paste("Die\tA\tB\n1-3\ta\tb\n4-6\tc\td").send(command=f"edit 1 {command}")
    assert "/".join(map(" ".join, desk.cells)) == expected
    assert len(desk.cells[0]) == 3 - command.startswith(("column join", "column delete")) + (
        "insert" in command and "row" not in command
    )


def test_a_lost_cell_is_put_back_and_a_pasted_block_grows_the_grid():
    desk = Desk().paste("Die 1-2 1-1 2-1\n1-3 AE DR\n4-6 AR DR DE", title="Mill")
    assert not desk.source and desk.send(command="edit 1 cell insert 1 2").cells[1] == ["1-3", "AE", "", "DR"]
    desk.send(command="block 1 2 3", pasted="EX\r\n").send(
        command="block 1 0 3", pasted="2-1\t3-1\t4-1\r\nDR\tD1\tD2\r\n"
    )
    assert desk.cells[1:] == [["1-3", "AE", "", "DR", "D1", "D2"], ["4-6", "AR", "DR", "EX", "", ""]] and desk.source
    assert "Tap a cell first" in desk.send(command="edit 1 row delete").problem()
    assert "at most 60 columns" in desk.send(command="block 1 0 0", pasted="x\t" * 70).problem()


def test_rows_are_reordered_and_removed_with_what_refers_to_them():
    desk = Desk().paste(PLAIN, title="Mill").send({"counters.1.label": "Food", "phases.1.name": "Move"})
    result = desk.page.find("input", value="EX", type="hidden")["name"].removesuffix("cell")
    desk.send({"counters.2.label": "Shot", "phases.2.name": "Fight", f"{result}moves.1.counter": "1"})
    desk.press("Move Fight up").press("Move Food down").press("Move Food down")
    assert ([each["name"] for each in made(desk)["phases"]], list(made(desk)["counters"])) == (
        ["Fight", "Move"],
        ["shot", "food"],
    )
    desk.send(command="open").press("Remove Food").send({"counters.3.label": "Mules"})
    assert list(made(desk)["counters"]) == ["shot", "mules"] and "results" not in made(desk)["tables"]["combat"]


@pytest.mark.parametrize(("count", "turns"), [("", 10), ("4", 4), ("1", 3)])
def test_naming_turns_does_not_cut_the_game(count, turns):
    desk = Desk().paste(PLAIN, title="Mill", turns=count, labels="May\n\nJuly")
    assert made(desk)["turns"] == ["May", "", "July", *[""] * (turns - 3)]


def test_one_tap_makes_a_table_the_weather_by_month():
    desk = (
        Desk()
        .paste(SKY, title="Mill")
        .answer("Choice")
        .press("Roll it each turn and remember the result, like weather")
    )
    may, june = (
        desk.page.select_one(f"#maker-conditions [value={name}]")["name"].replace("name", "turns")
        for name in ("May", "June")
    )
    desk.send({may: "1-2"})
    assert "Condition “Season”, “June”, On turns: write the turns like" in desk.problem() and not desk.problem(
        "#maker-tables"
    )
    rules = made(desk.send({june: "3+"}))
    assert rules["conditions"] == {
        "sky": {"label": "Sky", "values": ["Clear", "Mud"]},
        "season": {"label": "Season", "by_turn": {"1-2": "May", "3+": "June"}},
    }
    assert (rules["turn_start"], rules["tables"]["sky"]["results"]["Mud"]) == (
        [{"roll": "sky"}],
        {"sets": {"sky": "Mud"}},
    )
    assert ask(brought(desk.source), "sky", season="June", die=6)["result"] == "Clear"


def test_a_handful_needs_no_grid():
    desk = Desk().send({"title": "Mill"}, command="handful")
    assert "Hits on: write it like 5+" in desk.problem()
    desk.send({"tables.1.hits_on": "4+"}).send(trial={"table": "table_1-1-4", "count": 2, "dice": "roll"})
    assert words(desk.page.select_one("#maker-preview .bars")) == "25% No hit 50% 1 hit 25% 2 hits"
    assert len(desk.page.select("#maker-preview .verdict .die")) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_list_of_cards_loads_with_its_other_columns_in_their_text(encoding):
    upload = SimpleUploadedFile("cards.csv", CARDS.replace("\n", "\r\n").encode(encoding))
    desk = Desk().send({"title": "Mill"}, command="cards", file=upload)
    assert "set aside until a player brings them in: Late" in words(desk.page.select_one("#maker-decks .notice"))
    assert made(desk)["decks"] == {
        "ap": {"label": "AP", "cards": [{"name": "Total War", "text": "Rail, twice · Ops 4", "remove": True}]},
        "cp": {
            "label": "CP",
            "cards": [{"name": "Gas", "text": "Ops 2"}, {"name": "Tanks", "text": "Ops 3", "group": "Late"}],
        },
    }


def test_a_sheet_s_sum_is_no_card():
    desk = Desk().send({"title": "Mill", "card_list": "```\nName;Count\nTotal war;2\nTotal;2\n```"}, command="cards")
    assert made(desk)["decks"]["main_deck"]["cards"] == [{"name": "Total war", "count": 2}]


def test_a_long_deck_is_drawn_a_few_cards_at_a_time_and_keeps_its_order():
    names = [f"Card {number}, again" for number in range(45)]
    desk = Desk().send({"title": "Mill", "card_list": "\n".join(["Nom", *names])}, command="cards")
    shown = next(name for name in desk.boxes() if name.endswith("first_shown"))
    assert len(desk.send({shown: "20"}).page.select("#maker-decks .inner:has([value^=Card])")) == 10
    assert [card["name"] for card in made(desk.send())["decks"]["main_deck"]["cards"]] == names
    assert (
        "Line 3: How many: “few” is not a number"
        in desk.send({"card_list": "Name;Count\nA;1\nB;few"}, command="cards").problem()
    )


@pytest.mark.parametrize(
    ("language", "message"),
    [("en", "Table “Combat”, “Guns”, Die: it must be"), ("fr", "Table « Combat », « Guns », Dé : ")],
)
def test_an_error_names_titles_and_labels_in_the_reader_s_language(language, message):
    client = Client(HTTP_ACCEPT_LANGUAGE=language)
    source = WINTER_ROAD.partition("\n")[2].replace("tables.combat", "tables.crt")
    desk = Desk(f"/rules/{brought(source)}/edit/", client).send({"tables.1.modifiers.3.die": "x"})
    assert message in desk.problem() and "crt" not in desk.problem()


def test_a_shift_to_the_right_follows_columns_that_run_downwards():
    desk = Desk().paste(
        "Die\t9-12\t4-8\t2-3\t1-1\n1-3\ta\tb\tc\td\n4-6\te\tf\tg\th\nWoods: shift 1 right", title="Mill"
    )
    [table] = made(desk.answer("Strength"))["tables"].values()
    assert table["modifiers"]["woods"]["shift"] == -1


def test_a_pasted_d66_with_an_open_first_row_takes_two_dice():
    desk = Desk().paste("d66\tResult\n<=33\tLow\n34+\tHigh", title="Mill")
    [table] = made(desk)["tables"].values()
    assert (table["dice"], table["grid"].split()[0]) == ("d66", "11-33")


def test_rolls_that_a_chart_leaves_out_get_a_row_to_fill_in():
    desk = Desk().paste("Activation (2d6)\nRoll Result\n2-6 Fail\n7-10 Pass", title="Mill")
    assert desk.cells[-1] == ["11-12", "???"] and not desk.source


def with_cards(desk, rows):
    return desk.send(command="cards", file=SimpleUploadedFile("cards.csv", f"Name,Deck,Group\n{rows}".encode()))


def test_a_deck_whose_groups_are_its_own_starts_with_the_first_of_them():
    desk = with_cards(Desk().send({"title": "Mill"}), "a,Allies,Early\nb,Allies,Late\nc,Axis,Blitz\nd,Axis,Retreat\n")
    groups = [[card.get("group") for card in deck["cards"]] for deck in made(desk)["decks"].values()]
    assert groups == [[None, "Late"], [None, "Retreat"]]


def test_only_new_decks_count_towards_the_limit():
    desk = Desk().send({"title": "Mill"})
    for card in "ab":
        with_cards(desk, "".join(f"{card},Deck {number},\n" for number in range(6)))
    assert [len(deck["cards"]) for deck in made(desk)["decks"].values()] == [2] * 6
    with_cards(desk, "".join(f"c,Other {number},\n" for number in range(5)))
    assert "at most 10 decks" in words(desk.page)
    assert len(made(desk)["decks"]) == 6
