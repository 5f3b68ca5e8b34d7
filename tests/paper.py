"""A score sheet as a family keeps it on paper, to check the library's sheets against.

It has a column for each person and a row for each game, and works everything out when asked.
"""


class Paper:
    def __init__(self, variant, players, games, target, floor, next_dealer, dealer):
        self.games, self.target, self.floor = games, target, floor
        self.next_dealer, self.first_dealer = next_dealer.name, dealer
        self.step = 1 if variant.direction.name == "CLOCKWISE" else -1
        self.sign = -1 if variant.scheme.high_wins else 1
        self.started_at = dict.fromkeys(range(players), 0)
        self.playing, self.rows = list(range(players)), []

    @property
    def people(self):
        return sorted(self.started_at)

    def row(self, people, points, places, adjust):
        places = places or [1 + sum(self.sign * (o - own) < 0 for o in points) for own in points]
        return {
            "points": dict(zip(people, points, strict=True)),
            "places": dict(zip(people, places, strict=True)),
            "adjust": adjust or {},
        }

    def write(self, points, places, adjust):
        self.rows.append(self.row(self.playing, points, places, adjust))

    def correct(self, game, points, adjust):
        old = self.rows.pop(game)
        if points is not None:
            kept = old["adjust"] if adjust is None else adjust
            self.rows.insert(game, self.row(list(old["points"]), points, None, kept))

    def change(self, playing, totals):
        self.playing = sorted(playing)
        self.started_at |= totals

    def total(self, person):
        cells = [row[part].get(person, 0) for row in self.rows for part in ("points", "adjust")]
        return self.started_at[person] + sum(cells)

    def is_over(self):
        return len(self.rows) == self.games or any(
            (self.target is not None and total >= self.target)
            or (self.floor is not None and total <= self.floor)
            for total in map(self.total, self.playing)
        )

    def first_from(self, person, among):
        while person % len(self.people) not in among:
            person += self.step
        return person % len(self.people)

    def with_place(self, row, pick):
        return [p for p, place in row["places"].items() if place == pick(row["places"].values())]

    def dealer(self):
        due = self.first_dealer
        for row in self.rows:
            dealt = self.first_from(due, row["points"])
            wanted = {
                "ROTATE": row["points"],
                "LOSER": self.with_place(row, max),
                "WINNER": self.with_place(row, min),
            }
            due = self.first_from(dealt + self.step, wanted[self.next_dealer])
        return self.first_from(due, self.playing)

    def standing(self, person):
        def key(someone):
            return someone not in self.playing, self.sign * self.total(someone)

        return 1 + sum(key(other) < key(person) for other in self.people)

    def facts(self):
        """What the library's sheet must say, by the name of each attribute."""
        people, rows = self.people, self.rows
        return {
            "players": len(people),
            "playing": self.playing,
            "played_by": [list(row["points"]) for row in rows],
            "totals": list(map(self.total, people)),
            "adjustments": [[row["adjust"].get(p, 0) for p in people] for row in rows],
            "wins": [sum(p in self.with_place(row, min) for row in rows) for p in people],
            "last_places": [sum(p in self.with_place(row, max) for row in rows) for p in people],
            "standings": list(map(self.standing, people)),
            "dealer": self.dealer(),
            "is_over": self.is_over(),
        }
