"""Everything that the playground itself says to a player. The library says the rest.

Each entry is a whole label or sentence, and `{name}` marks a place to fill. The site's build puts
`WORDS` into the page too, because the page must speak before Python has loaded.
"""


def message(text: str) -> str:
    """Mark a message, so that Babel can extract it, as it does the library's."""
    return text


WORDS = {
    # Loading
    "about": message("This is the library itself, running in your browser."),
    "loading": message("Loading Python: {done} of about {total} MB…"),
    "failed": message("Python could not run here. Check your connection, and try again."),
    "unreached": message("The file {file} did not arrive."),
    "cut_short": message("The download of {file} was cut short."),
    # Translators: {status} is a number, such as 404.
    "bad_status": message("The request for {file} gave error {status}."),
    "stalled": message("The download has stalled."),
    # Translators: {detail} is a technical message, in English.
    "crashed": message("Python stopped with this error: {detail}"),
    "damaged_file": message("A file arrived damaged."),
    "retry": message("Try again"),
    # The buttons beside the table
    "pass": message("Pass"),
    "hint": message("Hint"),
    "undo": message("Undo"),
    "resign": message("Resign"),
    "again": message("New game"),
    "mistakes": message("What should I have played?"),
    # Translators: a screen reader says these three for a card in the player's hand.
    "play_card": message("Play {card}"),
    "discard_card": message("Discard {card}"),
    "give_card": message("Give {card}"),
    # The game
    # Translators: the name of the player's own seat.
    "you": message("You"),
    "bot": message("Bot {number}"),
    # Translators: {rank} is the sign on a card, such as 7 or J.
    "aim": message("Each suit's row starts with its {rank}. Be the first to play all your cards."),
    "aim_discard": message(
        "Each suit's row starts with its {rank}. Discard the fewest points to win."
    ),
    "their_turn": message("{name} is playing."),
    "your_turn": message("It is your turn. Pick a gold card."),
    "may_pass": message("It is your turn. Pick a gold card, or press Pass."),
    "extra_turn": message("You may play again. Pick a gold card, or press Pass to end your turn."),
    "extra_turn_stuck": message("No other card of yours fits. Press Pass to end your turn."),
    "stuck": message("None of your cards fits. Press Pass."),
    "stuck_eliminated": message(
        "No card fits and you have no passes left. Press Pass to drop out."
    ),
    "stuck_discard": message("None of your cards fits. Press Pass, and then discard a card."),
    "stuck_gift": message("None of your cards fits. Press Pass. You may be given a card."),
    "stuck_block": message("None of your cards fits. Press Pass. You will take the block."),
    "give": message("{name} is stuck. Pick any card in your hand to give away."),
    "discard": message("You are stuck. Pick any card in your hand to discard."),
    "blocked": message(
        "You passed, so you have the block. You miss your turns until a bot passes."
    ),
    "you_won": message("You won."),
    "you_share": message("You share the win."),
    "they_won": message("{name} won. You are in place {place} of {players}."),
    "they_share": message("Several bots share the win. You are in place {place} of {players}."),
    "nothing_to_undo": message("You have made no move to undo."),
    "confirm_resign": message("Do you want to resign this game?"),
    "confirm_discard": message("Do you want to throw away the game in progress?"),
    "thinking": message("The search is trying each of your choices in many deals. Please wait…"),
    "no_mistakes": message("None of your moves was clearly worse than another."),
    # The settings
    "game": message("Game"),
    "players": message("Players"),
    "opponents": message("Opponents"),
    "bot_random": message("Easy: plays at random"),
    "bot_tips": message("Medium: follows the four tips"),
    "bot_heuristic": message("Good: weighs each card"),
    "bot_search": message("Best: looks ahead"),
    "seed": message("Deal number"),
    # Translators: shown in the empty "Deal number" box.
    "any_seed": message("any"),
    # Translators: a button that deals the cards.
    "deal": message("Deal"),
    "dealt": message("The game on the table is deal number {number}."),
    "loaded": message("The game on the table was loaded from a record."),
    "not_dealt": message("These settings are for your next game. Press Deal to start it."),
    "bad_rules": message("These rules cannot be played. Open “House rules” to see why."),
    "bad_players": message("The number of players must be a whole number, such as 4."),
    "bad_seed": message("The deal number must be a whole number, such as 4."),
    "house": message("House rules"),
    # Translators: shown in an empty box of the form, such as "Pass limit".
    "no_value": message("none"),
    "play_rules": message("Play these rules"),
    "python": message("These rules in Python"),
    "toml": message("These rules as a TOML file"),
    # The panels under the settings
    "rules": message("The rules of the game on the table"),
    "odds": message("Who holds what: the odds"),
    "card": message("Card"),
    "moves": message("The moves so far"),
    "share": message("Share, save or load a game"),
    "link_to_table": message("A link to the rules and the deal that are on the table"),
    "link_to_settings": message("A link that deals a new game with the settings above"),
    "record": message("The record of the game on the table. It shows every hand."),
    "paste": message("Paste a record here"),
    "load": message("Load it"),
    "copy_python": message("Copy the Python"),
    "copy_toml": message("Copy the TOML"),
    "copy_link": message("Copy the link"),
    "copy_record": message("Copy the record"),
    "copied": message("Copied."),
    "selected": message("The text is selected. Copy it with your keyboard."),
    "nothing_to_copy": message("Correct the settings first."),
    # Translators: in the next three, {detail} is a technical message, in English.
    "bad_link": message("That link is damaged, so here is the game that you had. ({detail})"),
    "bad_record": message("That is not a whole game record, so your game is as it was. ({detail})"),
    "bad_save": message("Your saved game is damaged, so this is a new game. ({detail})"),
    "not_kept": message("This browser cannot save the game. Copy its record before you leave."),
}


def say(key: str, **places: object) -> str:
    return WORDS[key].format(**places)
