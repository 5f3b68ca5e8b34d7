"""What a player does on a turn, in the present tense and in the past tense.

Translators: No word may depend on {name} or {other}. Both are players, and either may be your word
for "you". A card that is drawn comes from the stock. {cards} go face up on the table.
"""

from badam_satti._words.messages import term

PLAYS = (
    # Translators: {name} is a player of unknown gender, or your word for "you". {card} is like 7♥.
    # If a verb or an ending would depend on the name, write every turn as a label. Players read
    # dozens of turns in a list, so keep each as short as "{name}: {card}".
    term("turn, now", "{name} plays {card}"),
    term("turn, past", "{name} played {card}"),
)
PASSES = (
    term("turn, now", "{name} passes"),
    term("turn, past", "{name} passed"),
)
DECLINES = (
    term("turn, now", "{name} declines the extra turn"),
    term("turn, past", "{name} declined the extra turn"),
)
DRAWS = (
    term("turn, now", "{name} passes, and draws {card}"),
    term("turn, past", "{name} passed, and drew {card}"),
)
DRAWS_UNSEEN = (
    term("turn, now", "{name} passes, and draws a card"),
    term("turn, past", "{name} passed, and drew a card"),
)
DISCARDS = (
    term("turn, now", "{name} discards {card}"),
    term("turn, past", "{name} discarded {card}"),
)
DISCARDS_UNSEEN = (
    term("turn, now", "{name} discards a card"),
    term("turn, past", "{name} discarded a card"),
)
GIVES = (
    term("turn, now", "{name} gives {card} to {other}"),
    term("turn, past", "{name} gave {card} to {other}"),
)
GIVES_UNSEEN = (
    term("turn, now", "{name} gives a card to {other}"),
    term("turn, past", "{name} gave a card to {other}"),
)
RESIGNS = (
    term("turn, now", "{name} resigns, and lays down {cards}"),
    term("turn, past", "{name} resigned, and laid down {cards}"),
)
IS_ELIMINATED = (
    term("turn, now", "{name} is eliminated, and lays down {cards}"),
    term("turn, past", "{name} got eliminated, and laid down {cards}"),
)
