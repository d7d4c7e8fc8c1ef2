"""The rules of pairing and of the standings."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rules.events.pairing import System, pair_round, seat_in_order
from rules.events.standings import Meeting, standings

LARGEST_SEARCHED = 9


def played(table, random):
    if len(table) == 1:
        return Meeting(table, {table[0]: 1}, is_bye=True)
    first = random.choice([0, 0, 0.5, 1, 1])
    return Meeting(table, {table[0]: first, table[1]: 1 - first})


def every_pairing(players):
    if len(players) % 2:
        for bye in players:
            yield from ([*rest, [bye]] for rest in every_pairing([each for each in players if each != bye]))
    elif not players:
        yield []
    else:
        first, *others = players
        for second in others:
            yield from ([[first, second], *rest] for rest in every_pairing([each for each in others if each != second]))


class Past:
    """Counts the earlier rounds again, with nothing of the code under test."""

    def __init__(self, meetings):
        self.met, self.byes, self.points, self.balance, self.latest = (Counter() for _ in range(5))
        for meeting in meetings:
            self.points.update(meeting.points)
            if meeting.is_bye:
                self.byes.update(meeting.players)
                continue
            self.met[frozenset(meeting.players)] += 1
            for player, side in zip(meeting.players, (1, -1), strict=True):
                self.balance[player] += side
                self.latest[player] = side

    def faults(self, tables):
        """What is wrong with a pairing, the worst first."""
        byes, pairs = [table[0] for table in tables if len(table) == 1], [table for table in tables if len(table) == 2]
        return (
            sum(self.byes[player] for player in byes),
            sum(self.met[frozenset(pair)] for pair in pairs),
            sum(self.points[player] for player in byes),
            sum((self.points[one] - self.points[other]) ** 2 for one, other in pairs),
        )


@pytest.mark.parametrize("count", range(2, 41))
def test_a_swiss_round_keeps_every_rule_whoever_comes_and_goes(count):
    is_small = count <= LARGEST_SEARCHED
    for seed in range(6 if is_small else 1):
        random, meetings = Random(f"{count} {seed}"), []
        for number in range(count + 2 if is_small else 5):
            order = [rank.player for rank in standings(range(count), meetings)]
            present = [player for player in order if random.random() > 0.1]
            players, past = present if len(present) > 1 else order, Past(meetings)
            tables = pair_round(players, meetings, System.SWISS)
            assert sorted(player for table in tables for player in table) == sorted(players)
            assert [len(table) for table in tables] == [2] * (len(players) // 2) + [1] * (len(players) % 2)
            if is_small:
                assert past.faults(tables) == min(map(past.faults, every_pairing(players))), (seed, number)
            else:
                byes, rematches, *_ = past.faults(tables)
                assert byes == len(players) % 2 * min(past.byes[player] for player in players)
                # Where each has met fewer than half of the others, a pairing with no rematch exists (Dirac's theorem).
                assert rematches == 0 or number >= len(players) // 2 - 1
            for first, second in tables[: len(players) // 2]:
                assert (past.balance[first], past.latest[first]) <= (past.balance[second], past.latest[second])
            meetings += [played(table, random) for table in tables]


def test_equal_players_are_paired_so_that_each_changes_sides():
    drawn = [Meeting([first, first + 1], {first: 0.5, first + 1: 0.5}) for first in (0, 2, 4, 6)]
    tables = pair_round([0, 2, 4, 6, 1, 3, 5, 7], drawn, System.SWISS)
    assert sorted(first for first, _ in tables) == [1, 3, 5, 7]


def all_play_all(count, rounds, leaves=None):
    """`leaves` drops out after the first round."""
    random, meetings, seatings = Random(count), [], []
    for _ in range(rounds):
        players = [rank.player for rank in standings(range(count), meetings) if not seatings or rank.player != leaves]
        seatings.append(pair_round(players, meetings, System.ALL_PLAY_ALL, seatings))
        meetings += [played(table, random) for table in seatings[-1]]
    return Past(meetings)


@pytest.mark.parametrize("count", [*range(2, 15), 21])
def test_all_play_all_meets_everybody_once_with_even_sides(count):
    past = all_play_all(count, count - 1 + count % 2)
    assert past.met == dict.fromkeys(map(frozenset, combinations(range(count), 2)), 1)
    assert past.byes == dict.fromkeys(range(count) if count % 2 else (), 1)
    assert {abs(balance) for balance in past.balance.values()} == {1 - count % 2}


def test_all_play_all_twice_over_changes_every_pair_s_sides():
    past = all_play_all(6, 10)
    assert set(past.met.values()) == {2} and set(past.balance.values()) == {0}


@pytest.mark.parametrize("leaves", range(6))
def test_all_play_all_goes_on_when_somebody_drops_out(leaves):
    past = all_play_all(6, 5, leaves)
    assert all(past.met[frozenset(pair)] == 1 for pair in combinations(set(range(6)) - {leaves}, 2))


def test_tables_of_three_leave_over_the_lowest_who_have_had_no_bye():
    assert seat_in_order([5, 4, 3, 2, 1], [Meeting([1], {1: 1}, is_bye=True)], 3) == [[5, 4, 1], [2], [3]]


def win(winner, loser):
    return Meeting([winner, loser], {winner: 1, loser: 0})


def ranked(count, meetings):
    return [(each.place, each.player, each.points, each.opponents_points) for each in standings(range(count), meetings)]


def test_points_come_first_and_then_the_opponents_points():
    meetings = [
        win(0, 1),
        win(2, 3),
        Meeting([4], {4: 1}, is_bye=True),
        Meeting([1, 4], {1: 0.5, 4: 0.5}),
        Meeting([0, 2], {}),
    ]
    assert ranked(5, meetings) == [(1, 4, 1.5, 0.5), (2, 0, 1, 0.5), (3, 2, 1, 0), (4, 1, 0.5, 2.5), (5, 3, 0, 1)]


def test_the_result_between_the_two_comes_last():
    meetings = [win(1, 0), win(0, 2), win(0, 3), win(1, 2), win(3, 1), win(2, 3)]
    assert ranked(4, meetings) == [(1, 1, 2, 4), (2, 0, 2, 4), (3, 2, 1, 5), (4, 3, 1, 5)]


def test_three_who_beat_each_other_in_turn_share_a_place():
    assert [place for place, *_ in ranked(3, [win(0, 1), win(1, 2), win(2, 0)])] == [1, 1, 1]
