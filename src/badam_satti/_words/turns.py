"""What a player does on a turn, in the present tense and in the past tense."""

from badam_satti._words.messages import term

PLAYS = (
    # Translators: {name} is a player of unknown gender, and {card} is a card like 7♥. In Hindi,
    # Marathi and Gujarati a verb agrees with its subject. So for every turn, use a form in which
    # it does not, such as the perfect with ने, or a label like "Move of {name}: {card}".
    term("turn, now", "{name} plays {card}"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} played {card}"),
)
PASSES = (
    # Translators: No verb may show the gender of {name}.
    term("turn, now", "{name} passes"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} passed"),
)
DECLINES = (
    # Translators: No verb may show the gender of {name}. The player does not use it.
    term("turn, now", "{name} declines the extra turn"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} declined the extra turn"),
)
DRAWS = (
    # Translators: No verb may show the gender of {name}. {card} comes from the stock.
    term("turn, now", "{name} passes, and draws {card}"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} passed, and drew {card}"),
)
DRAWS_UNSEEN = (
    # Translators: No verb may show the gender of {name}. The card comes from the stock.
    term("turn, now", "{name} passes, and draws a card"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} passed, and drew a card"),
)
DISCARDS = (
    # Translators: No verb may show the gender of {name}. {card} is put aside, face down.
    term("turn, now", "{name} discards {card}"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} discarded {card}"),
)
DISCARDS_UNSEEN = (
    # Translators: No verb may show the gender of {name}. The card is put aside, face down.
    term("turn, now", "{name} discards a card"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} discarded a card"),
)
GIVES = (
    # Translators: No verb may show the gender of {name}. {other} is a player too.
    term("turn, now", "{name} gives {card} to {other}"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} gave {card} to {other}"),
)
GIVES_UNSEEN = (
    # Translators: No verb may show the gender of {name}. {other} is a player too.
    term("turn, now", "{name} gives a card to {other}"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} gave a card to {other}"),
)
RESIGNS = (
    # Translators: No verb may show the gender of {name}. {cards} go face up on the table.
    term("turn, now", "{name} resigns, and lays down {cards}"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} resigned, and laid down {cards}"),
)
IS_ELIMINATED = (
    # Translators: No verb may show the gender of {name}. {cards} go face up on the table.
    term("turn, now", "{name} is eliminated, and lays down {cards}"),
    # Translators: No verb may show the gender of {name}, which may be "You".
    term("turn, past", "{name} got eliminated, and laid down {cards}"),
)
