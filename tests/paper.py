"""A score sheet as a family keeps it on paper, to check the library's sheets against.

It has a column for each name and a row for each game, and works everything out when asked.
"""

import copy
import math
from fractions import Fraction


class Paper:
    def __init__(self, variant, players, games, target, floor, next_dealer, dealer, missed):
        self.games, self.target, self.floor = games, target, floor
        self.next_dealer, self.missed = next_dealer.name, missed.name
        self.step = 1 if variant.direction.name == "CLOCKWISE" else -1
        self.high_wins = variant.scheme.high_wins
        self.first_table, self.first_dealer = list(players), dealer
        self.people, self.playing = set(players), list(players)
        self.started_at, self.rows = {}, []

    def row(self, people, points, places, adjust):
        sign = -1 if self.high_wins else 1
        places = places or [1 + sum(sign * (other - own) < 0 for other in points) for own in points]
        extra = dict.fromkeys(self.people, 0)
        for who, each in (adjust or {}).items():
            extra[people[who] if isinstance(who, int) else who] += each
        return {
            "points": dict(zip(people, points, strict=True)),
            "places": dict(zip(people, places, strict=True)),
            "adjust": extra,
        }

    def write(self, points, places, adjust):
        self.rows.append(self.row(self.playing, points, places, adjust))

    def correct(self, game, points, adjust):
        old = self.rows[game]
        if points is None:
            del self.rows[game]
        else:
            kept = old["adjust"] if adjust is None else adjust
            self.rows[game] = self.row(list(old["points"]), points, None, kept)

    def changed(self, playing, totals):
        """The sheet after a change of players, or `None` if the change is not allowed."""
        new = copy.deepcopy(self)
        new.playing, new.people = list(playing), self.people | set(playing)
        new.started_at |= totals
        if self.is_over():
            return new if new.playing == self.playing else None
        return None if new.is_over() else new

    def charge(self, game, person):
        row = self.rows[game]
        sat = [person in each["points"] for each in self.rows] + [person in self.playing]
        came_back, is_late = any(sat[game:]), not any(sat[:game])
        if sat[game] or not came_back or (is_late and person in self.started_at):
            return 0
        figures = [points + row["adjust"][name] for name, points in row["points"].items()]
        average = Fraction(sum(figures), len(figures))
        return {
            "AVERAGE": math.floor(average) if self.high_wins else math.ceil(average),
            "WORST": min(figures) if self.high_wins else max(figures),
            "NOTHING": 0,
        }[self.missed]

    def cells(self, person):
        return [
            row["points"].get(person, 0) + row["adjust"].get(person, 0) + self.charge(game, person)
            for game, row in enumerate(self.rows)
        ]

    def total(self, person):
        return self.started_at.get(person, 0) + sum(self.cells(person))

    def is_over(self):
        return len(self.rows) == self.games or any(
            (self.target is not None and total >= self.target)
            or (self.floor is not None and total <= self.floor)
            for total in map(self.total, self.playing)
        )

    def first_after(self, person, table, among):
        for distance in range(1, len(table) + 1):
            other = table[(table.index(person) + self.step * distance) % len(table)]
            if other in among:
                return other
        return None

    def with_place(self, row, pick):
        return [p for p, place in row["places"].items() if place == pick(row["places"].values())]

    def dealer(self):
        def kept_or_handed_on(due, old, new):
            return due if due in new else self.first_after(due, old, new) or new[0]

        tables = [list(row["points"]) for row in self.rows] + [self.playing]
        dealer = kept_or_handed_on(self.first_dealer, self.first_table, tables[0])
        for row, old, new in zip(self.rows, tables, tables[1:], strict=False):
            if self.next_dealer == "ROTATE":
                dealer = self.first_after(dealer, new if dealer in new else old, new) or new[0]
            else:
                wanted = self.with_place(row, max if self.next_dealer == "LOSER" else min)
                dealer = kept_or_handed_on(self.first_after(dealer, old, wanted), old, new)
        return dealer

    def standing(self, person):
        def key(someone):
            return someone not in self.playing, self.total(someone) * (-1 if self.high_wins else 1)

        return 1 + sum(key(other) < key(person) for other in self.people)

    def column(self, person):
        return {
            "carried": self.started_at.get(person, 0),
            "points": self.cells(person),
            "adjustments": [row["adjust"].get(person, 0) for row in self.rows],
            "totals": self.total(person),
            "wins": sum(person in self.with_place(row, min) for row in self.rows),
            "last_places": sum(person in self.with_place(row, max) for row in self.rows),
            "standings": self.standing(person),
        }
