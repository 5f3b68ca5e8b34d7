"""The playground's game. The page sends a request as JSON, and draws the answer.

Each request names the language of its answer.
"""

import json
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Any
from urllib.parse import urlencode

import badam_satti as bs
from badam_satti import bots, render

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
def explaining(language: str, trouble: str) -> Iterator[None]:
    """Say what to do about an error. Add its cause, unless that would be in another language."""
    try:
        yield
    except bs.BadamSattiError as error:
        advice, cause = say(language, trouble), error.text(language=language)
        readable = language == "en" or cause != error.text()
        raise bs.BadamSattiError(f"{advice} ({cause})" if readable else advice) from None


def deal(settings: Json) -> tuple[bs.State, str]:
    """A new game, and its deal number."""
    variant = bs.parse_rules(settings["rules"])
    players = settings["players"] or house.usual_players(variant)
    seed = settings["seed"].strip() or str(secrets.randbelow(10**6))
    count, number = whole_number(players, "bad_players"), whole_number(seed, "bad_seed")
    return bs.deal(variant, players=count, seed=number), str(number)


def bot_moves(state: bs.State, bot: str) -> bs.State:
    seen = bs.view(state, state.turn)
    return bs.apply_move(state, BOTS[bot](seen, luck(seen)))


def skip_to_result(state: bs.State, bot: str) -> bs.State:
    """When you have no cards, you have nothing to wait for. So the bots finish the game at once."""
    quick = "heuristic" if bot == "search" else bot
    while not state.hand_sizes[YOU] and not state.is_over:
        state = bot_moves(state, quick)
    return state


def your_moves(state: bs.State) -> list[int]:
    """Where your moves are in the history."""
    return [at for at, turn in enumerate(state.history) if turn.seat == YOU]


class Table:
    def __init__(self) -> None:
        self.state = bs.deal(bs.CLASSIC, players=4, seed=0)
        self.seed: str | None = None  # a loaded game has no deal number

    def answer(self, text: str) -> str:
        request = json.loads(text)
        language = request["language"]
        try:
            return json.dumps(self.obey(request, language))
        except bs.BadamSattiError as error:
            return json.dumps({"message": error.text(language=language), "refused": True})

    def obey(self, request: Json, language: str) -> Json:
        state = self.state
        match request:
            case {"do": "schema"}:
                return house.form(language)
            case {"do": "odds"}:
                return odds_table(bs.view(state, YOU), language)
            case {"do": "check"}:
                return self.check(request, language)
            case {"do": "hint"} if state.turn == YOU:
                return {"message": hint(bs.view(state, YOU)).text(language=language)}
            case {"do": "mistakes"} if state.is_over:
                found = [each.text(language=language) for each in bots.mistakes(state, YOU, seed=0)]
                return {"message": "\n".join(found) or say(language, "no_mistakes")}
            case {"do": "deal" | "link" | "load" | "resume"}:
                game = new_game(request, language)  # first, so that a bad request asks nothing
                if your_moves(state) and not state.is_over and not request.get("sure"):
                    return {"question": say(language, "confirm_leave")}
                self.state, self.seed = game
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
                if not your_moves(state):
                    raise Complaint("nothing_to_undo")
                self.state = bs.replay(state)[your_moves(state)[-1]]
        return {"table": picture(self.state, language) | {"seed": self.seed}}

    def check(self, settings: Json, language: str) -> Json:
        """Everything that the page shows about the settings, which may not be dealt yet."""
        found = {"python": "", "toml": "", "link": "", "linkLabel": "link_to_settings"}
        try:
            variant = bs.parse_rules(settings["rules"])
        except bs.BadamSattiError as error:
            fault = {"fields": error.fields, "fault": error.text(language=language)}
            message = say(language, "bad_rules", panel=say(language, "house"))
            return found | fault | {"message": message, "refused": True}
        counts = [str(count) for count in range(variant.min_players, variant.max_players + 1)]
        players, seed = str(settings["players"]), settings["seed"].strip()
        if players not in counts:
            players = house.usual_players(variant)
        found |= house.written(variant) | {"counts": counts, "players": players}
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
            message, seed = say(language, "dealt", number=self.seed), self.seed
            found["linkLabel"] = "link_to_table"
        rules = json.dumps(house.changes(variant), separators=(",", ":"))
        # With the rules last, a link that is cut off gives an error, and not another deal.
        link = urlencode({"seed": seed, "players": players, "rules": rules})
        return found | {"message": message, "link": link}


