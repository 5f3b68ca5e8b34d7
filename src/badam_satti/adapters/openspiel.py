"""An OpenSpiel game, registered as `python_badam_satti`. It needs the `openspiel` extra."""

from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from random import Random
from typing import NamedTuple, Self, cast
from urllib.parse import quote, unquote

import badam_satti as bs
from badam_satti import CLASSIC, PRESETS, BadamSattiError, Card, CardSet, Opening, State, Variant
from badam_satti._extras import check_one_pack, needs_extra
from badam_satti._model.cards import CARDS, PACK, card_set
from badam_satti._model.errors import instance, seat_at, wrong_type
from badam_satti._model.state import dealt_hands, dealt_stock
from badam_satti._model.variant import longest_game, play_order
from badam_satti._records.reading import member, one_of
from badam_satti._rules.dealing import check_players, dealt_singly, named_starter
from badam_satti._rules.internals import index_of
from badam_satti.adapters import _encoding as encoding
from badam_satti.adapters import _old_pickles
from badam_satti.adapters._chance import next_cards
from badam_satti.adapters._episodes import preset_name
from badam_satti.adapters._rewards import Reward, bounds, rewards

with needs_extra("openspiel"):
    import pyspiel

    from badam_satti.adapters._observers import Observer

__all__ = ["from_spiel", "game", "to_spiel"]

_NAME = "python_badam_satti"
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_BY_RULE = -1  # as the starter, because an OpenSpiel parameter can't be None
# A game's name leaves these out when they have their defaults, so that stored names still match.
_UNNAMED = {"reward": Reward.WIN.value, "starter": _BY_RULE}
_DEFAULTS = {"variant": "classic", "players": 4, "dealer": 0, **_UNNAMED}


