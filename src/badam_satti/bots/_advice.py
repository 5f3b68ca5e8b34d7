"""Hints: a move, with true reasons for it in a player's words.

Each reason is a fact that is worked out from the rules and from what the seat can see. It does not
depend on which bot chose the move.
"""

from collections.abc import Iterator

import attrs

from badam_satti import PASS, Card, CardSet, IllegalMoveError, Move, OnPass, Step, View, why_illegal
from badam_satti._model.cards import each_face
from badam_satti._model.errors import Readable, instance, words_in
from badam_satti._model.values import Named, built, made_by
from badam_satti._model.variant import prices_of
from badam_satti._rules.internals import legal_now, mask_of
from badam_satti._rules.legal import all_have_passed, pass_eliminates
from badam_satti._rules.refusals import meant
from badam_satti._words.languages import Words
from badam_satti._words.messages import Message, by_count, listed, message
from badam_satti.bots._facts import (
    cards_behind,
    faces_of,
    holds_up_only_others,
    leads_to,
    opened_by,
    second_places,
    someone_is_stuck,
    within_reach,
)
from badam_satti.bots._game import face_of, options

# Translators: In a hint, after "Play {card}." To open a card is to let it be played.
_OPENS_NOTHING = message("It opens no new card.")
# Translators: In a hint, after "Play {card}." or "Give {card}."
_LAST_CARD = message("It is your last card.")


class Tip(Named):
    """The four tips, in the order in which `tips_bot` tries them."""

    SHED_ENDS = "shed_ends"
    """Play a king or an ace as soon as you can. It ends a row, so it helps nobody else."""
    SIT_ON_SIX_OR_EIGHT = "sit_on_six_or_eight"
    """Keep a 6 or an 8 if you hold no card beyond it."""
    LEAD_TO_OWN = "lead_to_own"
    """Play cards that lead to your own cards."""
    READ_PASSES = "read_passes"
    """Watch the passes. If a player has no card that fits, open no new card for them."""


@attrs.frozen(init=False)
class Advice(Readable):
    """A move with the reasons for it, for a hint button. `explain` and `advise` make one."""

    move: Move
    """The move to make."""
    tip: Tip | None
    """The tip that speaks for the move, or `None` if no tip does."""
    message: str
    """The move and its reasons, in English. `text` gives them in any language."""
    opens: CardSet
    """The cards that would fit after the move, and do not fit now."""
    _sentences: tuple[Message, ...] = attrs.field(repr=False)

    def __init__(self) -> None:
        made_by(self, "explain or advise")

    def _said(self, words: Words) -> str:
        return " ".join(map(words.say, self._sentences))


def explain(view: View, move: Move) -> Advice:
    """Give true reasons for any legal move, such as the move of a `SearchBot`.

    The reasons use only what the seat can see. They say what the move does, and not that it is the
    best move. The `tip` is the first one that agrees with the move.

    Args:
        view: The mover's view.
        move: A legal move: a card to play, discard or give, or `PASS`. With two packs, either twin
            stands for the one in the hand.

    Raises:
        IllegalMoveError: It is not the view's turn, or the rules refuse the move.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> hint = bots.explain(bs.view(state, state.turn), bs.Card.parse("7H"))
        >>> print(hint.message)
        Play 7♥. It is your only card that fits.
        >>> print(hint.opens)
        7♣ 7♦ 6♥ 8♥ 7♠
    """
    if refusal := why_illegal(instance("view", view, View), move):
        raise IllegalMoveError(refusal)
    move = meant(view, move, among=mask_of(view.hand))
    return advice_for(view, move, next(iter(_tips_for(view, move)), None))


def advice_for(seen: View, move: Move, tip: Tip | None) -> Advice:
    about = {Step.PLAY: _about_playing, Step.DISCARD: _about_discarding, Step.GIVE: _about_giving}
    sentences = tuple(_about_passing(seen) if move is PASS else about[seen.step](seen, move))
    english, opens = " ".join(map(words_in("en").say, sentences)), opened_by(seen, move)
    return built(Advice, move=move, tip=tip, message=english, opens=opens, _sentences=sentences)


def _tips_for(seen: View, move: Move) -> dict[Tip, Message]:
    """Each tip that agrees with a choice, with the fact that makes it agree."""
    found: dict[Tip, Message] = {}
    if seen.step is not Step.PLAY or len(options(seen)) == 1:
        return found
    cards, opens = each_face(legal_now(seen)), opened_by(seen, move)
    kept = CardSet(card for card in cards if holds_up_only_others(seen, card))
    if move is not PASS and not opens and not cards_behind(seen, move):
        found[Tip.SHED_ENDS] = _OPENS_NOTHING
    # The tip speaks for a pass only if there is no other card to play.
    if kept and face_of(move) not in kept and (move is not PASS or kept == cards):
        # Translators: Advice for now, not a habit. {cards} are sixes or eights that fit.
        found[Tip.SIT_ON_SIX_OR_EIGHT] = by_count(
            "You keep back {cards}, and you hold no card beyond it.",
            "You keep back {cards}, and you hold no card beyond them.",
            len(kept),
            cards=listed(kept),
        )
    if move is PASS:
        return found
    if own := faces_of(leads_to(seen, move)):
        # Translators: In a hint, after "Play {card}." {cards} is one or more, later in that row.
        found[Tip.LEAD_TO_OWN] = message("This move leads towards your {cards}.", cards=listed(own))
    if opens and opens <= seen.hand and someone_is_stuck(seen):
        # Translators: In a hint, after "Play {card}." To open a card is to let it be played.
        found[Tip.READ_PASSES] = message(
            "Another player is stuck, and this card opens nothing for them."
        )
    return found


