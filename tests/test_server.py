"""The server in the docs, tested through HTTP."""

import importlib.util
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import httpx2
import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from pydantic import BaseModel

import badam_satti as bs
from badam_satti.adapters import pydantic as fields

DOCS = Path(__file__).parents[1] / "docs"
SOURCE = DOCS / "examples/server.py"
SMALL = {"ranks": ["6", "7", "8"], "max_players": 4}


def start_server():
    spec = importlib.util.spec_from_file_location("server", SOURCE)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("secrets.randbits", lambda _: 7)
    return start_server()


class Players:
    """The clients at one table."""

    def __init__(self, server, **table):
        self.server, self.client = server, TestClient(server.app)
        invitation = self.client.post("/tables", json=table).raise_for_status().json()
        self.name, self.keys = invitation["table"], {}
        self.invite(invitation)

    def invite(self, invitation):
        self.keys |= {int(person): key for person, key in invitation["keys"].items()}

    def finish(self):
        while not self.true_game().is_over:
            person, request = self.next_move()
            self.post(person, "move", **request).raise_for_status()
        return self.get().json()["version"]

    def login(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.keys[seat]}"}

    def get(self, seat=None):
        return self.client.get(f"/tables/{self.name}", headers=self.login(seat))

    def post(self, seat, action, **body):
        return self.client.post(
            f"/tables/{self.name}/{action}", headers=self.login(seat), json=body
        )

    def true_game(self):
        with self.server.database() as db:
            return self.server.load(db, self.name).game

    def next_move(self):
        """Return the person to move, and a request for their first legal move."""
        public = self.get().json()
        person = public["people"][public["view"]["turn"]]
        shown = self.get(person).json()
        return person, {"version": shown["version"], "move": shown["view"]["legal_moves"][0]}


def test_a_whole_match_counts_each_game_once(server):
    players, scores = Players(server, rules=SMALL, players=3, games=2), []
    for dealt in (200, 400):
        assert players.post(0, "deal", version=players.get().json()["version"]).status_code == 409
        while not players.true_game().is_over:
            seat, request = players.next_move()
            shown = players.post(seat, "move", **request).json()
        assert shown["effects"]["ended"]
        assert players.post(seat, "move", **request).status_code == 409  # the last move, again
        assert players.post(seat, "resign", version=shown["version"]).status_code == 400
        scores.append(bs.score(players.true_game()).points)
        assert players.post(0, "deal", version=shown["version"]).status_code == dealt
    board = bs.from_dict(players.get().json()["scoreboard"], bs.Scoreboard)
    assert (board.is_over, board.totals) == (True, tuple(map(sum, zip(*scores, strict=True))))


def test_a_move_out_of_turn_is_refused_with_its_reason(server):
    players = Players(server)
    seat, request = players.next_move()
    reply = players.post((seat + 1) % 4, "move", **request)
    assert (reply.status_code, reply.json()["refusal"]["reason"]) == (400, "not_your_turn")
    assert players.true_game().history == ()


def test_a_request_that_is_sent_several_times_at_once_acts_once(server):
    players = Players(server)
    seat, request = players.next_move()
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: players.post(seat, "move", **request).status_code, range(4))
    assert (sorted(replies), len(players.true_game().history)) == ([200, 409, 409, 409], 1)


def test_only_a_key_lets_a_client_act_or_see_a_hand(server):
    players = Players(server)
    seat, request = players.next_move()
    assert players.post(None, "move", **request).status_code == 401
    assert players.get().json()["view"]["hand"] == []
    players.keys[seat] = "wrong"
    assert players.get(seat).status_code == 401
    assert players.client.get("/tables/other").status_code == 404


def test_bad_input_gets_our_message(server):
    players = Players(server)
    reply = players.post(0, "move", version=0, move="banana")
    assert (reply.status_code, "'banana' is not a move" in reply.json()["detail"]) == (400, True)
    for table, words in (
        ({"rules": {"preset": "clasic"}}, "'classic'?"),
        ({"players": 9}, "8 players at most"),
    ):
        reply = players.client.post("/tables", json=table)
        assert (reply.status_code, words in reply.json()["detail"]) == (400, True)


