import random
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Annotated

from fastapi import Body, Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

import badam_satti as bs
from badam_satti import bots
from badam_satti.adapters.pydantic import Effects, Move, Refusal, Scoreboard, State, View

SECONDS_TO_MOVE = 60
app = FastAPI(title="Badam Satti")
Login = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
Version = Annotated[int, Body(embed=True)]


class NewTable(BaseModel, extra="forbid"):
    rules: dict[str, object] = {"preset": "classic"}
    players: int = 4
    games: int = 1


class Invitation(BaseModel):
    table: str
    keys: list[str]  # give each player the key of their own seat


class Shown(BaseModel):
    version: int
    view: View
    scoreboard: Scoreboard
    effects: Effects | None = None


class Problem(BaseModel):
    detail: str
    refusal: Refusal | None  # if the rules refused a move


class Table(BaseModel):
    """What the server stores. It holds every hand, so it is never sent."""

    keys: list[str]
    match: str  # the match's record
    game: State
    version: int = 0
    changed_at: float

    def seat_of(self, login: Login) -> int:
        for seat, key in enumerate(self.keys):
            if login and secrets.compare_digest(key.encode(), login.credentials.encode()):
                return seat
        raise HTTPException(401, "Send the key of your seat.")

    def shown_to(self, seat: int | None, effects: bs.Effects | None = None) -> Shown:
        view, board = bs.view(self.game, seat), bs.scoreboard(bs.loads(self.match, bs.Match))
        return Shown(version=self.version, view=view, scoreboard=board, effects=effects)


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect("tables.db")) as db, db:
        db.execute("begin immediate")  # other requests wait until this one has ended
        db.execute("create table if not exists tables (name primary key, data)")
        yield db


def load(db: sqlite3.Connection, name: str) -> Table:
    row = db.execute("select data from tables where name = ?", [name]).fetchone()
    if row is None:
        raise HTTPException(404, "There is no such table.")
    return Table.model_validate_json(row[0])


def store(db: sqlite3.Connection, name: str, table: Table) -> None:
    db.execute("replace into tables values (?, ?)", [name, table.model_dump_json()])


def change(name: str, login: Login, version: int, act: Callable[[Table, int], bs.State]) -> Shown:
    with database() as db:
        table = load(db, name)
        seat, before = table.seat_of(login), table.game
        if version != table.version:
            raise HTTPException(409, "The game has moved on. Ask for the table again.")
        table.game = act(table, seat)
        if table.game.is_over:
            table.match = bs.dumps(bs.add_game(bs.loads(table.match, bs.Match), table.game))
        table.version, table.changed_at = version + 1, time.time()
        store(db, name, table)
    return table.shown_to(seat, None if before.is_over else bs.effects(before, table.game))


@app.exception_handler(bs.BadamSattiError)
def refuse(_: Request, error: bs.BadamSattiError) -> JSONResponse:
    refusal = error.refusal if isinstance(error, bs.IllegalMoveError) else None
    return JSONResponse(Problem(detail=str(error), refusal=refusal).model_dump(), 400)


@app.post("/tables")
def open_table(new: NewTable) -> Invitation:
    variant, seed = bs.parse_rules(new.rules), secrets.randbits(128)
    match = bs.start_match(variant, players=new.players, games=new.games, seed=seed)
    name, keys = secrets.token_urlsafe(), [secrets.token_urlsafe() for _ in range(new.players)]
    game = bs.next_game(match)
    with database() as db:
        store(db, name, Table(keys=keys, match=bs.dumps(match), game=game, changed_at=time.time()))
    return Invitation(table=name, keys=keys)


@app.get("/tables/{name}")
def show(name: str, login: Login) -> Shown:
    """Show a player their own view. Anyone without a key is a spectator."""
    with database() as db:
        table = load(db, name)
    return table.shown_to(table.seat_of(login) if login else None)


@app.post("/tables/{name}/move", responses={400: {"model": Problem}})
def make_move(name: str, login: Login, version: Version, move: Annotated[Move, Body()]) -> Shown:
    def act(table: Table, seat: int) -> bs.State:
        return bs.apply_move(table.game, move, seat=seat)

    return change(name, login, version, act)


@app.post("/tables/{name}/resign", responses={400: {"model": Problem}})
def resign(name: str, login: Login, version: Version) -> Shown:
    return change(name, login, version, lambda table, seat: bs.resign(table.game, seat))


@app.post("/tables/{name}/time-out")
def time_out(name: str, login: Login, version: Version) -> Shown:
    """Let a bot move for a player who is too slow."""

    def act(table: Table, _: int) -> bs.State:
        if table.game.is_over or time.time() < table.changed_at + SECONDS_TO_MOVE:
            raise HTTPException(409, "Nobody is late.")
        move = bots.heuristic_bot(bs.view(table.game, table.game.turn), random.Random())
        return bs.apply_move(table.game, move)

    return change(name, login, version, act)


@app.post("/tables/{name}/deal")
def deal_next(name: str, login: Login, version: Version) -> Shown:
    def act(table: Table, _: int) -> bs.State:
        if not table.game.is_over:
            raise HTTPException(409, "This game is not over.")
        return bs.next_game(bs.loads(table.match, bs.Match))

    return change(name, login, version, act)