def _about_playing(seen: View, card: Card) -> Iterator[Message]:
    # Translators: A hint. {card} is a card like 7♥.
    yield message("Play {card}.", card=card)
    fitting = seen.hand & seen.open_cards
    if len(seen.hand) == 1:
        yield _LAST_CARD
    elif len(options(seen)) == 1 and len(fitting) == 1:
        # Translators: In a hint, after "Play {card}."
        yield message("It is your only card that fits.")
    elif len(options(seen)) == 1 and len(faces_of(fitting)) == 1:
        # Translators: In a hint, after "Play {card}." There are two packs.
        yield message("You have two of this card, and none of your other cards fits.")
    elif len(options(seen)) == 1:
        # Translators: In a hint, after "Play {card}.", where sevens must be played first.
        yield message("It starts a row, so you must play it before your other cards.")
    else:
        yield from _tips_for(seen, card).values() or _about_opening(seen, card)


def _about_opening(seen: View, card: Card) -> Iterator[Message]:
    if opens := faces_of(opened_by(seen, card)):
        # Translators: In a hint, after "Play {card}." {cards} can be played after it.
        yield message("It opens {cards}.", cards=listed(opens))
    if seconds := second_places(seen, card):
        # Translators: In a hint, after "Play {card}." With two packs, each suit has two rows.
        # {cards} is one or more. They already fit the first row, and will now fit the second too.
        yield message("It makes room for {cards} in the second row.", cards=listed(seconds))
    if not opens and not seconds:
        yield _OPENS_NOTHING


def _about_passing(seen: View) -> Iterator[Message]:
    # Translators: A hint: the player should lay no card now.
    yield message("Pass.")
    if cards := each_face(legal_now(seen)):
        # Translators: Advice, after "Pass." {cards} fit now. "Later" is not "after those cards".
        kept = message("You keep {cards} for a later turn.", cards=listed(cards))
        yield from _tips_for(seen, PASS).values() or [kept]
    else:
        # Translators: In a hint, after "Pass."
        yield message("None of your cards fits.")

    if seen.is_extra_turn:
        # Translators: In a hint, after "Pass."
        yield message("This is an extra turn, so the pass costs nothing.")
    elif pass_eliminates(seen):
        # Translators: In a hint, after "Pass."
        yield message("You have no passes left, so this pass takes you out of the game.")
    elif seen.variant.on_pass is OnPass.DISCARD:
        # Translators: In a hint, after "Pass."
        yield message("You must then discard a card.")
    elif seen.variant.on_pass is OnPass.GIFT and not all_have_passed(seen):
        # Translators: In a hint, after "Pass."
        yield message("Another player will then give you a card.")
    elif seen.variant.on_pass is OnPass.BLOCK:
        # Translators: In a hint, after "Pass." The player who has the block misses their turns.
        yield message("You will then be blocked.")
    elif seen.stock_size:
        # Translators: In a hint, after "Pass." The card comes from the stock.
        yield message("You will then draw a card.")


def _about_discarding(seen: View, card: Card) -> Iterator[Message]:
    # Translators: A hint: put this card face down for good. {card} is a card like 7♥.
    yield message("Discard {card}.", card=card)
    cost = prices_of(seen.variant).of_cards([card])
    # Translators: In a hint, after "Discard {card}."
    yield by_count("It costs {n} point.", "It costs {n} points.", cost)
    playable = within_reach(seen, card)
    if card not in playable:
        # Translators: In a hint, after "Discard {card}."
        yield message("It can never be played, because of a card that you discarded earlier.")
    elif lost := (seen.hand & playable) - within_reach(seen, card, without={card}) - {card}:
        # Translators: In a hint, after "Discard {card}." {cards} is one or more, later in the row.
        yield message("After that, your {cards} can never be played.", cards=listed(lost))
    elif len(seen.hand) > 1:
        # Translators: In a hint, after "Discard {card}."
        yield message("None of your other cards needs it.")


def _about_giving(seen: View, card: Card) -> Iterator[Message]:
    # Translators: A hint: hand this card to the player who is stuck. {card} is a card like 7♥.
    yield message("Give {card}.", card=card)
    others = within_reach(seen, card) - seen.hand
    waits = sum(card not in within_reach(seen, card, without={other}) for other in others)
    if len(seen.hand) == 1:
        yield _LAST_CARD
    elif waits:
        # Translators: After "Give {card}." It waits to be played. It does not wait to be given.
        yield by_count(
            "It must wait for {n} card that you do not hold.",
            "It must wait for {n} cards that you do not hold.",
            waits,
        )
    else:
        left = len(seen.hand) - 1
        # Translators: In a hint, after "Give {card}."
        yield by_count("You will have {n} card left.", "You will have {n} cards left.", left)
