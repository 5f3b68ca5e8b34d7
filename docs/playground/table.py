"""The playground's game. The page sends a request as JSON, and draws the answer.

Each request names the language of its answer.
"""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from random import Random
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
Json = dict[str, Any]


def luck(seen: bs.View) -> Random:
    return Random(f"{seen.hand} {len(seen.history)}")


@lru_cache(maxsize=1)  # a second click on the button does not search again
def hint(seen: bs.View) -> bots.Advice:
    return bots.explain(seen, HINTS(seen, luck(seen)))


def whole_number(text: str, complaint: str) -> int:
    if len(text) <= 300:  # `deal` takes no longer number
        with suppress(ValueError):
            return int(text)
    raise bs.BadamSattiError(complaint)


@contextmanager
def explaining(language: str, trouble: str) -> Iterator[None]:
    try:
        yield
    except bs.BadamSattiError as error:
        detail = error.text(language=language)
        raise bs.BadamSattiError(say(language, trouble, detail=detail)) from None


def deal(settings: Json, language: str) -> tuple[bs.State, str]:
    """A new game, and its deal number."""
    variant = bs.parse_rules(settings["rules"])
    players = settings["players"] or house.usual_players(variant)
    seed = settings["seed"].strip() or str(secrets.randbelow(10**6))
    count = whole_number(players, say(language, "bad_players"))
    number = whole_number(seed, say(language, "bad_seed"))
    return bs.deal(variant, players=count, seed=number), str(number)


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
                return bs.rules_schema(language=language)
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
            case {"do": "move", "move": move}:
                self.state = bs.apply_move(state, bs.parse_move(move), seat=YOU)
            case {"do": "resign"}:
                self.state = bs.resign(state, YOU)
            case {"do": "bot", "bot": bot} if state.turn not in (YOU, None):
                seen = bs.view(state, state.turn)
                self.state = bs.apply_move(state, BOTS[bot](seen, luck(seen)))
            case {"do": "undo"}:
                if not your_moves(state):
                    raise bs.BadamSattiError(say(language, "nothing_to_undo"))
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
            deal(settings | {"players": players}, language)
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
        link = urlencode({"rules": rules, "players": players, "seed": seed})
        return found | {"message": message, "link": link}


def new_game(request: Json, language: str) -> tuple[bs.State, str | None]:
    """The game that a request brings, and its deal number if it has one."""
    match request["do"]:
        case "link":
            with explaining(language, "bad_link"):
                return deal(request, language)
        case "load":
            with explaining(language, "bad_record"):
                return bs.loads(request["record"]), None
        case "resume":
            with explaining(language, "bad_save"):
                return bs.loads(str(request.get("record"))), request.get("seed")
    return deal(request, language)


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


def picture(state: bs.State, language: str) -> Json:
    """Everything that the page shows about the game on the table."""
    seen, others, variant = bs.view(state, YOU), range(YOU + 1, state.players), state.variant
    names = [say(language, "you"), *(say(language, "bot", number=seat) for seat in others)]
    told = [turn.text(names, past=True, language=language) for turn in seen.history]
    since = max(your_moves(state), default=0)
    notices = [told[at] for at in range(since, len(told)) if seen.history[at].laid_down]
    if seen.blocked == YOU:
        notices.append(say(language, "blocked"))
    odds = [
        [str(card), *(f"{chances[seat]:.0%}" for seat in others)]
        for card, chances in bs.odds(seen).items()
        if card not in seen.hand | seen.discards
    ]
    aim = "aim_discard" if variant.on_pass is bs.OnPass.DISCARD else "aim"
    over = state.is_over
    return {
        "board": render.svg(seen, names=names, language=language),
        "phase": "over" if over else "yours" if state.turn == YOU else "bots",
        "aim": say(language, aim, rank=variant.start_rank.code),
        "prompt": prompt(state, names, language),
        "cardLabel": CARD_LABELS[state.step],
        "mayPass": bs.PASS in bs.legal_moves(seen),
        "notice": "\n".join(notices),
        "recent": " · ".join(told[since:][-state.players - 2 :]),
        "moves": told,
        "score": render.svg(bs.score(state), names=names, language=language) if over else "",
        "review": bots.review(state).text(names, language=language) if over else "",
        "rules": bs.describe(variant, language=language),
        "odds": [[say(language, "card"), *(names[seat] for seat in others)], *odds],
        "record": bs.dumps(state),
        "settings": {"rules": house.settings(variant), "players": state.players, "seed": ""},
    }


answer = Table().answer
