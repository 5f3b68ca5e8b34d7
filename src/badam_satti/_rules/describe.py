"""A variant in plain sentences: one small function for each part of the rule book.

Translators: A rule of the game. {card} is like 7♥, and {any_card} is like "7♣, 7♦, 7♥ or 7♠".
Points for cards or passes are a penalty, unless the winner gets them.
"""

from collections.abc import Iterator

from badam_satti._model.cards import Card, Rank, Suit
from badam_satti._model.errors import instance, words_in
from badam_satti._model.options import BuildOrder, Direction, End, OnPass, Opening, Wrap
from badam_satti._model.scores import Source
from badam_satti._model.variant import Variant, prices_of
from badam_satti._words.languages import Language
from badam_satti._words.messages import Message, by_count, either, listed, message

_Lines = Iterator[Message]


def describe(variant: Variant, *, language: Language = "en") -> str:
    """Put the rules at a table into plain sentences, one rule to a line.

    Args:
        variant: The rules.
        language: One of `LANGUAGES`, or a gettext catalogue of your own.

    Examples:
        >>> print(bs.describe(bs.SHORT).splitlines()[0])
        The game is for 4 players.
    """
    instance("variant", variant, Variant)
    words = words_in(language)
    parts = _table, _opening, _rows, _turns, _passing, _after_a_pass, _ending, _scoring
    return "\n".join(words.say(line) for part in parts for line in part(variant))


def _sevens(variant: Variant) -> list[Card]:
    return [Card(variant.start_rank, suit) for suit in Suit]


def _table(variant: Variant) -> _Lines:
    fewest, most = variant.min_players, variant.max_players
    if fewest == most:
        yield by_count("The game is for {n} player.", "The game is for {n} players.", most)
    else:
        # Translators: A rule, as in "3 to 8 players".
        yield by_count(
            "The game is for {fewest} to {n} player.",
            "The game is for {fewest} to {n} players.",
            most,
            fewest=fewest,
        )
    if variant.direction is Direction.CLOCKWISE:
        yield message("The deal and the turns go clockwise.")
    else:
        yield message("The deal and the turns go anticlockwise.")
    if variant.two_packs:
        yield message("Two packs are shuffled together, so there are two of each card.")
    # Translators: A rule. {ranks} is like "A 2 3 4 5 6 7 8 9 10 J Q K".
    yield by_count(
        "The pack has {n} card. The order in each suit is {ranks}.",
        "The pack has {n} cards. The order in each suit is {ranks}.",
        len(variant.pack),
        ranks=" ".join(rank.code for rank in variant.ranks),
    )
    if variant.hand_size is not None:
        yield by_count(
            "Each player gets {n} card. The other cards lie face down in a pile, the stock.",
            "Each player gets {n} cards. The other cards lie face down in a pile, the stock.",
            variant.hand_size,
        )


def _opening(variant: Variant) -> _Lines:
    card, sevens = variant.opening_card, _sevens(variant)
    sentences = {
        Opening.NAMED_CARD: message("The player who has {card} starts, and must play that card."),
        Opening.ANY_HOLDER: message("Any player who has {any_card} may start by playing it."),
        Opening.AFTER_DEALER: message("The player after the dealer has the first turn."),
        Opening.DEALER: message("The dealer has the first turn."),
        # Translators: A rule. {cards} is like "7♣, 7♦, 7♥ and 7♠". {card} is one of them.
        Opening.LAID_OUT: message(
            "First, {cards} are put on the table. Then the player who had {card} starts."
        ),
    }
    if variant.two_packs:
        # Translators: A rule, with two packs. {card} is a card like 7♥.
        sentences[Opening.NAMED_CARD] = message(
            "The first player after the dealer who has {card} starts, and must play that card."
        )
        # Translators: A rule. {cards} is like "7♣, 7♦, 7♥ and 7♠". {card} is one of them.
        sentences[Opening.LAID_OUT] = message(
            "First, {cards} of both packs are put on the table. "
            "Then the first player after the dealer who had {card} starts."
        )
    sentence = sentences[variant.opening]
    yield sentence.filled(card=card, any_card=either(sevens), cards=listed(sevens))
    if variant.hand_size is not None and variant.opening is Opening.NAMED_CARD:
        # Translators: A rule. {card} is the card that must be played first, like 5♦.
        yield message(
            "If {card} is in the stock, the player after the dealer has the first turn. "
            "The players then pass until one of them can play that card.",
            card=card,
        )