def test_a_bot_moves_for_a_late_player_and_a_restart_loses_nothing(server):
    players = Players(server)
    seat, request = players.next_move()
    assert players.post(0, "time-out", version=0).status_code == 409
    server.SECONDS_TO_MOVE = 0
    assert players.post(0, "time-out", version=0).json()["effects"]["laid"] == ["7H"]
    assert players.post(seat, "move", **request).status_code == 409
    resigned = players.post(seat, "resign", version=1).json()
    assert resigned["effects"]["eliminated"] == [seat]
    before = players.get(0).json()
    players.client = TestClient(start_server().app)
    assert players.get(0).json() == before


def test_bots_take_their_seats_and_get_no_key(server):
    players = Players(server, rules=SMALL, players=3, bots=[1, 2])
    assert list(players.keys) == [0]
    players.finish()
    assert len(players.get(0).json()["scoreboard"]["scores"]) == 1
    for bots in ([0, 1, 2, 3], [4]):
        assert players.client.post("/tables", json={"bots": bots}).status_code == 422


def test_each_player_is_answered_in_their_own_language(server):
    players = Players(server)
    seat, request = players.next_move()
    players.client.headers["Accept-Language"] = "fr-CH, mr-IN;q=0.9, hi;q=0.8"
    refused = players.post(seat, "move", version=0, move="paas").json()
    assert refused["detail"] == bs.why_illegal(players.true_game(), bs.PASS).text(language="mr")
    moves = players.post(seat, "move", **request).json()["moves"]
    assert moves == [players.true_game().history[0].text(language="mr")]


def test_people_change_between_games_and_keep_their_keys(server):
    players = Players(server, rules=SMALL, players=3, games=2)
    assert players.post(0, "players", version=0, playing=[1, 2, 3]).status_code == 409
    version = players.finish()
    assert players.post(0, "players", version=version, playing=[1, 2]).status_code == 400
    invitation = players.post(0, "players", version=version, playing=[1, 2, 3]).json()
    assert list(invitation["keys"]) == ["3"]
    players.invite(invitation)
    shown = players.post(3, "deal", version=version + 1).json()
    assert (shown["people"], shown["view"]["seat"]) == ([1, 2, 3], 2)
    assert players.get(0).json()["view"]["seat"] is None
    assert players.post(0, "move", version=version + 2, move="7H").status_code == 403
    players.finish()
    assert players.get(0).json()["scoreboard"]["played_by"] == [[0, 1, 2], [1, 2, 3]]


def cards_in(data):
    """Every card that a reply names. Open cards follow from the table, so they are left out."""
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in ("open_cards", "opened")]
    if isinstance(data, list):
        return set().union(*map(cards_in, data))
    return set(map(bs.Card.parse, re.findall(r"\b(?:10|[2-9AJQK])[CDHS♣♦♥♠](?!\w)", str(data))))


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "sjuan", "pai-qi"])
def test_no_reply_names_a_hidden_card(server, preset):
    rules = {"preset": preset, "ranks": ["5", "6", "7", "8"], "max_players": 4}
    players = Players(server, rules=rules, players=3)
    known = {seat: set() for seat in (0, 1, 2, None)}

    def check(seat, reply):
        game = players.true_game()
        known[seat] |= {*game.table, *(() if seat is None else game.hands[seat])}
        public = game.open_cards if reply.is_error else set()  # a refusal may say what would fit
        assert cards_in(reply.json()) <= known[seat] | set(public)
        assert not any(key in reply.text for key in players.keys.values())

    while not players.true_game().is_over:
        for seat in known:
            check(seat, players.get(seat))
        mover, request = players.next_move()
        other = (mover + 1) % 3
        check(other, players.post(other, "move", **request))
        check(mover, players.post(mover, "move", **request))
    assert cards_in(players.get(0).json()) >= set(players.true_game().table)  # it does find cards


def test_replies_fit_the_openapi_document(server):
    players = Players(server)
    components = players.client.get("/openapi.json").json()["components"]
    for schema in components["schemas"].values():
        Draft202012Validator.check_schema(schema)
    shown = Draft202012Validator({"$ref": "#/components/schemas/Shown", "components": components})
    seat, request = players.next_move()
    reply = players.post(seat, "move", **request).json()
    shown.validate(reply)
    assert not shown.is_valid(reply | {"view": reply["view"] | {"hand": ["1X"]}})