def _game_type(reward: Reward) -> pyspiel.GameType:
    utility = pyspiel.GameType.Utility
    return pyspiel.GameType(
        short_name=_NAME,
        long_name="Badam Satti",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=utility.GENERAL_SUM if reward is Reward.POINTS else utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=PACK,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


def game(
    variant: Variant = CLASSIC,
    players: int = 4,
    *,
    dealer: int = 0,
    reward: Reward = Reward.WIN,
    starter: int | None = None,
) -> pyspiel.Game:
    """Load the OpenSpiel game for any variant.

    Args:
        variant: The rules.
        players: The number of seats.
        dealer: The seat that deals.
        reward: What each player gets when the game ends.
        starter: Under `Opening.LAID_OUT`, the seat that begins, if you want to choose it.

    Raises:
        BadamSattiError: The variant has two packs or does not allow that many players, a seat does
            not exist, or `starter` is given under another opening.

    Examples:
        >>> from badam_satti.adapters import openspiel
        >>> str(openspiel.game(bs.SHORT))
        'python_badam_satti(dealer=0,players=4,variant=short)'
    """
    check_one_pack(instance("variant", variant, Variant))
    players = check_players(variant, players)
    dealer = seat_at("dealer", dealer, players)
    # Commas and brackets have a meaning in OpenSpiel's game strings, so a record is quoted.
    name = preset_name(variant) or quote(bs.dumps(variant), safe="")
    first = _BY_RULE if starter is None else seat_at("starter", starter, players)
    params: dict[str, str | int] = {"variant": name, "players": players, "dealer": dealer}
    return _load(params | {"reward": instance("reward", reward, Reward).value, "starter": first})


def _load(params: Mapping[str, str | int]) -> pyspiel.Game:
    return pyspiel.load_game(_NAME, dict(params))


def to_spiel(state: State, *, reward: Reward = Reward.WIN) -> pyspiel.State:
    """Turn one of our states into OpenSpiel's, with the same deal and history but no names.

    Args:
        state: A game whose hands started with the sizes that `deal` gives.
        reward: What each player gets when the game ends.

    Raises:
        BadamSattiError: The game has two packs, the hands started with other sizes, or a player has
            resigned.

    Examples:
        >>> from badam_satti.adapters import openspiel
        >>> openspiel.to_spiel(bs.deal(bs.CLASSIC, players=4, seed=7)).legal_actions()
        [32]
    """
    variant = instance("state", state, State).variant
    starter = named_starter(state) if variant.opening is Opening.LAID_OUT else None
    loaded = game(variant, state.players, dealer=state.dealer, reward=reward, starter=starter)
    return _replayed(loaded, state)


def from_spiel(state: pyspiel.State) -> State:
    """Turn OpenSpiel's state of this game into ours.

    Args:
        state: A state in which chance has finished dealing.

    Raises:
        BadamSattiError: The cards are still being dealt.

    Examples:
        >>> from badam_satti.adapters import openspiel
        >>> start = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> openspiel.from_spiel(openspiel.to_spiel(start)) == start
        True
    """
    if not isinstance(state, _State):
        raise wrong_type("state", "a state of python_badam_satti", state)
    if not (ours := state.position()):
        raise BadamSattiError("the cards are still being dealt; apply the chance outcomes first")
    return ours


def _replayed(loaded: "_Game", state: State) -> "_State":
    setting, dealt = loaded.setting, dealt_hands(state)
    hands = [list(card_set(dealt[seat])) for seat in setting.order]
    if tuple(map(len, hands)) != setting.sizes:
        raise BadamSattiError("OpenSpiel deals singly, so it can't hold hands of these sizes")
    if any(turn.resigned for turn in state.history):
        raise BadamSattiError("OpenSpiel has no action for resigning; give a state from before it")
    actions = [index_of(hands[at % state.players].pop()) for at in range(sum(setting.sizes))]
    actions += map(index_of, dealt_stock(state))
    if state.variant.opening is Opening.ANY_HOLDER:
        actions.append(state.starter)
    return _after(loaded, actions + [index_of(turn.move) for turn in state.history])


def _after(loaded: "_Game", actions: list[int]) -> "_State":
    state = _State(loaded)
    for action in actions:
        state.apply_action(action)
    return state


class _Setting(NamedTuple):
    """The game's checked parameters, and what they mean for the deal."""

    variant: Variant
    players: int
    dealer: int
    starter: int | None
    reward: Reward
    pack: bytes
    order: tuple[int, ...]  # the seats, in the order in which they get cards
    sizes: tuple[int, ...]  # how many cards each gets, in the same order

    def piles(self, dealt: bytes) -> list[CardSet]:
        """The cards that each seat has been dealt so far."""
        piles = dealt_singly(self.variant, dealt, self.players, self.dealer)
        return [card_set(sum(1 << card for card in pile)) for pile in piles]

    def stock(self, dealt: bytes) -> list[Card]:
        """The cards that chance has put in the stock so far, from the top down."""
        return [CARDS[card] for card in dealt[sum(self.sizes) :]]


@lru_cache(maxsize=32)  # without it, a game takes 9% longer
def _setting(variant: str, players: int, dealer: int, reward: str, starter: int) -> _Setting:
    is_record = variant.startswith("%")
    rules = bs.loads(unquote(variant), Variant) if is_record else one_of("preset", PRESETS)(variant)
    check_one_pack(rules)
    first = None if starter == _BY_RULE else starter
    if first is not None and rules.opening is not Opening.LAID_OUT:
        raise BadamSattiError("in OpenSpiel, starter is only for Opening.LAID_OUT; leave it out")
    hands = dealt_hands(bs.deal(rules, players=players, dealer=dealer, starter=first, seed=0))
    order = tuple(play_order(rules, players, dealer))
    sizes = tuple(hands[seat].bit_count() for seat in order)
    pack = bytes(map(index_of, rules.pack))
    return _Setting(rules, players, dealer, first, member(Reward)(reward), pack, order, sizes)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Mapping[str, str | int]) -> None:
        self.setting = setting = _setting(**{**_DEFAULTS, **params})
        variant, players, reward = setting.variant, setting.players, setting.reward
        lowest, highest = bounds(reward, variant, players)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.ACTIONS,
            max_chance_outcomes=PACK,
            num_players=players,
            min_utility=lowest,
            max_utility=highest,
            utility_sum=None if reward is Reward.POINTS else 0.0,
            max_game_length=longest_game(variant, players),
        )
        named = {key: value for key, value in params.items() if _UNNAMED.get(key) != value}
        super().__init__(_game_type(reward), info, named)

    def __reduce__(self) -> tuple[object, tuple[object]]:
        """OpenSpiel's own pickling would drop our attributes."""
        return _load, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.setting.pack) + 1

    def make_py_observer(
        self, iig_obs_type: pyspiel.IIGObservationType | None = None, params: object = None
    ) -> Observer | None:
        if params:
            raise BadamSattiError("the observers have no parameters; leave them out")
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not wanted.public_info or wanted.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return Observer(self.setting.variant, self.setting.players, recall=wanted.perfect_recall)


