"""The server in the docs, tested through HTTP."""

import importlib.util
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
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
NAMES = "Asha", "Ravi", "Meena", "Kabir"
SMALL = {"ranks": ["6", "7", "8"], "max_players": 4}


def start_server():
    spec = importlib.util.spec_from_file_location("server", SOURCE)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("badam_satti._rules.matches.given_or_new", lambda _: 7)
    return start_server()


class Players:
    """The clients at one table."""

    def __init__(self, server, names=NAMES, **table):
        self.server, self.client = server, TestClient(server.app)
        self.path = "/tables/" + self.client.post("/tables", json=table).raise_for_status().json()
        for name in names:
            self.join(name).raise_for_status()
        self.deal(names[0]).raise_for_status()

    def login(self, who):
        return {} if who is None else {"Authorization": f"Bearer secret-{who:x<22}"}

    def get(self, who=None):
        return self.client.get(self.path, headers=self.login(who))

    def post(self, who, action, **body):
        return self.client.post(f"{self.path}/{action}", headers=self.login(who), json=body)

    def join(self, name):
        return self.post(name, "join", name=name)

    def deal(self, who):
        return self.post(who, "deal", version=self.get().json()["version"])

    def stored(self):
        with closing(sqlite3.connect(self.server.DATABASE)) as db:
            return self.server.load(db, self.path.removeprefix("/tables/"), None)

    def next_move(self):
        """Return the person to move, and a request for their first legal move."""
        public = self.get().json()["view"]
        shown = self.get(name := public["names"][public["turn"]]).json()
        return name, {"version": shown["version"], "move": shown["view"]["legal_moves"][0]}

    def move(self):
        name, request = self.next_move()
        self.post(name, "move", **request).raise_for_status()
        return name, request

    def finish(self):
        while not self.stored().game.is_over:
            last = self.move()
        return last

    def board(self):
        return bs.from_dict(self.get().json()["scoreboard"], bs.Scoreboard)


def after(name):
    return NAMES[(NAMES.index(name) + 1) % 4]


def test_a_whole_match_counts_each_game_once(server):
    players, scores = Players(server, NAMES[:3], rules=SMALL, games=2), []
    for dealt in (200, 400):
        assert players.deal("Asha").status_code == 409
        name, request = players.finish()
        assert players.post(name, "move", **request).status_code == 409  # the last move, again
        scores.append(bs.score(players.stored().game).points)
        assert players.deal("Asha").status_code == dealt
    board = players.board()
    assert (board.is_over, board.totals) == (True, tuple(map(sum, zip(*scores, strict=True))))


def test_a_move_out_of_turn_is_refused_with_its_reason(server):
    players = Players(server)
    name, request = players.next_move()
    reply = players.post(after(name), "move", **request)
    assert (reply.status_code, reply.json()["refusal"]["reason"]) == (400, "not_your_turn")
    assert players.stored().game.history == ()


def test_a_request_that_is_sent_several_times_at_once_acts_once(server):
    players = Players(server)
    name, request = players.next_move()
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: players.post(name, "move", **request).status_code, range(4))
    assert (sorted(replies), len(players.stored().game.history)) == ([200, 409, 409, 409], 1)


def test_only_a_key_lets_a_client_act_or_see_a_hand(server):
    players = Players(server)
    _, request = players.next_move()
    reply = players.post(None, "move", **request)
    assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert players.get().json()["view"]["hand"] == []
    assert players.get("Isha").status_code == players.post("Isha", "leave").status_code == 403
    short = {"Authorization": "Bearer 1234"}
    assert (
        players.client.post(
            f"{players.path}/join", headers=short, json={"name": "Isha"}
        ).status_code
        == 401
    )
    assert players.client.get("/tables/other").status_code == 404


