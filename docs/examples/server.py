import random
import re
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

from fastapi import Body, Depends, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

import badam_satti as bs
from badam_satti.adapters.pydantic import Match, Refusal, Scoreboard, State, Variant, View
from badam_satti.bots import points_bot

SECONDS_TO_MOVE = 60
DATABASE = Path("matches.db")
DATABASE.touch(mode=0o600)  # it holds every hand, so only its owner may read it
with closing(sqlite3.connect(DATABASE)) as setup:
    setup.execute("create table if not exists tables (id primary key, data)")

Login = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
Version = Annotated[int, Body(embed=True)]
Text = Annotated[str, Body(embed=True, min_length=1, max_length=100)]


def language_of(request: Request) -> str:
    """Of the languages that the library has, the one that the browser likes best."""
    header = request.headers.get("accept-language", "").lower().replace(" ", "")
    wishes = re.findall(r"(?:^|,)([a-z]+)[^,;]*(?:;q=([01]\.?[0-9]*))?", header)
    liked = [(float(q or 1), code) for code, q in wishes if code in bs.LANGUAGES and float(q or 1)]
    return max(liked, key=lambda wish: wish[0], default=(0, "en"))[1]


def key_of(login: Login) -> str:
    if not login or len(login.credentials) < 22:
        raise HTTPException(401, "Send your own random key.", {"WWW-Authenticate": "Bearer"})
    return login.credentials


Language = Annotated[str, Depends(language_of)]
Key = Annotated[str, Depends(key_of)]


class Shown(BaseModel):
    version: int
    seated: list[str]
    scoreboard: Scoreboard | None = None
    view: View | None = None
    moves: list[str] = []  # the game so far, in the reader's language


class Problem(BaseModel):
    detail: str
    refusal: Refusal | None = None  # if the rules refused a move


class Table(BaseModel):
    """What the server stores. It holds every hand, so it is never sent."""

    rules: Variant
    games: int
    seated: list[str]  # who wants to play the next game
    people: dict[str, str] = {}  # each key's name. A bot has no key
    match: Match | None = None
    game: State | None = None
    version: int = 0
    late_at: float = 0

    def going_on(self) -> bs.State:
        if self.game is None or self.game.is_over:
            raise HTTPException(409, "No game is going on.")
        return self.game

    def next_match(self) -> bs.Match:
        if self.match is None:
            return bs.start_match(self.rules, players=self.seated, games=self.games)
        return bs.change_players(self.match, self.seated, joining=self.seated)

    def go_on(self, game: bs.State, *, same_wait: bool = False) -> None:
        """Let the bots move until it is a person's turn. Count the game if it ends."""
        while game.turn is not None and game.names[game.turn] not in self.people.values():
            game, same_wait = after_a_bots_move(game), False
        if game.is_over and self.match:
            self.match = bs.add_game(self.match, game)
        self.game, self.version = game, self.version + 1
        self.late_at = self.late_at if same_wait else time.time() + SECONDS_TO_MOVE


def after_a_bots_move(game: bs.State) -> bs.State:
    return bs.apply_move(game, points_bot(bs.view(game, game.turn), random.Random()))


def load(db: sqlite3.Connection, id: str, key: str | None) -> Table:
    row = db.execute("select data from tables where id = ?", [id]).fetchone()
    if row is None:
        raise HTTPException(404, "There is no such table.")
    table = Table.model_validate_json(row[0])
    if key and key not in table.people:
        raise HTTPException(403, "Join this table first.")
    return table


@contextmanager
def changing(id: str, key: str | None, version: int | None = None) -> Iterator[Table]:
    """Give the table. Store it again afterwards, unless there was an error."""
    with closing(sqlite3.connect(DATABASE)) as db, db:
        db.execute("begin immediate")  # other changes wait until this one has ended
        table = load(db, id, key)
        if version not in (None, table.version):
            raise HTTPException(409, "The game has moved on. Ask for the table again.")
        yield table
        db.execute("replace into tables values (?, ?)", [id, table.model_dump_json()])


app = FastAPI(title="Badam Satti", responses={400: {"model": Problem}})


