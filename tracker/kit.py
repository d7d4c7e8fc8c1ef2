"""All that a game imports from the core. See docs/adding-a-game.md."""

from tracker.common.settings import agree_on
from tracker.common.turns import check_still
from tracker.engine.board import Board, Viewpoint, speaks_for
from tracker.engine.charts import Answer, Bar, Chart, Face, Grid, Shelf, Spot, Unclear, bars, number
from tracker.engine.course import Course, Status, Wait
from tracker.engine.kinds import (
    Context,
    Director,
    GameKind,
    Page,
    Parts,
    from_source,
    of,
    play_rule_sets_with,
    register,
)
from tracker.engine.late import MOVED_ON, IfLate
from tracker.engine.open_values import ValueQuestion, first_question
from tracker.engine.outline import CounterSpec, News, Topic
from tracker.engine.play import Play
from tracker.engine.setups import Example, Outcome, SetUp
from tracker.engine.tables import (
    answer_from,
    chart_of,
    column_words,
    faces_of,
    fields_of,
    grids_of,
    lit_factors,
    look_up,
)
from tracker.forms import spreadsheets, uploads
from tracker.forms.columns import Column, Sheet, folded
from tracker.forms.fields import (
    Die,
    Field,
    Flag,
    Form,
    Key,
    Keys,
    Number,
    Pick,
    Picks,
    RealDice,
    Stepper,
    Sum,
    SumFromZero,
    Whole,
    Wholes,
    Words,
    as_typed,
    decimal,
    form_of,
    invalid,
    names_in,
    parse_number,
)
from tracker.forms.spreadsheets import on_line, refuse_lines
from tracker.hosting import network
from tracker.models import (
    GM,
    TABLE,
    Basis,
    Change,
    Clock,
    Counter,
    Entry,
    EntryKind,
    Reminder,
    SettingValue,
    Track,
    term,
    texts,
)
from tracker.web.tags import icon
