import random
import re
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated

from fastapi import Body, Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

import badam_satti as bs
from badam_satti.adapters.pydantic import Effects, Refusal, Scoreboard, State, View
from badam_satti.bots import points_bot

SECONDS_TO_MOVE = 60
app = FastAPI(title="Badam Satti")


def language_of(request: Request) -> str:
    """The first of the browser's languages that the library has."""
    tags = request.headers.get("accept-language", "").lower().split(",")
    codes = (re.split("[-;]", tag.strip())[0] for tag in tags)
    return next((code for code in codes if code in bs.LANGUAGES), "en")


Language = Annotated[str, Depends(language_of)]
Login = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
Version = Annotated[int, Body(embed=True)]


class NewTable(BaseModel, extra="forbid"):
    rules: dict[str, object] = {"preset": "classic"}
    players: int = 4
    games: int = 1
    bots: set[int] = set()  # the seats that bots take


class Invitation(BaseModel):
    table: str
    keys: dict[int, str]  # give each person the key of their own number


class Shown(BaseModel):
    version: int
    view: View
    people: list[int]  # who sits in each seat of the view
    scoreboard: Scoreboard
    moves: list[str]  # the game so far, in the reader's language
    effects: Effects | None = None


class Problem(BaseModel):
    detail: str
    refusal: Refusal | None  # if the rules refused a move


class Table(BaseModel):
    """What the server stores. It holds every hand, so it is never sent."""

    keys: dict[int, str]  # a bot has no key
    match: str  # the match's record
    game: State
    people: list[int]
    version: int = 0
    changed_at: float = 0

    def person(self, login: Login) -> int:
        for number, key in self.keys.items():
            if login and secrets.compare_digest(key.encode(), login.credentials.encode()):
                return number
        raise HTTPException(401, "Send your key.")

    def seat(self, person: int) -> int:
        if person not in self.people:
            raise HTTPException(403, "You are not in this game.")
        return self.people.index(person)

    def between_games(self) -> bs.Match:
        if not self.game.is_over:
            raise HTTPException(409, "This game is not over.")
        return bs.loads(self.match, bs.Match)

    def go_on(self, game: bs.State) -> None:
        """Let the bots move until it is a person's turn. Count the game if it ends."""
        while game.turn is not None and self.people[game.turn] not in self.keys:
            game = after_a_bots_move(game)
        if game.is_over:
            self.match = bs.dumps(bs.add_game(bs.loads(self.match, bs.Match), game))
        self.game, self.changed_at = game, time.time()

    def shown_to(self, person: int | None, language: str, before: bs.State | None = None) -> Shown:
        view = bs.view(self.game, self.people.index(person) if person in self.people else None)
        return Shown(
            version=self.version,
            view=view,
            people=self.people,
            scoreboard=bs.scoreboard(bs.loads(self.match, bs.Match)),
            moves=[turn.text(language=language) for turn in view.history],
            effects=bs.effects(before, self.game) if before else None,
        )


def after_a_bots_move(game: bs.State) -> bs.State:
    return bs.apply_move(game, points_bot(bs.view(game, game.turn), random.Random()))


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


@contextmanager
def changing(name: str, login: Login, version: int) -> Iterator[tuple[Table, int]]:
    """Give the table and the person who asks. Store the table, unless there was an error."""
    with database() as db:
        table = load(db, name)
        person = table.person(login)
        if version != table.version:
            raise HTTPException(409, "The game has moved on. Ask for the table again.")
        yield table, person
        table.version += 1
        store(db, name, table)


@app.exception_handler(bs.BadamSattiError)
def refuse(request: Request, error: bs.BadamSattiError) -> JSONResponse:
    refusal = error.refusal if isinstance(error, bs.IllegalMoveError) else None
    problem = Problem(detail=error.text(language=language_of(request)), refusal=refusal)
    return JSONResponse(problem.model_dump(), 400)


@app.post("/tables")
def open_table(new: NewTable) -> Invitation:
    variant, seed = bs.parse_rules(new.rules), secrets.randbits(128)
    match = bs.start_match(variant, players=new.players, games=new.games, seed=seed)
    if not new.bots < set(match.playing):
        raise HTTPException(422, "Give the bots some of the seats, but not all.")
    keys = {person: secrets.token_urlsafe() for person in match.playing if person not in new.bots}
    name, game = secrets.token_urlsafe(), bs.next_game(match)
    table = Table(keys=keys, match=bs.dumps(match), game=game, people=list(match.playing))
    table.go_on(game)
    with database() as db:
        store(db, name, table)
    return Invitation(table=name, keys=keys)


@app.get("/tables/{name}")
def show(name: str, login: Login, language: Language) -> Shown:
    """Show a player their own view. Anyone else is a spectator."""
    with database() as db:
        table = load(db, name)
    return table.shown_to(table.person(login) if login else None, language)


@app.post("/tables/{name}/move", responses={400: {"model": Problem}})
def make_move(
    name: str, login: Login, language: Language, version: Version, move: Annotated[str, Body()]
) -> Shown:
    with changing(name, login, version) as (table, person):
        before = table.game
        table.go_on(bs.apply_move(before, bs.parse_move(move), seat=table.seat(person)))
    return table.shown_to(person, language, before)


@app.post("/tables/{name}/resign", responses={400: {"model": Problem}})
def resign(name: str, login: Login, language: Language, version: Version) -> Shown:
    with changing(name, login, version) as (table, person):
        before = table.game
        table.go_on(bs.resign(before, table.seat(person)))
    return table.shown_to(person, language, before)


@app.post("/tables/{name}/time-out")
def time_out(name: str, login: Login, language: Language, version: Version) -> Shown:
    """Let a bot move for a player who is too slow."""
    with changing(name, login, version) as (table, person):
        if table.game.is_over or time.time() < table.changed_at + SECONDS_TO_MOVE:
            raise HTTPException(409, "Nobody is late.")
        before = table.game
        table.go_on(after_a_bots_move(before))
    return table.shown_to(person, language, before)


@app.post("/tables/{name}/players", responses={400: {"model": Problem}})
def change_players(name: str, login: Login, version: Version, playing: list[int]) -> Invitation:
    """Say who plays the next game. The reply has the keys of the new people."""
    with changing(name, login, version) as (table, _):
        before = table.between_games()
        match = bs.change_players(before, playing)
        keys = {new: secrets.token_urlsafe() for new in range(before.players, match.players)}
        table.match, table.keys = bs.dumps(match), table.keys | keys
    return Invitation(table=name, keys=keys)


@app.post("/tables/{name}/deal", responses={400: {"model": Problem}})
def deal_next(name: str, login: Login, language: Language, version: Version) -> Shown:
    with changing(name, login, version) as (table, person):
        match = table.between_games()
        table.people = list(match.playing)
        table.go_on(bs.next_game(match))
    return table.shown_to(person, language)