@app.middleware("http")
async def vary(request: Request, answer: Callable[[Request], Any]) -> Any:
    response = await answer(request)
    response.headers["Vary"] = "Accept-Language, Authorization"
    return response


@app.exception_handler(RequestValidationError)  # FastAPI's own reply fails on NaN
@app.exception_handler(bs.BadamSattiError)
def refuse(request: Request, error: bs.BadamSattiError | RequestValidationError) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        detail = "; ".join(f"{each['loc']!a}: {each['msg']}" for each in error.errors())
    else:
        detail = error.text(language=language_of(request))
    problem = Problem(detail=detail, refusal=getattr(error, "refusal", None))
    return JSONResponse(problem.model_dump(), 400)


class NewTable(BaseModel, extra="forbid"):
    rules: dict[str, object] = {"preset": "classic"}
    games: int = Field(1, ge=1, le=100)
    bots: int = Field(0, ge=0, le=11)


@app.post("/tables")
def open_table(new: NewTable) -> str:
    id, bots = secrets.token_urlsafe(), [f"Bot {n + 1}" for n in range(new.bots)]
    table = Table(rules=bs.parse_rules(new.rules), games=new.games, seated=bots)
    with closing(sqlite3.connect(DATABASE)) as db, db:
        db.execute("insert into tables values (?, ?)", [id, table.model_dump_json()])
    return id


@app.get("/tables/{id}")
def show(id: str, login: Login, language: Language) -> Shown:
    """Show a player their own view. Without a key, you are a spectator."""
    with closing(sqlite3.connect(DATABASE)) as db:
        table = load(db, id, key := key_of(login) if login else "")
    name, shown = table.people.get(key), Shown(version=table.version, seated=table.seated)
    shown.scoreboard = bs.scoreboard(table.match) if table.match else None
    if game := table.game:
        shown.view = bs.view(game, name if name in game.names else None)
        shown.moves = [turn.text(game.names, language=language) for turn in shown.view.history]
    return shown


@app.post("/tables/{id}/join")
def join(id: str, key: Key, name: Text) -> None:
    with changing(id, None) as table:
        is_free = key not in table.people and name not in {*table.seated, *table.people.values()}
        if not is_free and table.people.get(key) != name:
            raise HTTPException(409, "That name is taken, or your key has another name.")
        table.people[key], table.seated = name, list(dict.fromkeys([*table.seated, name]))
        if len(table.seated) >= table.rules.min_players:
            table.next_match()  # it raises an error if there is no room


@app.post("/tables/{id}/leave")
def leave(id: str, key: Key) -> None:
    """Resign from this game, and sit out until you join again."""
    with changing(id, key) as table:
        name, game = table.people[key], table.game
        table.seated = [other for other in table.seated if other != name]
        if table.match and game and not game.is_over and name in game.names:
            if not game.table:  # nobody can resign yet, so the deal is cancelled
                table.match, table.game = bs.redeal(table.match), None
                return
            with suppress(bs.IllegalMoveError):  # they may have no cards left
                after = bs.resign(game, name)
                table.go_on(after, same_wait=(after.turn, after.step) == (game.turn, game.step))


@app.post("/tables/{id}/deal")
def deal(id: str, key: Key, version: Version) -> None:
    with changing(id, key, version) as table:
        if table.game and not table.game.is_over:
            raise HTTPException(409, "This game is not over.")
        table.match = table.next_match()
        table.go_on(bs.next_game(table.match))


@app.post("/tables/{id}/move")
def make_move(id: str, key: Key, version: Version, move: Text) -> None:
    with changing(id, key, version) as table:
        table.go_on(bs.apply_move(table.going_on(), bs.parse_move(move), seat=table.people[key]))


@app.post("/tables/{id}/time-out")
def time_out(id: str, key: Key, version: Version) -> None:
    """Let a bot move for a player who is too slow."""
    with changing(id, key, version) as table:
        if time.time() < table.late_at:
            raise HTTPException(409, "Nobody is late.")
        table.go_on(after_a_bots_move(table.going_on()))
