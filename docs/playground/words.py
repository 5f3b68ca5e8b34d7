"""Everything that the playground itself says to a player. The library says the rest.

Each entry is a whole label or sentence, and `{name}` marks a place to fill. The translations are
in catalogues/, which `python -m tests.words.catalogues` brings up to date. The site's build puts
the words into the page too, because the page must speak before Python has loaded.
"""

import gettext
from functools import cache
from pathlib import Path

LANGUAGE_NAMES = {"en": "English", "hi": "हिन्दी", "mr": "मराठी", "gu": "ગુજરાતી"}


def message(text: str) -> str:
    """Mark a message, so that Babel can extract it, as it does the library's."""
    return text


ENGLISH = {
    # Translators: The name of the list of languages. A screen reader says it.
    "language": message("Language"),
    # Translators: Shown above the table while the page loads.
    "about": message("This game is the Python library itself, running in your browser."),
    # Translators: {done} and {total} are numbers of megabytes.
    "loading": message("Loading Python: {done} of about {total} MB…"),
    # Translators: Follows that sentence, if nothing has happened for a long time.
    "slow": message("This is taking a long time. You can keep waiting, or try again."),
    # Translators: The page could not start. One of the next three sentences follows this one.
    "failed": message("Python could not run here. Check your connection, and try again."),
    # Translators: Why the page could not start. {file} is the name of a file.
    "incomplete": message("The file {file} did not arrive in full."),
    # Translators: Why the page could not start. {status} is a number, such as 404.
    "bad_status": message("The request for {file} gave error {status}."),
    # Translators: Why the page could not start. {detail} is a technical message, in English.
    "crashed": message("Python stopped with this error: {detail}"),
    # Translators: A button that loads the page's files again.
    "retry": message("Try again"),
    #
    # The buttons beside the table. Five of them share one line on a phone.
    #
    # Translators: A small button: play no card. Use the same word as the library's hint "Pass."
    "pass": message("Pass"),
    # Translators: A small button that suggests a move. Keep it short.
    "hint": message("Hint"),
    # Translators: A small button that takes back the player's last move. Keep it short, and avoid
    # a word that also means "again". The terminal game must accept the same word.
    "undo": message("Undo"),
    # Translators: A small button: give up this game. Keep it short, and unlike the word for
    # "Undo". The terminal game must accept the same word.
    "resign": message("Resign"),
    # Translators: A small button that deals again. Keep it short.
    "again": message("New game"),
    # Translators: A button that lists the player's mistakes after a game.
    "mistakes": message("Show my mistakes"),
    # Translators: A screen reader says this for a card in the hand. {card} is a card's name.
    "play_card": message("Play {card}"),
    # Translators: A screen reader says this for a card to put face down. {card} is a card's name.
    "discard_card": message("Discard {card}"),
    # Translators: A screen reader says this for a card to give to a bot. {card} is a card's name.
    "give_card": message("Give {card}"),
    # Translators: A screen reader says this for the card that the player drew or was given last.
    # {card} is a card's name, or a label such as "Play {card}".
    "new_card": message("{card} (new in your hand)"),
    #
    # The game
    #
    # Translators: The name of the person's own seat. It fills {name} in the library's sentences,
    # like any other name. So use a noun: with a word for "you", those sentences would be wrong.
    "you": message("Player"),
    # Translators: The name of a computer player. {number} is 1, 2, 3 and so on. Keep it short.
    "bot": message("Bot {number}"),
    # Translators: Shown above the table. {rank} is the sign on a card, such as 7 or J.
    "aim": message("Each row starts with its {rank}. Be the first to play all your cards."),
    # Translators: Shown above the table, where a stuck player puts a card face down and gets its
    # points. {rank} is the sign on a card, such as 7 or J.
    "aim_discard": message(
        "Each row starts with its {rank}. To win, keep your discards' total low."
    ),
    # Translators: {name} is a computer player, such as "Bot 2".
    "their_turn": message("It is the turn of {name}."),
    # Translators: The cards that the player may play are coloured gold.
    "your_turn": message("It is your turn. Pick a gold card."),
    # Translators: {button} is the label of the button "Pass".
    "may_pass": message("It is your turn. Pick a gold card, or press {button}."),
    # Translators: The player has earned an extra turn. {button} is the label of the button "Pass".
    "extra_turn": message("You may play again. Pick a gold card, or press {button}."),
    # Translators: {name} is a computer player who has no card that fits.
    "give": message("{name} is stuck. Pick any card in your hand to give away."),
    # Translators: The player has no card that fits, and must put one face down.
    "discard": message("You are stuck. Pick any card in your hand to discard."),
    # Translators: The block is a marker that the last player to pass holds. In Marathi, avoid
    # "पाळी बंद", which also means that a woman's periods have stopped.
    "blocked": message("You have the block. You miss your turns until a bot passes."),
    # Translators: The end of a game.
    "you_won": message("You won."),
    # Translators: The end of a game, in which the player and a bot are both first.
    "you_share": message("You share the win."),
    # Translators: The end of a game. {name} is a bot. {place} and {players} are numbers.
    "they_won": message("{name} won. You are in place {place} of {players}."),
    # Translators: The end of a game. {place} and {players} are numbers.
    "they_share": message("Several bots share the win. You are in place {place} of {players}."),
    # Translators: A short heading in the table of scores: a player's rank, such as 1 for first.
    "place": message("Place"),
    # Translators: A short heading in the table of scores: the players' names.
    "name": message("Name"),
    # Translators: A short heading in the table of scores.
    "points": message("Points"),
    # Translators: A short heading in the table of scores: how each player got their result.
    "why": message("Reason"),
    # Translators: A mark in the table of scores: too many passes put this player out. Use the same
    # word as the library's picture.
    "eliminated": message("eliminated"),
    # Translators: A mark in the table of scores: this player gave up. Use the same word as the
    # library's picture.
    "resigned": message("resigned"),
    # Translators: The answer to the button "Undo", before the player's first move.
    "nothing_to_undo": message("You have made no move to undo."),
    # Translators: A question after the button "Resign". Use the word that is on that button.
    "confirm_resign": message("Do you want to resign this game?"),
    # Translators: A question before a new game takes the place of one that is not finished.
    "confirm_leave": message("This game is not finished. Do you want to leave it?"),
    # Translators: Shown while the computer works out a hint, or the player's mistakes.
    "thinking": message("Please wait…"),
    # Translators: The answer to the button "Show my mistakes", if there were none.
    "no_mistakes": message("None of your moves was a clear mistake."),
    #
    # The settings
    #
    # Translators: The label of a list of games, such as Badam Satti and Cinquillo.
    "game": message("Game"),
    # Translators: A game in that list. Two packs of cards are shuffled together. Keep it short.
    "big_table": message("Two packs, up to 16 players"),
    # Translators: The label of a list of numbers: how many play.
    "players": message("Players"),
    # Translators: The label of a list of computer players, from weak to strong.
    "opponents": message("Opponents"),
    # Translators: The weakest of four kinds of opponent.
    "bot_random": message("Easy: plays at random"),
    # Translators: The second of four kinds of opponent. The tips are simple rules of good play.
    "bot_tips": message("Medium: follows four tips"),
    # Translators: The third of four kinds of opponent.
    "bot_heuristic": message("Hard: judges each card"),
    # Translators: The strongest of four kinds of opponent. It tries out what may happen next.
    "bot_search": message("Hardest: looks ahead"),
    # Translators: The label of a box. The same number always deals the same cards.
    "seed": message("Deal number"),
    # Translators: Shown in the empty "Deal number" box: the page will pick a number. One word.
    "any_seed": message("any"),
    # Translators: A button that deals the cards.
    "deal": message("Deal"),
    # Translators: Shown under the settings. {number} is the number in "Deal number".
    "dealt": message("The game on the table is deal number {number}."),
    # Translators: Shown under the settings during a game. The number would give away the cards.
    "dealt_secret": message("You will see this game's deal number when the game is over."),
    # Translators: Shown under the settings. A record is a game that was saved as text.
    "loaded": message("The game on the table was loaded from a record."),
    # Translators: Shown under the settings. {button} is the label of the button "Deal".
    "not_dealt": message("These settings are for your next game. Press {button} to start it."),
    # Translators: Shown under the settings. {panel} is the heading "House rules".
    "bad_rules": message("These rules cannot be played. Open “{panel}” to see why."),
    # Translators: What is wrong with a link that someone shared.
    "bad_players": message("The number of players must be a whole number, such as 4."),
    # Translators: What is wrong with a link that someone shared.
    "bad_opponents": message("The playground has no such opponents."),
    # Translators: What is wrong with the text in the "Deal number" box.
    "bad_seed": message("This deal number cannot be used. Type a whole number, such as 4."),
    # Translators: The heading of the form in which players choose their own rules.
    "house": message("House rules"),
    # Translators: A button that starts a game with the rules in the form.
    "play_rules": message("Play these rules"),
    # Translators: The label of a box of code. Python is a programming language.
    "python": message("These rules in Python"),
    # Translators: The label of a box of code. TOML is a file format.
    "toml": message("These rules as a TOML file"),
    #
    # The panels under the settings
    #
    # Translators: A heading.
    "rules": message("The rules of the game on the table"),
    # Translators: The heading of a table of percentages, with a row for each hidden card.
    "odds": message("The chance that each bot holds a card"),
    # Translators: The heading of the first column in that table. It lists playing cards.
    "card": message("Card"),
    # Translators: The heading of the last column in that table: the cards that were not dealt.
    "stock": message("Stock"),
    # Translators: The heading of the last column in that table: the cards that were put face down.
    "discarded": message("Discarded"),
    # Translators: A note above that table, in a game with two packs. Keep "×2" as it is.
    "both_hidden": message(
        "×2 means that the bots hold two such cards. Each of the two has the chances in that row."
    ),
    # Translators: A note above that table, when there were too many ways to count them all.
    "not_exact": message("These chances are estimates. An exact count would take too long."),
    # Translators: The heading of a list of all the turns in this game.
    "moves": message("The moves so far"),
    # Translators: A heading.
    "share": message("Share, save or load a game"),
    # Translators: The label of a box that holds a web address.
    "link_to_table": message("A link to the rules and the deal that are on the table"),
    # Translators: The label of a box that holds a web address.
    "link_to_settings": message("A link that deals a new game with the settings above"),
    # Translators: The label of a box. A record is a game that was saved as text.
    "record": message("The record of the game on the table. It shows all the hidden cards."),
    # Translators: Shown in place of a link or a record. {button} is the label of the button "Copy".
    "secret": message("This gives away every hand, so it is hidden until you press {button}."),
    # Translators: Shown when the page opens. {panel} is the heading "Share, save or load a game".
    "others": message("You have more unfinished games. Find them under “{panel}”."),
    # Translators: A button that opens an unfinished game. {game} is a name, such as "Cinquillo".
    # {players} and {moves} are numbers.
    "open_other": message("Go back to {game} (players: {players}, moves: {moves})"),
    # Translators: Shown after that button, if the page cannot read the game that it kept.
    "bad_other": message("That saved game is damaged, so it cannot be opened."),
    # Translators: The label of an empty box. A record is a game that was saved as text.
    "paste": message("Paste a record here"),
    # Translators: A button that opens the game in the record that was pasted.
    "load": message("Load it"),
    # Translators: A button under a box of text. It copies the text.
    "copy": message("Copy"),
    # Translators: Shown beside the button "Copy", after it worked.
    "copied": message("Copied."),
    # Translators: Shown beside the button "Copy", if the browser did not let the page copy.
    "selected": message("The text is selected. Copy it with your keyboard."),
    # Translators: Shown beside the button "Copy", if the box is empty because a setting is wrong.
    "nothing_to_copy": message("Correct the settings first."),
    # Translators: Shown beside the button "Load it", if the box is empty.
    "nothing_to_load": message("The box is empty. Paste a record into it first."),
    # Translators: Shown after the player opened a link that someone shared.
    "bad_link": message(
        "That link is damaged or cut off, so your game has not changed. "
        "Ask for the whole link again."
    ),
    # Translators: Shown beside the button "Load it". A record is a game that was saved as text.
    "bad_record": message(
        "That record cannot be read, so your game has not changed. "
        "Copy the whole record, and paste it again."
    ),
    # Translators: Shown when the page opens, if it cannot read the game that it kept.
    "bad_save": message("Your saved game is damaged, so this is a new game."),
    # Translators: A warning. A record is a game that was saved as text.
    "not_kept": message("This browser cannot save the game. Copy its record before you leave."),
}


@cache
def words_in(language: str) -> dict[str, str]:
    """The same words in one of `LANGUAGE_NAMES`."""
    if language == "en":
        return ENGLISH
    with (Path(__file__).parent / "catalogues" / f"{language}.mo").open("rb") as file:
        catalogue = gettext.GNUTranslations(file)
    return {key: catalogue.gettext(text) for key, text in ENGLISH.items()}


def say(language: str, key: str, **places: object) -> str:
    return words_in(language)[key].format(**places)