class _Progress(NamedTuple):
    """The result of the actions so far.

    OpenSpiel pickles it into a serialised state. It pickles as an empty tuple, so that stored
    states don't depend on our private classes, and it is rebuilt from the actions when needed.
    """

    setting: _Setting
    dealt: bytes = b""
    position: State | None = None

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[tuple[()]], tuple[()]]:
        return tuple, ()

    def __repr__(self) -> str:
        return f"<{len(self.dealt)} cards dealt>"

    def after(self, action: int) -> "_Progress":
        setting, dealt, position = self
        if position:
            return _Progress(setting, dealt, bs.apply_move(position, encoding.move_of(action)))
        starter = setting.starter
        if len(dealt) == len(setting.pack):
            starter = action
        else:
            if action not in setting.pack or action in dealt:
                raise BadamSattiError(f"{action} is not left to deal; pick from chance_outcomes()")
            dealt += bytes([action])
            if len(dealt) < len(setting.pack) or setting.variant.opening is Opening.ANY_HOLDER:
                return _Progress(setting, dealt)
        hands, stock = setting.piles(dealt), setting.stock(dealt)
        start = bs.from_hands(
            setting.variant, hands, dealer=setting.dealer, starter=starter, stock=stock
        )
        return _Progress(setting, dealt, start)


class _State(pyspiel.State):  # type: ignore[misc]
    """Chance deals the hands and then the stock. Under ANY_HOLDER it also picks the starter."""

    # Release 1.0 stored these two attributes. We ignore them when such a state is loaded.
    ours = dealt = property(fset=lambda self, value: None)

    def __init__(self, loaded: _Game) -> None:
        super().__init__(loaded)
        self.kept: _Progress | None = None

    def __reduce__(self) -> tuple[object, tuple[object, list[int]]]:
        return _after, (self.get_game(), self.history())

    def progress(self) -> _Progress:
        if not (kept := vars(self).get("kept")):  # new, or just deserialised
            setting = _setting(**{**_DEFAULTS, **self.get_game().get_parameters()})
            self.kept = kept = reduce(_Progress.after, self.history(), _Progress(setting))
        return cast(_Progress, kept)

    def position(self) -> State | None:
        return self.progress().position

    def piles(self) -> list[CardSet]:
        return self.progress().setting.piles(self.progress().dealt)

    def current_player(self) -> int:
        if not (position := self.position()):
            return _CHANCE
        return _TERMINAL if position.turn is None else position.turn

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        setting, dealt, _ = self.progress()
        if len(dealt) < len(setting.pack):
            return next_cards(setting.pack, setting.sizes, dealt)
        seven = setting.variant.start_rank
        holders = [s for s, pile in enumerate(self.piles()) if any(c.rank == seven for c in pile)]
        return [(seat, 1 / len(holders)) for seat in holders]

    def _legal_actions(self, player: int) -> list[int]:
        return list(map(index_of, bs.legal_moves(from_spiel(self))))

    def _apply_action(self, action: int) -> None:
        self.kept = self.progress().after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != _CHANCE:
            return encoding.move_of(action).code
        setting, dealt, position = self.progress()
        all_dealt = len(dealt) == len(setting.pack) and not position
        return f"seat {action} starts" if all_dealt else f"deal {CARDS[action].code}"

    def returns(self) -> list[float]:
        setting, _, end = self.progress()
        return rewards(end, setting.reward) if end and end.is_over else [0] * setting.players

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        seen = bs.view(from_spiel(self), player)
        return _replayed(self.get_game(), bs.sample(seen, Random(sampler())))

    def __repr__(self) -> str:
        """OpenSpiel's own is the same as `str`, which by its rules must show every card."""
        return f"<OpenSpiel state of Badam Satti: {len(self.history())} actions made>"

    def __str__(self) -> str:
        hands = " | ".join(map(str, self.piles()))
        setting, dealt, _ = self.progress()
        stock = " ".join(map(str, setting.stock(dealt)))
        cards = f"{hands}; stock {stock}" if stock else hands
        return f"dealt {cards}; history {self.history()[len(dealt) :]}"


_old_pickles.stand_in()
pyspiel.register_game(_game_type(Reward.WIN), _Game)