def test_a_newcomer_brings_their_own_key_and_may_ask_again(server):
    players = Players(server, games=2)
    assert [players.join("Isha").status_code for _ in range(2)] == [200, 200]
    assert players.post("Yui", "join", name="Asha").status_code == 409
    assert players.post("Asha", "join", name="Yui").status_code == 409
    assert players.get().json()["seated"] == [*NAMES, "Isha"]
    assert Players(server, rules=SMALL).join("Isha").json()["detail"].endswith("4 players at most.")


def test_people_come_and_go_during_a_game_and_it_counts_for_those_dealt_in(server):
    players = Players(server, rules=SMALL, games=2)
    players.move()
    players.post("Ravi", "leave").raise_for_status()
    assert players.stored().game.eliminated == (1,)
    players.join("Isha")
    assert players.get("Isha").json()["view"]["seat"] is None
    players.finish()
    players.deal("Isha")
    assert players.get("Ravi").json()["view"]["seat"] is None
    players.finish()
    assert players.board().played_by == (NAMES, ("Asha", "Meena", "Kabir", "Isha"))


def test_someone_may_leave_before_the_first_card(server):
    players = Players(server, NAMES[:3])
    seen = players.get("Asha").json()["view"]["hand"]
    players.post("Ravi", "leave").raise_for_status()
    assert players.get("Asha").json()["view"] is None
    assert players.deal("Asha").json()["detail"] == "This game needs 3 players or more."
    players.join("Ravi")
    players.deal("Asha").raise_for_status()
    assert players.get("Asha").json()["view"]["hand"] not in (seen, [])


def test_a_resignation_gives_more_time_only_to_a_new_mover(server):
    players = Players(server)
    players.move()
    (mover, _), late_at = players.next_move(), players.stored().late_at
    players.post(after(mover), "leave")
    assert (players.stored().late_at, len(players.stored().game.eliminated)) == (late_at, 1)
    players.post(mover, "leave")
    assert players.stored().late_at > late_at


def test_bad_input_gets_our_message(server):
    players = Players(server)
    reply = players.post("Asha", "move", version=1, move="banana")
    assert (reply.status_code, "'banana' is not a move" in reply.json()["detail"]) == (400, True)
    for body, words in (
        ('{"rules": {"preset": "clasic"}}', "'classic'?"),
        ('{"games": NaN}', "games"),
        ('{"rules": {"pass_limit": NaN}}', "whole number"),
        ('{"\\ud800": Infinity}', "body"),
    ):
        headers = {"Content-Type": "application/json"}
        reply = players.client.post("/tables", content=body, headers=headers)
        assert (reply.status_code, words in reply.json()["detail"]) == (400, True), reply.text


def test_a_bot_moves_for_a_late_player_and_a_restart_loses_nothing(server, monkeypatch):
    players = Players(server)
    name, request = players.next_move()
    assert players.post("Asha", "time-out", version=1).status_code == 409
    late_at = players.stored().late_at
    monkeypatch.setattr(server, "time", SimpleNamespace(time=lambda: late_at))
    players.post("Asha", "time-out", version=1).raise_for_status()
    assert players.post(name, "move", **request).status_code == 409
    before = players.get("Asha").json()
    assert before["moves"] == [f"{name} plays 7♥"]
    players.client = TestClient(start_server().app)
    assert players.get("Asha").json() == before


def test_only_its_owner_can_read_the_database_and_a_reader_waits_for_no_writer(server):
    players = Players(server)
    assert server.DATABASE.stat().st_mode & 0o777 == 0o600
    with server.changing(players.path.removeprefix("/tables/"), None):
        assert players.get("Asha").status_code == 200


