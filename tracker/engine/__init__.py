"""A game in memory, the definition of its kind, and the one way to change it. The names that most modules use are here."""

from tracker.engine.board import Board, State, Viewpoint
from tracker.engine.definition import GameKind
from tracker.engine.late import IfLate
from tracker.engine.parts import COMMON, Context
from tracker.engine.play import Play
from tracker.engine.registry import definition_of
from tracker.engine.topics import Topic
from tracker.engine.write import writing
