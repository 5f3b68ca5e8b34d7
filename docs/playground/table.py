"""The playground's game. The page sends a request as JSON, and draws the answer.

Each request names the language of its answer.
"""

import json
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from hashlib import sha256
from random import Random
from statistics import fmean
from typing import Any, NamedTuple
from urllib.parse import urlencode

import badam_satti as bs
from badam_satti import bots, render
from badam_satti._model.names import is_numbered, isolated, shown_names

from . import house
from .words import say

YOU = 0
BOTS: dict[str, bots.Bot] = {
    "random": bots.random_bot,
    "tips": bots.tips_bot,
    "heuristic": bots.heuristic_bot,
    "search": bots.SearchBot(),
}
HINTS = bots.SearchBot(budget=50_000)  # as in docs/bots.md
CARD_LABELS = {  # keys in words.py
    bs.Step.PLAY: "play_card",
    bs.Step.DISCARD: "discard_card",
    bs.Step.GIVE: "give_card",
}
PILES = {bs.OnPass.DRAW: "stock", bs.OnPass.DISCARD: "discarded"}  # keys in words.py
Json = dict[str, Any]


def luck(seen: bs.View) -> Random:
    return Random(f"{seen.hand} {len(seen.history)}")


@lru_cache(maxsize=1)  # a second click on the button does not search again
def hint(seen: bs.View) -> bots.Advice:
    return bots.explain(seen, HINTS(seen, luck(seen)))


class Complaint(bs.BadamSattiError):
    """A refusal in the playground's own words. Its argument is a key in words.py."""

    def text(self, *, language: str = "en") -> str:
        return say(language, self.args[0])


def whole_number(text: str, complaint: str) -> int:
    if len(text) <= 300:  # `deal` takes no longer number
        with suppress(ValueError):
            return int(text)
    raise Complaint(complaint)


@contextmanager
def explaining(language: str, trouble: str, *, to_programmers: bool = False) -> Iterator[None]:
    """Say what to do about an error. Add its cause, if the reader can understand that."""
    try:
        yield
    except bs.BadamSattiError as error:
        advice, cause = say(language, trouble), error.text(language=language)
        readable = cause != str(error) or (to_programmers and language == "en")
        raise bs.BadamSattiError(f"{advice} ({cause})" if readable else advice) from None


class Game(NamedTuple):
    state: bs.State
    seed: str | None  # the deal number, which a game from a pasted record lacks
    chosen: bool  # whether the player brought the deal, and so may know its cards


def deal(settings: Json) -> Game:
    variant = bs.parse_rules(settings["rules"])
    players = settings["players"] or house.usual_players(variant)
    typed = settings["seed"].strip()
    # `bs.deal` would draw as many bits, but a link needs the number.
    number = whole_number(typed, "bad_seed") if typed else secrets.randbits(128)
    state = bs.deal(variant, players=whole_number(players, "bad_players"), seed=number)
    return Game(state, str(number), chosen=bool(typed))


def first_game() -> Game:
    """A new visitor leads, so nothing moves before they have looked at the page."""
    while True:
        game = deal({"rules": {}, "players": "", "seed": ""})
        if game.state.turn == YOU:
            return game


def bot_moves(state: bs.State, bot: str) -> bs.State:
    seen = bs.view(state, state.turn)
    return bs.apply_move(state, BOTS[bot](seen, luck(seen)))


def skip_to_result(state: bs.State, bot: str) -> bs.State:
    """When you have no cards, you have nothing to wait for. So the bots finish the game at once."""
    quick = "heuristic" if bot == "search" else bot
    while not state.hand_sizes[YOU] and not state.is_over:
        state = bot_moves(state, quick)
    return state


def your_moves(seen: bs.View) -> list[int]:
    """Where your moves are in the history."""
    return [at for at, turn in enumerate(seen.history) if turn.seat == YOU]


def is_unfinished(seen: bs.View) -> bool:
    """Whether you have begun this game, and would lose it by leaving."""
    return bool(your_moves(seen)) and not seen.is_over


