"""Plays a game with the installed package: python installed.py core|EXTRA"""

import json
import sys
from importlib.resources import files

import badam_satti as bs
from badam_satti import bots, render
from badam_satti._records.formats import LATEST

assert "site-packages" in bs.__file__
start = bs.deal(bs.CLASSIC, players=4, seed=7)

match sys.argv[1]:
    case "core":
        end = bs.loads(bs.dumps(bots.play_game(start, [bots.heuristic_bot] * 4, seed=1)))
        assert "The game is over." in render.svg(end)
        assert (files("badam_satti") / "py.typed").is_file()
        assert (files("badam_satti") / "catalogues/badam_satti.pot").is_file()
        assert len({bs.Suit.HEARTS.text(language=code) for code in bs.LANGUAGES}) == 4
        for number in range(1, LATEST + 1):
            assert json.loads((files("badam_satti") / f"schemas/format-{number}.json").read_text())
    case "testing":
        from hypothesis import find

        from badam_satti import testing

        assert bs.score(find(testing.states(over=True), lambda state: True))
    case "pettingzoo":
        from badam_satti.adapters.pettingzoo import env

        table = env()
        table.reset(seed=7)
        for _ in table.agent_iter():
            seen, _, done, _, _ = table.last()
            table.step(None if done else seen["action_mask"].argmax())
        assert not table.agents
    case "openspiel":
        from badam_satti.adapters import openspiel

        state = openspiel.to_spiel(start)
        while not state.is_terminal():
            state.apply_action(state.legal_actions()[0])
        assert max(state.returns()) == 1
    case "gymnasium":
        from badam_satti.adapters.gymnasium import env

        learner = env(opponents=bots.random_bot)
        _, info = learner.reset(seed=7)
        while "place" not in info:
            *_, info = learner.step(info["action_mask"].argmax())
        assert learner.game_state.is_over
    case "batch":
        from badam_satti import batch

        games = batch.Games(bs.CLASSIC, players=4, size=2, seed=7)
        assert any(games.step(games.masks.argmax(axis=1))[1].any() for _ in range(200))
    case "pydantic":
        from pydantic import TypeAdapter

        from badam_satti.adapters.pydantic import State

        field = TypeAdapter(State)
        assert field.validate_json(field.dump_json(start)) == start
        assert "hands" in field.json_schema()["properties"]
    case other:
        sys.exit(f"nothing is called {other}")
