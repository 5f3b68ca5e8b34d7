"""The words that a player can type in a game. They are read in all of our languages."""

from unicodedata import category, normalize

import badam_satti as bs
from badam_satti._model import spelling
from badam_satti._model.errors import words_in
from badam_satti._words.languages import Words
from badam_satti._words.messages import either, message, term

COMMANDS = {
    # Translators: The name of the move in which a player lays no card.
    "pass": term("move", "pass"),
    # Translators: One word that a player types, to see a good move. No two commands may be alike.
    "hint": term("command", "hint"),
    # Translators: What a player types to take back their last move. It must not mean "again".
    "undo": term("command", "undo"),
    # Translators: One word that a player types, to read the rules.
    "rules": term("command", "rules"),
    # Translators: One word that a player types, to give up this game. Keep it unlike "undo".
    "resign": term("command", "resign"),
    # Translators: One word that a player types, to have the cards shuffled and dealt again.
    "redeal": term("command", "redeal"),
    # Translators: One word that a player types, to leave the program. The game is kept for later.
    "quit": term("command", "quit"),
    # Translators: One word that a player types, to see the list of commands.
    "help": term("command", "help"),
    # Translators: One word that a player types, to end their turn and not take an extra turn.
    "decline": term("command", "decline"),
}
# Among these are the labels of the playground's buttons.
_OTHER_NAMES = {
    "pass": spelling.PASSES,
    "undo": ("मागे घ्या",),
    "resign": ("हार मानें", "હાર માનો"),
    "redeal": ("new game", "नई बाज़ी", "नवा डाव", "નવી બાજી"),
    "quit": ("exit",),
    "help": ("", "?"),
    "decline": ("stop", "decline the extra turn"),
}


def _plain(text: str) -> str:
    """One spelling for each command. As with cards, English words are not folded."""
    visible = "".join(char for char in text if category(char) != "Cf")
    words = spelling.bare_words(normalize("NFKC", visible))
    return " ".join(word if word.isascii() else spelling.folded(word) for word in words)


def command(typed: str) -> str | None:
    """The English name of the command that was typed, or `None` if it is no command."""
    typed = _plain(typed)
    for name, translated in COMMANDS.items():
        ours = (words_in(code).say(translated) for code in bs.LANGUAGES)
        if typed in map(_plain, (*ours, *_OTHER_NAMES.get(name, ()))):
            return name
    return None


def written(name: str, words: Words) -> str:
    """A command in the player's language, and in English for a keyboard without that script."""
    translated = words.say(COMMANDS[name])
    return name if translated == name else f"{translated} ({name})"


def how_to_play(words: Words) -> str:
    card = bs.Card.parse("7H")
    # Translators: Help in the terminal game. {code} is "7H", and {name} is that card's name.
    # {commands} is a list of words, like "pass, hint or quit".
    text = message(
        "Type a number from the menu, or a card such as {code} or {name}. "
        "You can also type {commands}.",
        code=card.code,
        name=card.text(language=words.catalogue),
        commands=either(written(name, words) for name in COMMANDS if name != "decline"),
    )
    return words.say(text)
