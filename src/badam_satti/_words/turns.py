"""What a player does on a turn, in the present tense and in the past tense."""

from badam_satti._words.messages import term

PLAYS = (
    # Translators: {name} is a player of unknown gender, or your word for "you". {card} is like 7♥.
    # If a verb or an ending would depend on the name, write every turn as a label. Players read
    # dozens of turns in a list, so keep each as short as "{name}: {card}".
    term("turn, now", "{name} plays {card}"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} played {card}"),
)
PASSES = (
    # Translators: No word may depend on {name}.
    term("turn, now", "{name} passes"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} passed"),
)
DECLINES = (
    # Translators: No word may depend on {name}. The player does not use it.
    term("turn, now", "{name} declines the extra turn"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} declined the extra turn"),
)
DRAWS = (
    # Translators: No word may depend on {name}. {card} comes from the stock.
    term("turn, now", "{name} passes, and draws {card}"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} passed, and drew {card}"),
)
DRAWS_UNSEEN = (
    # Translators: No word may depend on {name}. The card comes from the stock.
    term("turn, now", "{name} passes, and draws a card"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} passed, and drew a card"),
)
DISCARDS = (
    # Translators: No word may depend on {name}. {card} is put aside, face down.
    term("turn, now", "{name} discards {card}"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} discarded {card}"),
)
DISCARDS_UNSEEN = (
    # Translators: No word may depend on {name}. The card is put aside, face down.
    term("turn, now", "{name} discards a card"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} discarded a card"),
)
GIVES = (
    # Translators: No word may depend on {name} or {other}. Both are players.
    term("turn, now", "{name} gives {card} to {other}"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} gave {card} to {other}"),
)
GIVES_UNSEEN = (
    # Translators: No word may depend on {name} or {other}. Both are players.
    term("turn, now", "{name} gives a card to {other}"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} gave a card to {other}"),
)
RESIGNS = (
    # Translators: No word may depend on {name}. {cards} go face up on the table.
    term("turn, now", "{name} resigns, and lays down {cards}"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} resigned, and laid down {cards}"),
)
IS_ELIMINATED = (
    # Translators: No word may depend on {name}. {cards} go face up on the table.
    term("turn, now", "{name} is eliminated, and lays down {cards}"),
    # Translators: No word may depend on {name}, which may be your word for "you".
    term("turn, past", "{name} got eliminated, and laid down {cards}"),
)
