"""The playground's game. The page sends a request as JSON, and draws the answer."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any
from urllib.parse import urlencode

import house
from words import say

import badam_satti as bs
from badam_satti import bots, render

YOU = 0
BOTS: dict[str, bots.Bot] = {
    "random": bots.random_bot,
    "tips": bots.tips_bot,
    "heuristic": bots.heuristic_bot,
    "search": bots.SearchBot(),
}
# These two give keys of `WORDS`.
CARD_LABELS = {
    bs.Step.PLAY: "play_card",
    bs.Step.DISCARD: "discard_card",
    bs.Step.GIVE: "give_card",
}
STUCK = {
    bs.OnPass.DISCARD: "stuck_discard",
    bs.OnPass.GIFT: "stuck_gift",
    bs.OnPass.BLOCK: "stuck_block",
}
Json = dict[str, Any]


def luck(seen: bs.View) -> Random:
    return Random(f"{seen.hand} {len(seen.history)}")


def whole_number(text: str, complaint: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise bs.BadamSattiError(say(complaint)) from None


@contextmanager
def explaining(trouble: str) -> Iterator[None]:
    try:
        yield
    except bs.BadamSattiError as error:
        raise bs.BadamSattiError(say(trouble, detail=error)) from None


def deal(settings: Json) -> tuple[bs.State, str]:
    """A new game, and its deal number."""
    variant, seed = bs.parse_rules(settings["rules"]), settings["seed"]
    players = settings["players"] or house.usual_players(variant)
    count = whole_number(players, "bad_players")
    number = whole_number(seed, "bad_seed") if seed.strip() else secrets.randbelow(10**6)
    return bs.deal(variant, players=count, seed=number), str(number)


def your_moves(state: bs.State) -> list[int]:
    """Where your moves are in the history."""
    return [at for at, turn in enumerate(state.history) if turn.seat == YOU]


class Table:
    def __init__(self) -> None:
        self.state = bs.deal(bs.CLASSIC, players=4, seed=0)
        self.seed: str | None = None  # a loaded game has no deal number

    def answer(self, text: str) -> str:
        try:
            return json.dumps(self.obey(json.loads(text)))
        except bs.BadamSattiError as error:
            return json.dumps({"message": house.in_the_forms_words(error), "refused": True})

    def obey(self, request: Json) -> Json:
        state = self.state
        match request:
            case {"do": "choices"}:
                names = {name: say(f"bot_{name}") for name in BOTS}
                return {"schema": bs.rules_schema(), "bots": names}
            case {"do": "check"}:
                return self.check(request)
            case {"do": "hint"} if state.turn == YOU:
                seen = bs.view(state, YOU)
                return {"message": bots.advise(seen, luck(seen)).message}
            case {"do": "mistakes"}:
                found = "\n".join(map(str, bots.mistakes(state, YOU, seed=0)))
                return {"message": found or say("no_mistakes")}
            case {"do": "deal" | "link" | "load" | "resume"}:
                game = new_game(request)  # first, so that nobody is asked about a bad request
                if your_moves(state) and not state.is_over and not request.get("sure"):
                    return {"question": say("confirm_discard")}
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
                    raise bs.BadamSattiError(say("nothing_to_undo"))
                self.state = bs.replay(state)[your_moves(state)[-1]]
        return {"table": picture(self.state) | {"seed": self.seed}}

    def check(self, settings: Json) -> Json:
        """Everything that the page shows about the settings, which may not be dealt yet."""
        found = {"python": "", "toml": "", "link": "", "linkLabel": say("link_to_settings")}
        try:
            variant = bs.parse_rules(settings["rules"])
        except bs.BadamSattiError as error:
            fault = {"fields": error.fields, "fault": house.in_the_forms_words(error)}
            return found | fault | {"message": say("bad_rules"), "refused": True}
        counts = [str(count) for count in range(variant.min_players, variant.max_players + 1)]
        players, seed = str(settings["players"]), settings["seed"].strip()
        if players not in counts:
            players = house.usual_players(variant)
        found |= house.written(variant) | {"counts": counts, "players": players}
        try:
            deal(settings | {"players": players})
        except bs.BadamSattiError as error:
            return found | {"message": str(error), "refused": True}

        same_game = (variant, int(players)) == (self.state.variant, self.state.players)
        if not same_game or seed not in ("", self.seed):
            message = say("not_dealt")
        elif self.seed is None:
            message = say("loaded")
        else:
            message, seed = say("dealt", number=self.seed), self.seed
            found["linkLabel"] = say("link_to_table")
        rules = json.dumps(house.changes(variant), separators=(",", ":"))
        link = urlencode({"rules": rules, "players": players, "seed": seed})
        return found | {"message": message, "link": link}


def new_game(request: Json) -> tuple[bs.State, str | None]:
    """The game that a request brings, and its deal number if it has one."""
    match request["do"]:
        case "link":
            with explaining("bad_link"):
                return deal(request)
        case "load":
            with explaining("bad_record"):
                return bs.loads(request["record"]), None
        case "resume":
            with explaining("bad_save"):
                return bs.loads(str(request.get("record"))), request.get("seed")
    return deal(request)


def ending(state: bs.State, names: list[str]) -> str:
    result = bs.score(state)
    shared = len(result.winners) > 1
    if YOU in result.winners:
        return say("you_share" if shared else "you_won")
    return say(
        "they_share" if shared else "they_won",
        name=names[result.winners[0]],
        place=result.places[YOU],
        players=state.players,
    )


def prompt(state: bs.State, names: list[str]) -> str:
    """What to do now, or how the game ended."""
    if state.turn is None:
        return ending(state, names)
    if state.turn != YOU:
        return say("their_turn", name=names[state.turn])
    if state.receiver is not None:
        return say("give", name=names[state.receiver])
    if state.step is bs.Step.DISCARD:
        return say("discard")
    moves = bs.legal_moves(state)
    if state.is_extra_turn:
        return say("extra_turn_stuck" if moves == (bs.PASS,) else "extra_turn")
    if moves != (bs.PASS,):
        return say("may_pass" if bs.PASS in moves else "your_turn")
    if state.passes_left and state.passes_left[YOU] == 0:
        return say("stuck_eliminated")
    return say(STUCK.get(state.variant.on_pass, "stuck"))


def picture(state: bs.State) -> Json:
    """Everything that the page shows about the game on the table."""
    seen, others, variant = bs.view(state, YOU), range(YOU + 1, state.players), state.variant
    names = [say("you"), *(say("bot", number=seat) for seat in others)]
    told = [turn.text(names, past=True) for turn in seen.history]
    since = max(your_moves(state), default=0)
    notices = [f"{told[at]}." for at in range(since, len(told)) if seen.history[at].laid_down]
    if seen.blocked == YOU:
        notices.append(say("blocked"))
    odds = [
        [str(card), *(f"{chances[seat]:.0%}" for seat in others)]
        for card, chances in bs.odds(seen).items()
        if card not in seen.hand | seen.discards
    ]
    aim = "aim_discard" if variant.on_pass is bs.OnPass.DISCARD else "aim"
    return {
        "board": render.svg(seen, names=names),
        "phase": "over" if state.is_over else "yours" if state.turn == YOU else "bots",
        "aim": say(aim, rank=variant.start_rank.code),
        "prompt": prompt(state, names),
        "cardLabel": CARD_LABELS[state.step],
        "mayPass": bs.PASS in bs.legal_moves(seen),
        "notice": " ".join(notices),
        "recent": " · ".join(told[since:][-state.players - 2 :]),
        "moves": told,
        "score": render.svg(bs.score(state), names=names) if state.is_over else "",
        "review": bots.review(state).text(names) if state.is_over else "",
        "rules": bs.describe(variant),
        "odds": [[say("card"), *(names[seat] for seat in others)], *odds],
        "record": bs.dumps(state),
        "settings": {"rules": house.settings(variant), "players": state.players, "seed": ""},
    }


answer = Table().answer
