"""Brings the templates and the catalogues up to date: python -m tests.words.catalogues

The library and the playground each have a folder of catalogues. For each, this extracts the
messages from the source, merges them into each .po file, and compiles the .mo files. Then it lists
what is left to translate. The .mo files are committed, so that every way to install the package
has them without a build step.
"""

import ast
import sys
from datetime import UTC, datetime
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import badam_satti as bs
from badam_satti._words.languages import places_in

SOURCE = Path(bs.__file__).parent
PLAYGROUND = Path(__file__).parents[2] / "docs/playground"
# By the folder of source that they come from. The catalogues lie beside their template.
TEMPLATES = {
    SOURCE: SOURCE / "catalogues/badam_satti.pot",
    PLAYGROUND: PLAYGROUND / "catalogues/playground.pot",
}
TRANSLATED = [code for code in bs.LANGUAGES if code != "en"]
KEYWORDS = {"message": None, "term": ((1, "c"), 2), "by_count": (1, 2)}
HEADER = """\
# The messages that badam-satti shows to players.
# Keep each {place} in braces as it is, but move it to where your language needs it.
# A player's gender is not known, so choose sentences that need none. In Hindi, Marathi and
# Gujarati a verb agrees with its subject, so take care where the subject is a player or "you".
# A name may itself be your word for "you". If that word changes before an ending, make the name a
# label, as in "{name}: ...".
# {cards} is one card or a long list, so let no word depend on their number. Put a long list last.
# Read each message with a name and a card in it, and after the sentence that comes before it.
# Avoid a word that has a second meaning there. In Hindi, "can be played" may be "can go away".
#
# The words of the game. Use one translation for each, in every message.
#   rank: what a card is marked with (A, 2 to 10, J, Q or K). Keep these marks as they are.
#   row: the cards of one suit on the table. It starts with a seven and grows on both sides.
#   fits: a card fits if it can be put on the table now.
#   pass: to play no card on your turn.
#   pack: all the cards. deal: to give them out. stock: the cards that were not dealt.
#   draw: to take the top card of the stock. discard: to put a card aside, face down.
#   eliminated: put out of the game for passing too often. resign: to give up the game.
#   turn: a player's time to play. Marathi's usual word also means a woman's period, so avoid it.
#   blocked: made to miss turns. It stands beside a player's name, so do not say "turn stopped".
#   place: first, second and so on. The word must not suggest the number on a card.
#   pot: points that the winner gets from all the players.
#   stake: the points that each player puts into the pot at the start. It is not a donation.
# Write the name of a game, such as Cinquillo, by its sound in your own script. Badam Satti and
# Badam Saat are two different games in the list, so keep their names apart."""


def extracted(source=SOURCE):
    """A new template. It has no line numbers and a fixed date, so only its messages can change."""
    template = Catalog(
        project="badam-satti",
        version="1",
        header_comment=HEADER,
        msgid_bugs_address=" ",
        creation_date=datetime(2026, 12, 26, tzinfo=UTC),
    )
    for file, _, text, notes, context in extract_from_dir(
        source,
        keywords=KEYWORDS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
        directory_filter=lambda _: True,  # Babel would skip folders whose names start with "_"
    ):
        notes = notes or shared_note(source / file)
        template.add(text, auto_comments=[" ".join(notes)] if notes else [], context=context)
    for title, explained in declared(source):
        where = "In the form of house rules:"
        template.add(title, auto_comments=[f"{where} a title for “{explained}”"], context="form")
        template.add(explained, auto_comments=[f"{where} the help for “{title}”."], context="form")
    return template


@cache
def shared_note(path):
    """The lines of the note that a file's docstring gives for its messages."""
    docstring = ast.get_docstring(ast.parse(path.read_text(encoding="utf-8"))) or ""
    return docstring.partition("\nTranslators: ")[2].splitlines()


def declared(source):
    """The title and help in each `Choice(...)` and `rule(...)`. Each is the note for the other."""
    for path in sorted(source.glob("_*/*.py")):
        code = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(code if "Choice(" in code or "rule(" in code else "")):
            match node:
                case ast.Call(ast.Name("Choice" | "rule"), [title, explained, *_]):
                    yield ast.literal_eval(title), ast.literal_eval(explained)


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path, catalogue):
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)


def compiled(catalogue):
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def entries(catalogue):
    """The messages by context and English text, without the header."""
    return {(entry.context, entry.id): entry for entry in catalogue if entry.id}


def without_notes(template):
    return [entry.id for entry in entries(template).values() if not entry.auto_comments]


def faults(catalogue, template):
    """What a translator still has to do in this catalogue."""
    ours = entries(catalogue)
    for key, wanted in entries(template).items():
        english = wanted.id[-1] if wanted.pluralizable else wanted.id
        entry = ours.get(key)
        forms = entry and (entry.string if entry.pluralizable else [entry.string])
        if not forms or not all(forms):
            yield f"not translated: {english}"
        elif entry.fuzzy:
            yield f"fuzzy: {english}"
        elif any(places_in(form) != places_in(english) for form in forms):
            yield f"wrong places: {english}"


def update(source):
    """Write one template and its catalogues, and give what is left to do."""
    template = extracted(source)
    write(TEMPLATES[source], template)
    left = [f"no note for translators: {text}" for text in without_notes(template)]
    for code in TRANSLATED:
        path = TEMPLATES[source].with_name(f"{code}.po")
        catalogue = read(path)
        catalogue.update(template)
        write(path, catalogue)
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        left += [f"{source.name} {path.name}: {fault}" for fault in faults(catalogue, template)]
    return left


def main():
    sys.exit("\n".join(line for source in TEMPLATES for line in update(source)) or None)


if __name__ == "__main__":
    main()
