"""The rule book a second time, as plainly as possible, to check the library against.

It shares no logic with the library. Cards are (suit, rank) pairs in plain sets; "pass" is a pass.
A card of a second pack has a third item, "b".
"""

import badam_satti as bs

SUITS = ["clubs", "diamonds", "hearts", "spades"]


def plain(move):
    return "pass" if move is bs.PASS else (move.suit.value, int(move.rank), *"b" * move.second_pack)


def plain_set(cards):
    return {plain(card) for card in cards}


def as_listed(moves):
    """A list of moves has a card of the second pack only beside its twin."""
    return {move[:2] if move != "pass" and move[:2] not in moves else move for move in moves}


class Game:
    def __init__(self, variant, hands, dealer, starter=None, stock=()):
        self.v = variant
        self.stock = [plain(card) for card in stock]
        self.hands = [plain_set(hand) for hand in hands]
        self.n = len(hands)
        self.step = 1 if variant.direction.name == "CLOCKWISE" else -1
        self.ranks = [int(rank) for rank in variant.ranks]
        self.sevens = {(suit, int(variant.start_rank)) for suit in SUITS}
        if variant.two_packs:
            self.sevens |= {(*seven, "b") for seven in self.sevens}
        self.leads = {seven for seven in self.sevens if seven[0] == variant.opening_suit.value}
        # Each suit's real rows: the card that lies at each rank, joined or not.
        self.rows = {suit: [{} for _ in range(1 + variant.two_packs)] for suit in SUITS}
        self.joined, self.stranded = set(), set()
        self.laid = [set() for _ in hands]
        self.out, self.eliminated, self.laid_down = [], [], {}
        self.passes, self.passed_in_row = [], set()
        self.extra = False
        self.moves_made = 0
        self.asked, self.stuck, self.blocked, self.run_of_passes = "play", None, None, 0
        self.discards = [set() for _ in hands]

        seats = self.round_from(dealer + self.step)
        if variant.opening.name == "AFTER_DEALER":
            first = seats[0]
        elif variant.opening.name == "DEALER":
            first = dealer
        elif variant.opening.name == "ANY_HOLDER":
            holders = [seat for seat in seats if self.hands[seat] & self.sevens]
            first = holders[0] if starter is None else starter
        elif starter is not None:
            first = starter
        elif self.leads & set(self.stock):
            first = seats[0]
        else:
            first = next(seat for seat in seats if self.leads & self.hands[seat])
        if variant.opening.name == "LAID_OUT":
            for seat in self.round_from(first):
                self.laid[seat] = self.hands[seat] & self.sevens
                self.hands[seat] -= self.sevens
                if not self.hands[seat]:
                    self.out.append(seat)
            self.joined |= self.sevens
            self.put(self.sevens)
        self.hand_turn_to(first)

    def round_from(self, seat):
        return [(seat + self.step * k) % self.n for k in range(self.n)]

    def hand_turn_to(self, seat):
        still_in = [s for s in self.round_from(seat) if self.hands[s] and s not in self.out]
        if still_in == [self.blocked]:
            self.blocked = None
        still_in = [s for s in still_in if s != self.blocked]
        ended = self.out and self.v.end.name == "FIRST_OUT"
        self.turn = still_in[0] if still_in and not ended else None

    def put(self, cards):
        for card in sorted(cards):
            next(row for row in self.rows[card[0]] if card[1] not in row)[card[1]] = card

    def joined_in(self, row):
        return [row[rank] for rank in self.ranks if row.get(rank) in self.joined]

    def fits(self, card, lying=False):
        """A card in a hand may go on any row with room for it. A lying card stays in its row."""
        suit, rank = card[:2]
        rows = [row for row in self.rows[suit] if row.get(rank) == (card if lying else None)]
        return any(self.fits_row(row, rank, lying) for row in rows)

    def fits_row(self, row, rank, lying):
        at, seven = self.ranks.index(rank), self.ranks.index(self.v.start_rank)
        down = [row.get(r) in self.joined for r in self.ranks]
        if at == seven:
            return True
        if not down[seven]:
            return False
        order = self.v.build_order.name
        if order == "LOW_FIRST" and at == seven + 1 and not down[seven - 1]:
            return False
        if order == "HIGH_FIRST" and at == seven - 1 and not down[seven + 1]:
            return False
        if order == "BOTH_FIRST" and abs(at - seven) == 2 and not all(down[seven - 1 : seven + 2]):
            return False
        if order == "LOW_THEN_HIGH" and at == seven + 1 and not down[seven - 1]:
            return False
        if order == "LOW_THEN_HIGH" and at == seven - 2 and not down[seven + 1]:
            return False
        if at < seven:
            from_seven, from_end = all(down[at + 1 : seven]), all(down[:at])
            other_arm_complete = all(down[seven:])
        else:
            from_seven, from_end = all(down[seven:at]), all(down[at + 1 :])
            other_arm_complete = all(down[:seven])
        if self.v.wrap.name == "NONE" or not other_arm_complete:
            return from_seven
        # A tunnel stops cards being played beside the seven's run, not lying there.
        return from_end or (from_seven and (self.v.wrap.name == "LINK" or lying))

    def passes_left(self, seat):
        return max(0, self.v.pass_limit - self.passes.count(seat))

    def legal(self):
        if self.turn is None:
            return set()
        hand = self.hands[self.turn]
        if self.asked != "play":
            return set(hand)
        if not self.joined and self.v.opening.name == "NAMED_CARD":
            return self.leads & hand or {"pass"}
        if self.moves_made == 0 and self.v.opening.name == "ANY_HOLDER":
            return hand & self.sevens
        moves = {card for card in hand if self.fits(card)}
        if self.v.sevens_first and hand & self.sevens:
            moves = hand & self.sevens
        if self.v.forced_play:
            free = False
        elif self.v.pass_limit is not None:
            free = self.passes_left(self.turn) > 0
        else:
            free = any(self.hands[s] and s not in self.passed_in_row for s in range(self.n))
        return moves | {"pass"} if free or self.extra or not moves else moves

    def play(self, move):
        seat, was_extra = self.turn, self.extra
        self.extra = False
        self.moves_made += 1
        if move != "pass":
            self.hands[seat].remove(move)
            if not self.hands[seat]:
                self.out.append(seat)
        if self.asked == "discard":
            self.discards[seat].add(move)
            self.asked = "play"
        elif self.asked == "give":
            self.hands[self.stuck].add(move)
            self.asked, seat = "play", self.stuck
        elif move != "pass":
            self.laid[seat].add(move)
            self.joined.add(move)
            self.put([move])
            self.passed_in_row, self.run_of_passes = set(), 0
            at_an_end = move[1] in (self.ranks[0], self.ranks[-1])
            if self.hands[seat] and (self.v.several_cards or (self.v.extra_turn and at_an_end)):
                self.extra = True
        elif not was_extra:
            self.make_a_pass(seat)
        self.join_stranded()
        if not self.extra and self.asked == "play":
            self.hand_turn_to(seat + self.step)

    def make_a_pass(self, seat):
        if self.v.pass_limit is not None and self.passes_left(seat) == 0:
            self.lay_down(seat)
        holders = [s for s in self.round_from(seat) if self.hands[s]]
        if self.v.on_pass.name == "DISCARD":
            self.asked = "discard"
        if self.v.on_pass.name == "GIFT" and self.run_of_passes < len(holders):
            self.asked, self.stuck, self.turn = "give", seat, holders[-1]
        if self.v.on_pass.name == "BLOCK":
            self.blocked = seat
        if self.v.on_pass.name == "DRAW" and self.stock:
            self.hands[seat].add(self.stock.pop(0))
        self.passes.append(seat)
        self.passed_in_row.add(seat)
        self.run_of_passes += 1

    def lay_down(self, seat):
        self.eliminated.append(seat)
        self.laid_down[seat], self.hands[seat] = self.hands[seat], set()
        self.laid[seat] |= self.laid_down[seat]
        self.stranded |= self.laid_down[seat]
        self.put(self.laid_down[seat])

    def join_stranded(self):
        while reached := {card for card in self.stranded if self.fits(card, lying=True)}:
            self.stranded -= reached
            self.joined |= reached

    def may_resign(self, seat):
        holders = [s for s in range(self.n) if self.hands[s]]
        return bool(self.turn is not None and self.joined and seat in holders and holders != [seat])

    def resign(self, seat):
        self.moves_made += 1
        self.lay_down(seat)
        self.join_stranded()
        self.passed_in_row, self.run_of_passes = set(), 0
        if self.blocked == seat:
            self.blocked = None
        holders = [s for s in range(self.n) if self.hands[s]]
        after = self.stuck if self.asked == "give" else self.turn
        if len(holders) == 1:
            self.out += holders
            self.blocked = None
        if len(holders) == 1 or seat in (self.turn, after):
            self.asked, self.extra = "play", False
            self.hand_turn_to(after + self.step)

    def result(self):
        """Points and places by seat."""
        seats, winner = range(self.n), self.out[0]
        left = [self.laid_down.get(seat, self.hands[seat]) for seat in seats]
        left = [set() if seat in self.out else left[seat] for seat in seats]
        scheme = self.v.scoring
        if self.v.on_pass.name == "DISCARD":
            left = [left[seat] | self.discards[seat] for seat in seats]
            scheme = scheme or bs.CardPoints()
        if scheme is None:
            scheme = bs.CardPoints() if self.v.end.name == "FIRST_OUT" else bs.PlacePoints()
        if isinstance(scheme, bs.PlacePoints):
            places = self.places([len(cards) for cards in left])
            return [(scheme.table or range(self.n))[place - 1] for place in places], places
        if isinstance(scheme, bs.CardPoints):
            points = [sum(scheme.values[card[1] - 1] for card in cards) for cards in left]
            if self.passes:
                points[self.passes[-1]] += scheme.last_pass
            return points, self.places(points)
        if isinstance(scheme, bs.WinnerCollects):
            points = [-len(cards) if scheme.others_lose else 0 for cards in left]
            points[winner] = scheme.bonus + sum(len(cards) for cards in left)
        else:
            points = [
                -scheme.ante
                - scheme.per_pass * self.passes.count(s)
                - scheme.per_card * len(left[s])
                for s in seats
            ]
            points[winner] -= sum(points)
        return points, self.places([-value for value in points])

    def places(self, badness):
        out = [] if self.v.on_pass.name == "DISCARD" else self.out
        rest = [s for s in range(self.n) if s not in out + self.eliminated]
        places = {seat: 1 + k for k, seat in enumerate(out)}
        places |= {seat: self.n - k for k, seat in enumerate(self.eliminated)}
        for seat in rest:
            places[seat] = 1 + len(out) + sum(badness[s] < badness[seat] for s in rest)
        return [places[seat] for seat in range(self.n)]