def test_bots_take_their_seats_and_keep_their_names(server):
    players = Players(server, ["Asha"], rules=SMALL, bots=2)
    assert players.post("Ravi", "join", name="Bot 1").status_code == 409
    players.finish()
    assert players.board().played_by == (("Bot 1", "Bot 2", "Asha"),)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-CH, mr-IN;q=0.9, hi;q=0.8", "mr"),
        ("en;q=0.1, GU", "gu"),
        ("hi;q=0", "en"),
        ("hi,mr", "hi"),
    ],
)
def test_each_player_is_answered_in_their_own_language(server, header, language):
    players = Players(server)
    name, request = players.next_move()
    players.client.headers["Accept-Language"] = header
    refused = players.post(name, "move", **request | {"move": "paas"})
    assert refused.json()["detail"] == bs.why_illegal(players.stored().game, bs.PASS).text(
        language=language
    )
    players.move()
    shown = players.get(name)
    assert shown.json()["moves"] == [
        players.stored().game.history[0].text(NAMES, language=language)
    ]
    assert shown.headers["Vary"] == refused.headers["Vary"] == "Accept-Language, Authorization"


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
    players = Players(server, NAMES[:3], rules=rules)
    known = {name: set() for name in (*NAMES[:3], None)}

    def check(name, reply):
        game = players.stored().game
        known[name] |= {*game.table, *bs.view(game, name).hand}
        public = game.open_cards if reply.is_error else set()  # a refusal may say what would fit
        assert cards_in(reply.json()) <= known[name] | set(public)
        assert "secret-" not in reply.text

    while not players.stored().game.is_over:
        for name in known:
            check(name, players.get(name))
        mover, request = players.next_move()
        other = NAMES[(NAMES.index(mover) + 1) % 3]
        check(other, players.post(other, "move", **request))
        check(mover, players.post(mover, "move", **request))
    assert cards_in(players.get().json()) >= set(players.stored().game.table)  # it does find cards


def test_replies_fit_the_openapi_document(server):
    players = Players(server)
    components = players.client.get("/openapi.json").json()["components"]
    for schema in components["schemas"].values():
        Draft202012Validator.check_schema(schema)
    shown = Draft202012Validator({"$ref": "#/components/schemas/Shown", "components": components})
    reply = players.get(players.move()[0]).json()
    shown.validate(reply)
    assert not shown.is_valid(reply | {"view": reply["view"] | {"hand": ["1X"]}})


def test_the_openapi_document_names_each_record_and_declares_the_refusal(server):
    document = server.app.openapi()
    schemas = document["components"]["schemas"]
    assert set(schemas) >= {"View", "Scoreboard", "Refusal", "Rules"}
    assert schemas["Shown"]["properties"]["view"]["anyOf"][0]["$ref"] == "#/components/schemas/View"
    refused = document["paths"]["/tables/{id}/move"]["post"]["responses"]["400"]
    players = Players(server)
    name, request = players.next_move()
    reply = players.post(after(name), "move", **request).json()
    declared = Draft202012Validator(refused["content"]["application/json"]["schema"] | document)
    declared.validate(reply)
    assert not declared.is_valid(reply | {"refusal": reply["refusal"] | {"reason": "rain"}})


@pytest.mark.slow
def test_a_generated_client_has_one_class_for_each_record(server, tmp_path):
    players = Players(server)
    name, request = players.next_move()
    (tmp_path / "api.json").write_bytes(players.client.get("/openapi.json").content)
    (tmp_path / "refused.json").write_bytes(players.post(after(name), "move", **request).content)
    (tmp_path / "shown.json").write_bytes(players.get(name).content)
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
def test_the_server_and_the_chat_table_pass_mypy():
    command = [sys.executable, "-m", "mypy", "--strict", SOURCE, SOURCE.with_name("chat.py")]
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


@pytest.mark.slow
def test_the_command_in_the_docs_starts_the_server(tmp_path):
    shutil.copy(SOURCE, tmp_path)
    line = re.search(r"(?m)^uvicorn .*", (DOCS / "server.md").read_text(encoding="utf-8"))[0]
    command = [sys.executable, "-m", *shlex.split(line), "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(at[0] for log in process.stderr if (at := re.search(r"http://\S+", log)))
            reply = httpx2.post(f"{address}/tables", json={"bots": 1}, trust_env=False)
            shown = httpx2.get(f"{address}/tables/{reply.json()}", trust_env=False)
            assert shown.json()["seated"] == ["Bot 1"]
        finally:
            process.terminate()