def _rows(variant: Variant) -> _Lines:
    if variant.two_packs:
        # Translators: A rule, with two packs. {any_card} is like "7♣, 7♦, 7♥ or 7♠".
        rows = message(
            "Each suit has two rows on the table, and a card may go in either. "
            "A row starts with {any_card}."
        )
    else:
        rows = message("Each suit has one row on the table. A row starts with {any_card}.")
    yield rows.filled(any_card=either(_sevens(variant)))
    # Translators: A rule. It explains the word "fits", which many other messages use.
    yield message(
        "On your turn, you play one card that fits. "
        "A card fits if it starts a row, or if it comes next at either end of its row."
    )
    if variant.build_order is not BuildOrder.FREE:
        yield from _build_order(variant)
    ends = {"lowest": variant.ranks[0].code, "highest": variant.ranks[-1].code}
    if variant.wrap is Wrap.LINK:
        # Translators: A rule. For example, when 7 to K are on the table, both 6 and A fit.
        yield message(
            "When one side of a row reaches its last card ({lowest} or {highest}), "
            "the other side may also be played backwards, starting from its last card.",
            **ends,
        )
    elif variant.wrap is Wrap.TUNNEL:
        # Translators: A rule. For example, when 7 to K are on the table, A fits but 6 does not.
        yield message(
            "When one side of a row reaches its last card ({lowest} or {highest}), "
            "the other side must be played backwards, starting from its last card.",
            **ends,
        )


def _build_order(variant: Variant) -> _Lines:
    order, at = variant.build_order, variant.ranks.index(variant.start_rank)
    low, high = variant.ranks[at - 1].code, variant.ranks[at + 1].code
    if order in (BuildOrder.BOTH_FIRST, BuildOrder.LOW_THEN_HIGH):
        # Translators: A rule. {low} and {high} are ranks, like 6 and 8, or 10 and Q.
        yield message(
            "After the first card of a row, the next two cards must be {low} and {high}.",
            low=low,
            high=high,
        )
    if order is not BuildOrder.BOTH_FIRST:
        first, second = (high, low) if order is BuildOrder.HIGH_FIRST else (low, high)
        # Translators: A rule. {first} and {second} are ranks, like 6 and 8, or 10 and Q.
        yield message(
            "In each row, {first} must be played before {second}.", first=first, second=second
        )


def _turns(variant: Variant) -> _Lines:
    if variant.sevens_first:
        yield message("If you have a card that starts a row, you must play it before other cards.")
    if variant.several_cards:
        yield message("After each card, you may play another card that fits, or stop.")
    elif variant.extra_turn:
        # Translators: A rule. {ranks} is like "A or K".
        yield message(
            "After you play {ranks}, you get an extra turn. You do not have to use it.",
            ranks=either(
                rank.code for rank in dict.fromkeys([variant.ranks[0], variant.ranks[-1]])
            ),
        )


def _passing(variant: Variant) -> _Lines:
    # Translators: A rule. It explains the word "pass".
    yield message("If none of your cards fits, you pass: you play no card on that turn.")
    if variant.forced_play or variant.pass_limit == 0:
        yield message("If one of your cards fits, you must play.")
    else:
        yield message("You may also pass when you have a card that fits.")
    if variant.pass_limit is not None:
        yield by_count(
            "Each player has {n} pass for the whole game.",
            "Each player has {n} passes for the whole game.",
            variant.pass_limit,
        )
        # Translators: A rule. It explains the word "eliminated".
        yield message(
            "With no passes left, you must play. If you cannot, you are eliminated: "
            "you leave the game, and your cards go face up on the table."
        )
    elif not variant.forced_play:
        yield message(
            "If all the players pass one after another, the next player who can play must play."
        )