class Match:
    def __init__(self, variant, players, games, target, floor, teams, next_dealer, dealer):
        self.v, self.games, self.target, self.floor = variant, games, target, floor
        self.teams = teams or [[seat] for seat in range(players)]
        self.next_dealer, self.dealer = next_dealer, dealer
        self.totals, self.played = [0] * players, 0

    def add(self, points, places, adjust):
        self.played += 1
        self.totals = [sum(each) for each in zip(self.totals, points, adjust, strict=True)]
        wanted = {"ROTATE": places, "LOSER": [max(places)], "WINNER": [1]}[self.next_dealer.name]
        step = 1 if self.v.direction.name == "CLOCKWISE" else -1
        self.dealer = (self.dealer + step) % len(places)
        while places[self.dealer] not in wanted:
            self.dealer = (self.dealer + step) % len(places)

    def sums(self):
        return [sum(self.totals[seat] for seat in team) for team in self.teams]

    def is_over(self):
        return self.played == self.games or any(
            (self.target is not None and total >= self.target)
            or (self.floor is not None and total <= self.floor)
            for total in self.sums()
        )

    def standing(self, seat):
        (own,) = [
            total for total, team in zip(self.sums(), self.teams, strict=True) if seat in team
        ]
        high_wins = self.v.scheme.high_wins
        return 1 + sum(total > own if high_wins else total < own for total in self.sums())
