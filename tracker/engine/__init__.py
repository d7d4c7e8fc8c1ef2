"""Holds a game in memory, defines its kind, and has the one way to change it. The most used names are gathered here."""

from tracker.engine.board import Board, State, Viewpoint
from tracker.engine.definition import GameKind
from tracker.engine.late import IfLate
from tracker.engine.parts import COMMON, Context
from tracker.engine.play import Play
from tracker.engine.registry import definition_of, find_kind
from tracker.engine.taps import Denied
from tracker.engine.topics import Topic
from tracker.engine.write import writing