def test_the_openapi_document_names_each_record_and_declares_the_refusal(server):
    document = server.app.openapi()
    schemas = document["components"]["schemas"]
    assert set(schemas) >= {"View", "Scoreboard", "Effects", "Refusal", "Rules"}
    assert schemas["Shown"]["properties"]["view"]["$ref"] == "#/components/schemas/View"
    refused = document["paths"]["/tables/{name}/move"]["post"]["responses"]["400"]
    players = Players(server)
    seat, request = players.next_move()
    reply = players.post((seat + 1) % 4, "move", **request).json()
    declared = Draft202012Validator(refused["content"]["application/json"]["schema"] | document)
    declared.validate(reply)
    assert not declared.is_valid(reply | {"refusal": reply["refusal"] | {"reason": "rain"}})


@pytest.mark.slow
def test_a_generated_client_has_one_class_for_each_record(server, tmp_path):
    players = Players(server)
    seat, request = players.next_move()
    (tmp_path / "api.json").write_bytes(players.client.get("/openapi.json").content)
    (tmp_path / "refused.json").write_bytes(players.post((seat + 1) % 4, "move", **request).content)
    (tmp_path / "shown.json").write_bytes(players.post(seat, "move", **request).content)
    options = "--input api.json --input-file-type openapi --output client.py"
    options += " --output-model-type pydantic_v2.BaseModel"
    subprocess.run([sys.executable, "-m", "datamodel_code_generator", *options.split()], check=True)
    program = """
from client import *
shown = Shown.model_validate_json(open("shown.json", "rb").read())
problem = Problem.model_validate_json(open("refused.json", "rb").read())
for value in shown.view, shown.view.variant, shown.scoreboard.variant, problem.refusal:
    print(type(value).__name__)
"""
    names = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert names.split() == ["View", "Rules", "Rules", "Refusal"]


def test_fastapis_filters_reach_into_a_record():
    class Room(BaseModel):
        game: fields.State

    app, game = FastAPI(), bs.deal(bs.PRESETS["cinquillo-stock"], players=2, seed=1)
    hidden, shown = {"game": {"hands", "stock"}}, {"game": {"dealer": True, "variant": {"end"}}}
    app.get("/less", response_model=Room, response_model_exclude=hidden)(lambda: Room(game=game))
    app.get("/only", response_model=Room, response_model_include=shown)(lambda: {"game": game})
    client, record = TestClient(app), bs.to_dict(game)
    del record["hands"], record["stock"]
    assert client.get("/less").json() == {"game": record}
    assert client.get("/only").json() == {"game": {"dealer": 0, "variant": {"end": "first_out"}}}


def test_fastapi_reads_a_record_from_the_body_only_if_it_is_told_to():
    app = FastAPI()

    @app.post("/told")
    def told(rules: Annotated[fields.Variant, Body()]) -> fields.Variant:
        return rules

    @app.post("/untold")
    def untold(rules: fields.Variant) -> None: ...

    client, record = TestClient(app), bs.to_dict(bs.SHORT)
    assert client.post("/told", json=record).json() == record
    assert client.post("/untold", json=record).json()["detail"][0]["loc"] == ["query", "rules"]
    schemas = app.openapi()["components"]["schemas"]
    assert [name for name in schemas if "Variant" in name] == ["Variant"]  # for input and output


@pytest.mark.slow
def test_the_server_passes_mypy():
    done = subprocess.run([sys.executable, "-m", "mypy", "--strict", SOURCE], capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


@pytest.mark.slow
def test_the_command_in_the_docs_starts_the_server(tmp_path):
    shutil.copy(SOURCE, tmp_path)
    line = re.search(r"(?m)^uvicorn .*", (DOCS / "server.md").read_text(encoding="utf-8"))[0]
    command = [sys.executable, "-m", *shlex.split(line), "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(at[0] for log in process.stderr if (at := re.search(r"http://\S+", log)))
            reply = httpx2.post(f"{address}/tables", json={"players": 3}, trust_env=False)
            assert len(reply.json()["keys"]) == 3
        finally:
            process.terminate()