def summary(state: bs.State) -> Json:
    """What the page needs to list a saved game. It is the same in every language."""
    seen = bs.view(state, YOU)
    return {
        "id": sha256(bs.dumps(state).encode()).hexdigest(),
        "unfinished": is_unfinished(seen),
        "game": house.name_of(seen.variant),
        "players": seen.players,
        "moves": len(seen.history),
    }


class Table:
    def __init__(self) -> None:
        self.state, self.seed, self.chosen = first_game()

    @property
    def secret(self) -> bool:
        """Whether the deal number and the record would give away cards."""
        return not self.chosen and not self.state.is_over

    def answer(self, text: str) -> str:
        request = json.loads(text)
        language = request["language"]
        try:
            return json.dumps(self.obey(request, language))
        except bs.BadamSattiError as error:
            return json.dumps({"message": error.text(language=language), "refused": True})

    def obey(self, request: Json, language: str) -> Json:
        state, seen = self.state, bs.view(self.state, YOU)
        match request:
            case {"do": "schema"}:
                return house.form(language)
            case {"do": "seats", "rules": rules}:
                return {"most": house.most_players(rules, request.get("before"))}
            case {"do": "odds"}:
                return odds_table(seen, language)
            case {"do": "check"}:
                return self.check(request, language)
            case {"do": "summary"}:
                return {"summary": summary(bs.loads(str(request.get("record"))))}
            case {"do": "hint"} if seen.turn == YOU:
                return {"message": hint(seen).text(language=language)}
            case {"do": "mistakes"} if seen.is_over:
                found = [each.text(language=language) for each in bots.mistakes(state, YOU, seed=0)]
                return {"lessons": found or [say(language, "no_mistakes")]}
            case {"do": "first" | "resume"}:  # the page keeps the game that was on the table
                self.state, self.seed, self.chosen = new_game(request, language)
            case {"do": "deal" | "link" | "load"}:
                game = new_game(request, language)  # first, so that a bad request asks nothing
                if is_unfinished(seen) and not request.get("sure"):
                    return {"question": say(language, "confirm_leave")}
                self.state, self.seed, self.chosen = game
            case {"do": "move", "move": move, "bot": bot}:
                self.state = skip_to_result(
                    bs.apply_move(state, bs.parse_move(move), seat=YOU), bot
                )
            case {"do": "resign", "bot": bot}:
                resigned = bs.resign(state, YOU)  # first, so that a refusal asks nothing
                if not request.get("sure"):
                    return {"question": say(language, "confirm_resign")}
                self.state = skip_to_result(resigned, bot)
            case {"do": "bot", "bot": bot} if state.turn not in (YOU, None):
                self.state = skip_to_result(bot_moves(state, bot), bot)
            case {"do": "undo"}:
                if not your_moves(seen):
                    raise Complaint("nothing_to_undo")
                self.state = bs.replay(state)[your_moves(seen)[-1]]
        return {"table": picture(self.state, language) | self.to_keep()}

    def to_keep(self) -> Json:
        return {
            "record": bs.dumps(self.state),
            "summary": summary(self.state),
            "seed": self.seed,
            "chosen": self.chosen,
            "secret": self.secret,
        }

    def check(self, settings: Json, language: str) -> Json:
        """Everything that the page shows about the settings, which may not be dealt yet."""
        found = {"python": "", "toml": "", "link": "", "linkLabel": "link_to_settings"}
        try:
            variant = bs.parse_rules(settings["rules"])
        except bs.BadamSattiError as error:
            fault = {"fields": error.fields, "fault": error.text(language=language)}
            message = say(language, "bad_rules", panel=say(language, "house"))
            fault |= seating(house.seats(settings["rules"]), settings["players"])
            return found | fault | {"message": message, "refused": True}
        found |= house.written(variant) | seating(variant, settings["players"])
        players, seed = found["players"], settings["seed"].strip()
        try:
            deal(settings | {"players": players})
        except bs.BadamSattiError as error:
            return found | {"message": error.text(language=language), "refused": True}

        same_game = (variant, int(players)) == (self.state.variant, self.state.players)
        if not same_game or seed not in ("", self.seed):
            message = say(language, "not_dealt", button=say(language, "deal"))
        elif self.seed is None:
            message = say(language, "loaded")
        else:
            message = say(language, "dealt_secret" if self.secret else "dealt", number=self.seed)
            seed = self.seed
            found |= {"linkLabel": "link_to_table", "secret": self.secret}
        rules = json.dumps(house.changes(variant), separators=(",", ":"))
        # With the rules last, a link that is cut off gives an error, and not another deal.
        link = {"seed": seed, "players": players, "opponents": settings["bot"], "rules": rules}
        return found | {"message": message, "link": urlencode(link)}


