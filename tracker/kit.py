"""A game imports everything that it needs of the core from this module. See docs/adding-a-game.md."""

from rules.typed import names_in
from tracker.common.settings import agree_on
from tracker.common.turns import check_clock_unmoved
from tracker.engine import Board, Context, GameKind, IfLate, Play, Topic, Viewpoint
from tracker.engine.board import speaks_for
from tracker.engine.charts import Answer, Bar, Chart, Face, Grid, InvalidQuery, Shelf, Spot, bars, json_number, picks_of
from tracker.engine.course import Course, Status, Wait, result_words
from tracker.engine.definition import CounterSpec, Director, Measures, Page
from tracker.engine.fragments import render_cached
from tracker.engine.late import MOVED_ON
from tracker.engine.open_values import ValueQuestion, first_question
from tracker.engine.parts import Parts
from tracker.engine.queries import last_mentions
from tracker.engine.registry import import_all, register
from tracker.engine.setups import Example, Outcome, SetUp, Stage
from tracker.engine.slices import Addend, Slices, addend_of
from tracker.engine.table_forms import fields_of, look_up
from tracker.engine.table_rolls import TableRoll
from tracker.engine.tables import answer_from, chart_of, column_words, faces_of, grids_of, lit_factors
from tracker.engine.topics import Watched
from tracker.forms import spreadsheets, uploads
from tracker.forms.columns import Column, Sheet, fold_spelling
from tracker.forms.fields import Control, Field, Form, as_typed, decimal, form_of, invalid, parse_number
from tracker.forms.fields import Die, Number, RealDice, Stepper, Sum, SumFromZero, Whole, Wholes
from tracker.forms.fields import Flag, Key, Keys, OneLine, Pick, Picks, Words
from tracker.forms.spreadsheets import on_line, refuse_lines
from tracker.hosting import network
from tracker.models import DRAW, GM, TABLE, Basis, Change, Entry, EntryKind
from tracker.models import Clock, Counter, Entrant, Reminder, SettingValue
from tracker.models.tracks import Track, stored_roll, term, texts, texts_by_name
from tracker.web.devices import is_htmx