def _after_a_pass(variant: Variant) -> _Lines:
    match variant.on_pass:
        case OnPass.DISCARD:
            # Translators: A rule. It explains the word "discard".
            yield message(
                "When you pass, you discard a card: you put it aside, face down. "
                "That card can never be played."
            )
        case OnPass.GIFT:
            yield message("When you pass, the player before you gives you a card, face down.")
            yield message(
                "If all the players pass one after another, "
                "no more cards are given until a card is played."
            )
        case OnPass.BLOCK:
            # Translators: A rule. It explains the word "blocked".
            yield message(
                "When you pass, you are blocked: you miss your turns until another player passes."
            )
        case OnPass.DRAW:
            yield message(
                "When you pass, you draw the top card of the stock, if there is one. "
                "You cannot play it on the same turn."
            )


def _ending(variant: Variant) -> _Lines:
    if variant.on_pass is OnPass.DISCARD:
        # Translators: A rule. Every hand must be empty. It must not read as "when one hand is".
        yield message(
            "The game ends when nobody has cards left. The player with the fewest points wins."
        )
    elif variant.end is End.PLAY_OUT:
        yield message(
            "The first player to finish all their cards wins. "
            "The others keep playing for the other places."
        )
    else:
        yield message("The first player to finish all their cards wins, and the game ends.")


def _scoring(variant: Variant) -> _Lines:
    """A line for each price that the scheme sets. No scheme has sentences of its own."""
    prices = prices_of(variant)
    if prices.places is not None:
        yield from _places(variant)
    if prices.ante:
        yield by_count(
            "Before the deal, each player puts a stake of {n} point into the pot.",
            "Before the deal, each player puts a stake of {n} points into the pot.",
            prices.ante,
        )
    if prices.per_pass:
        yield by_count(
            "Each time that you pass, you put {n} point into the pot.",
            "Each time that you pass, you put {n} points into the pot.",
            prices.per_pass,
        )
    if prices.cards is not None:
        yield from _cards_that_count(variant)
        yield from _card_values({rank: prices.cards[rank - 1] for rank in variant.ranks})
    if prices.last_pass:
        yield by_count(
            "The last player who passed gets {n} more point.",
            "The last player who passed gets {n} more points.",
            prices.last_pass,
        )
    if prices.bonus:
        yield by_count(
            "The winner also gets a bonus of {n} point.",
            "The winner also gets a bonus of {n} points.",
            prices.bonus,
        )
    if prices.collects is Source.POT:
        yield message("The winner gets the pot, which has all the points that the players lost.")
    if variant.scheme.high_wins:
        yield message("Over several games, the highest total wins.")
    else:
        yield message("Over several games, the lowest total wins.")


def _places(variant: Variant) -> _Lines:
    if variant.end is End.FIRST_OUT:
        yield message("Among the other players, those with fewer cards left get better places.")
    points = listed((prices_of(variant).places or ())[: variant.max_players])
    # Translators: A rule. {points} is like "200, 150, 100 and 50".
    yield message("From first place to last place, the points are {points}.", points=points)


def _cards_that_count(variant: Variant) -> _Lines:
    prices = prices_of(variant)
    if prices.collects is Source.OTHERS_CARDS:
        yield message("The winner gets points for the cards that the other players still have.")
    if variant.on_pass is OnPass.DISCARD:
        yield message("Each player gets points for the cards that they discarded.")
    elif prices.sign > 0:
        yield message("The other players get points for the cards that they still have.")
    elif prices.sign < 0:
        # Translators: A rule. "The other players" are all except the winner.
        yield message("The other players lose points for the cards that they still have.")


def _card_values(values: dict[Rank, int]) -> _Lines:
    first, *others = dict.fromkeys(values.values())
    if not others:
        yield by_count("Each card is worth {n} point.", "Each card is worth {n} points.", first)
        return
    numbered = {rank: int(rank.code) for rank in values if rank.code.isdigit()}
    if numbered and numbered.items() <= values.items():
        # Translators: A rule. For example, a 4 is worth 4 points.
        yield message("Each card with a number is worth that number of points.")
        values = {rank: value for rank, value in values.items() if rank not in numbered}
    for points in dict.fromkeys(values.values()):
        ranks = either(rank.code for rank in values if values[rank] == points)
        # Translators: A rule. {ranks} is like "A", or like "J, Q or K".
        yield by_count(
            "Each {ranks} is worth {n} point.",
            "Each {ranks} is worth {n} points.",
            points,
            ranks=ranks,
        )