def seating(variant: bs.Variant, wanted: object) -> Json:
    """The numbers of players to choose from, and the one to select."""
    counts = [str(count) for count in range(variant.min_players, variant.max_players + 1)]
    players = str(wanted) if str(wanted) in counts else house.usual_players(variant)
    return {"counts": counts, "players": players}


def new_game(request: Json, language: str) -> Game:
    match request["do"]:
        case "first":
            return first_game()
        case "link":
            with explaining(language, "bad_link"):
                if request.get("opponents") not in (None, *BOTS):  # older links name none
                    raise Complaint("bad_opponents")
                return deal(request)
        case "load":
            if not request["record"].strip():
                raise Complaint("nothing_to_load")
            with explaining(language, "bad_record", to_programmers=True):
                return Game(bs.loads(request["record"]), None, chosen=True)
        case "resume":
            with explaining(language, "bad_save"):
                state = bs.loads(str(request.get("record")))
                return Game(state, request.get("seed"), chosen=bool(request.get("chosen")))
    return deal(request)


def ending(result: bs.Score, names: list[str], language: str) -> str:
    shared = len(result.winners) > 1
    if YOU in result.winners:
        return say(language, "you_share" if shared else "you_won")
    return say(
        language,
        "they_share" if shared else "they_won",
        name=names[result.winners[0]],
        place=result.places[YOU],
        players=len(names),
    )


def prompt(seen: bs.View, names: list[str], language: str) -> str:
    """What to do now, in a game that is not over."""
    if seen.turn != YOU:
        return say(language, "their_turn", name=names[seen.turn])
    if seen.receiver is not None:
        return say(language, "give", name=names[seen.receiver])
    if seen.step is bs.Step.DISCARD:
        return say(language, "discard")
    moves = bs.legal_moves(seen)
    if moves == (bs.PASS,):  # the library knows what a pass costs under each rule
        return bots.explain(seen, bs.PASS).text(language=language)
    if bs.PASS not in moves:
        return say(language, "your_turn")
    choice = "extra_turn" if seen.is_extra_turn else "may_pass"
    return say(language, choice, button=say(language, "pass"))


def names_at(seen: bs.View, language: str) -> tuple[str, ...]:
    """The game's own names. Our deals have only numbers, so a save suits every language."""
    if not is_numbered(seen.names):
        return seen.names
    others = (say(language, "bot", number=seat) for seat in range(YOU + 1, seen.players))
    return (say(language, "you"), *others)


def printed_names(seen: bs.View, language: str) -> list[str]:
    """The names for our own sentences and tables, as the library prints them in its own."""
    return list(map(isolated, shown_names(names_at(seen, language), None, language)))


