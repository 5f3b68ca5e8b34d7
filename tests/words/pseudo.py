"""A made-up language with no Latin letters, in which any English that is left stands out."""

import gettext
import re
import string

from tests.words.catalogues import entries, extracted

LETTERS = str.maketrans(string.ascii_letters, "абцдефгхийклмнопщрстувшжыз" * 2)


class Pseudo(gettext.NullTranslations):
    """Translates the template's messages. A message that Babel did not find fails the test."""

    def __init__(self):
        super().__init__()
        self.known = entries(extracted())

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        assert (context, message) in self.known, f"the template lacks {message!r}"
        return disguised(message)

    def ngettext(self, singular, plural, n):
        assert (None, (singular, plural)) in self.known, f"the template lacks {singular!r}"
        return disguised(plural)


def disguised(message):
    return re.sub(r"(\{.*?\})|[^{]+", lambda part: part[1] or part[0].translate(LETTERS), message)


def english_in(text):
    """The Latin words in a text, except the letters that mark cards."""
    return [word for word in re.findall("[A-Za-z]+", text) if word not in ("A", "J", "Q", "K")]


PSEUDO = Pseudo()