def new_game(request: Json, language: str) -> tuple[bs.State, str | None]:
    """The game that a request brings, and its deal number if it has one."""
    match request["do"]:
        case "link":
            with explaining(language, "bad_link"):
                return deal(request)
        case "load":
            if not request["record"].strip():
                raise Complaint("nothing_to_load")
            with explaining(language, "bad_record"):
                return bs.loads(request["record"]), None
        case "resume":
            with explaining(language, "bad_save"):
                return bs.loads(str(request.get("record"))), request.get("seed")
    return deal(request)


def ending(state: bs.State, names: list[str], language: str) -> str:
    result = bs.score(state)
    shared = len(result.winners) > 1
    if YOU in result.winners:
        return say(language, "you_share" if shared else "you_won")
    return say(
        language,
        "they_share" if shared else "they_won",
        name=names[result.winners[0]],
        place=result.places[YOU],
        players=state.players,
    )


def prompt(state: bs.State, names: list[str], language: str) -> str:
    """What to do now, or how the game ended."""
    if state.turn is None:
        return ending(state, names, language)
    if state.turn != YOU:
        return say(language, "their_turn", name=names[state.turn])
    if state.receiver is not None:
        return say(language, "give", name=names[state.receiver])
    if state.step is bs.Step.DISCARD:
        return say(language, "discard")
    moves = bs.legal_moves(state)
    if moves == (bs.PASS,):  # the library knows what a pass costs under each rule
        return bots.explain(bs.view(state, YOU), bs.PASS).text(language=language)
    if bs.PASS not in moves:
        return say(language, "your_turn")
    choice = "extra_turn" if state.is_extra_turn else "may_pass"
    return say(language, choice, button=say(language, "pass"))


def names_at(players: int, language: str) -> list[str]:
    others = (say(language, "bot", number=seat) for seat in range(YOU + 1, players))
    return [say(language, "you"), *others]


def odds_table(seen: bs.View, language: str) -> Json:
    """Where each hidden card may be. The page asks for this only while it shows it."""
    odds = bs.odds(seen)
    heads = [say(language, "card"), *names_at(seen.players, language)[YOU + 1 :]]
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


def picture(state: bs.State, language: str) -> Json:
    """What the page always shows about the game on the table."""
    seen, variant, names = bs.view(state, YOU), state.variant, names_at(state.players, language)
    told = [turn.text(names, past=True, language=language) for turn in seen.history]
    since = max(your_moves(state), default=0)
    notices = [told[at] for at in range(since, len(told)) if seen.history[at].laid_down]
    if seen.blocked == YOU:
        notices.append(say(language, "blocked"))
    aim = "aim_discard" if variant.on_pass is bs.OnPass.DISCARD else "aim"
    over = state.is_over
    return {
        "board": render.svg(seen, names=names, language=language),
        "tall": variant.two_packs or state.players > 8,  # more rows of cards, or of seats
        "phase": "over" if over else "yours" if state.turn == YOU else "bots",
        "aim": say(language, aim, rank=variant.start_rank.code),
        "prompt": prompt(state, names, language),
        "cardLabel": CARD_LABELS[state.step],
        "mayPass": bs.PASS in bs.legal_moves(seen),
        "notice": "\n".join(notices),
        "recent": told[since:][-state.players - 2 :],
        "moves": told,
        "score": render.svg(bs.score(state), names=names, language=language) if over else "",
        "review": bots.review(state).text(names, language=language) if over else "",
        "rules": bs.describe(variant, language=language),
        "record": bs.dumps(state),
        "settings": {"rules": house.settings(variant), "players": state.players, "seed": ""},
    }


answer = Table().answer