def odds_table(seen: bs.View, language: str) -> Json:
    """Where each hidden card may be. The page asks for this only while it shows it."""
    odds = bs.odds(seen)
    heads = [say(language, "card"), *printed_names(seen, language)[YOU + 1 :]]
    if pile := PILES.get(seen.variant.on_pass):
        heads.append(say(language, pile))
    by_face = defaultdict(list)
    for card in bs.CardSet(odds) - seen.hand - seen.discards:
        by_face[str(card)].append(odds[card][YOU + 1 :])
    rows, notes = [heads], []
    for face, copies in by_face.items():
        chances = [fmean(each) for each in zip(*copies, strict=True)]  # twins are not told apart
        if pile:
            chances.append(max(0, 1 - sum(chances)))  # or rounding could give "-0%"
        label = face if len(copies) == 1 else f"{face} ×2"
        rows.append([label, *(f"{chance:.0%}" for chance in chances)])
    if any(len(copies) > 1 for copies in by_face.values()):
        notes.append(say(language, "both_hidden"))
    if not odds.exact:
        notes.append(say(language, "not_exact"))
    return {"rows": rows, "note": " ".join(notes)}


def score_table(result: bs.Score, seen: bs.View, names: list[str], language: str) -> list[Json]:
    """A row of headings, and a row for each player. It is low enough for a table of sixteen."""
    marks = dict.fromkeys(seen.eliminated, "eliminated")
    marks |= {turn.seat: "resigned" for turn in seen.history if turn.resigned}
    heads = [say(language, key) for key in ("place", "name", "points", "why")]
    rows = [{"cells": heads, "look": ""}]
    for seat in sorted(range(seen.players), key=result.places.__getitem__):
        why = [say(language, marks[seat])] if seat in marks else []
        why += [line.text(language=language) for line in result.breakdown[seat]]
        cells = [result.places[seat], names[seat], result.points[seat], ", ".join(why)]
        look = "won " * (seat in result.winners) + "yours" * (seat == YOU)
        rows.append({"cells": cells, "look": look})
    return rows


def new_card(seen: bs.View) -> str | None:
    """The last card that you drew or were given, while it is in your hand."""
    for turn in reversed(seen.history):
        if turn.to == YOU or (turn.drawn and turn.seat == YOU):
            card = turn.drawn or turn.move
            return card.code if card in seen.hand else None
    return None


def needs_notice(turn: bs.Turn, seen: bs.View) -> bool:
    """Someone was put out. After the game the score says so, and only your own case is news."""
    return bool(turn.laid_down) and (not seen.is_over or (turn.seat == YOU and not turn.resigned))


def picture(state: bs.State, language: str) -> Json:
    """What the page always shows. Until the game is over, all of it comes from your view."""
    seen = bs.view(state, YOU)
    variant, names, printed = seen.variant, names_at(seen, language), printed_names(seen, language)
    told = [turn.text(names, past=True, language=language) for turn in seen.history]
    since = max(your_moves(seen), default=0)
    notices = [
        words
        for words, turn in zip(told[since:], seen.history[since:], strict=True)
        if needs_notice(turn, seen)
    ]
    if seen.blocked == YOU:
        notices.append(say(language, "blocked"))
    aim = "aim_discard" if variant.on_pass is bs.OnPass.DISCARD else "aim"
    shown = {
        "board": render.svg(seen, names=names, language=language),
        "tall": variant.two_packs or seen.players > 8,  # more rows of cards, or of seats
        "aim": say(language, aim, rank=variant.start_rank.code),
        "cardLabel": CARD_LABELS[seen.step],
        "newCard": new_card(seen),
        "mayPass": bs.PASS in bs.legal_moves(seen),
        "notice": "\n".join(notices),
        "recent": [] if seen.is_over else told[since:][-seen.players - 2 :],
        "moves": told,
        "rules": bs.describe(variant, language=language),
        "settings": {"rules": house.settings(variant), "players": seen.players, "seed": ""},
    }
    if not seen.is_over:
        phase, now = "yours" if seen.turn == YOU else "bots", prompt(seen, printed, language)
        return shown | {"phase": phase, "prompt": now, "score": [], "review": []}
    result = bs.score(state)
    return shown | {
        "phase": "over",
        "prompt": ending(result, printed, language),
        "score": score_table(result, seen, printed, language),
        "review": bots.review(state).text(names, language=language).split("\n"),
    }


answer = Table().answer
