"""Cards as people type them in chat. To misread a card is worse than to refuse it."""

import itertools
import re
import string

import pytest

import badam_satti as bs
from badam_satti._model import spelling, vocabulary
from badam_satti._words.languages import catalogue_of
from tests.helpers import card, cards
from tests.rules.examples import refused

RANKS = {word: at + 1 for at, row in enumerate(vocabulary.RANKS) for word in row.split()}
SUITS = {
    word: suit for suit, row in zip(bs.Suit, vocabulary.SUITS, strict=True) for word in row.split()
}
ROWS = [
    *vocabulary.RANKS,
    *vocabulary.SUITS,
    vocabulary.JOINERS,
    vocabulary.ANDS,
    f"{vocabulary.PASSES} pass",
]
MARKS = "\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"


def index(text):
    return spelling.card(spelling.bare_words(text))


def assert_read(text, expected):
    assert card(text) == bs.parse_move(text) == expected, text
    assert cards(text) == {expected}, text


def assert_refused(text):
    for parse in (card, cards, bs.parse_move):
        with pytest.raises(bs.BadamSattiError):
            parse(text)


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("AS", "hukum ka ekka|हुक्म का इक्का|Hukoom Kaa Ikaa|ispikcha ekka|kalino ekko|spade no ekko"),
        ("QS", "kaali raani|spade ki queen|kaalee nee raanee|इसपिक चि राणि|કાલીનું બેગમ"),
        ("7H", "badam satti|paan 7|7 PAN|badam sat|panchi satti"),
        ("7H", "badaamchi sati|lal no 7|सत्ति दील|લાલની સતિ|satti of dil"),
        ("JC", "chidi ka gulam|चिडी का ग़ुलाम|chiḍi ghulaam|kilwar J|ફૂલી ગલો"),
        ("8H", "बदाम आठ|पान का अठ्ठा|લાલનો અટ્ઠો|dil ka atha"),
        ("5D", "ईंट पांच|इँट पाँच|ચોકટ પાઁચ|int paanch"),
        ("9C", "falli nawwi|किलवर नउ"),
        ("6D", "chaukat chakka|ચરકટ છ|chokat chha|eet chchakka|chaukatchi saha"),
        ("2H", "paan dukka"),
        ("10H", "paan dassa|paan dasa|badam daha|badam dashshi|पान की दैल्ली"),
        ("9H", "पान की नैल्ली|paan nehli"),
        ("8H", "पान की अत्ठी|લાલનો અત્ઠો|badam aththi"),
        ("7C", "kilavar satti"),
        ("7D", "chokdi satto"),
        ("AS", "ispikchaa ekka"),
        ("3H", "teen of hearts"),
        ("7H", "7:hearts:|:hearts: 7|7 :Heart:|:heart_suit:7|seven of :hearts:|*7:hearts:*"),
        ("QC", "Q:clubs:"),
        ("10D", "10 :diamonds:"),
        ("KS", "K:spades:"),
    ],
)
def test_cards_as_people_type_them(code, texts):
    for text in texts.split("|"):
        assert_read(text, card(code))
        assert cards(f"2c {text} KD") == cards(f"2C {code} KD")


def test_every_word_is_read_in_every_place():
    for word, rank in RANKS.items():
        for text in (f"{word} ♠", f"kali {word}", f"hukum ka {word.upper()}"):
            assert_read(text, bs.Card(rank, bs.Suit.SPADES))
    for word, suit in SUITS.items():
        for joiner in vocabulary.JOINERS.split():
            assert card(f"{word}{joiner} 9") == card(f"{word} {joiner} 9") == bs.Card(9, suit)
        assert_read(f"9 {word}", bs.Card(9, suit))


CONSONANTS = dict(
    pair.split(":")
    for pair in "क:k ग:g च:ch छ:chh ज:j ट:t ठ:th ड:d ण:n त:t द:d न:n प:p फ:f,ph ब:b म:m य:y र:r "  # noqa: SIM905
    "ल:l ळ:l व:v,w श:sh स:s ह:h ड़:d,r ग़:g,gh".split()
)
VOWELS = dict(
    pair.split(":")
    for pair in "अ:a आ:a,aa ा:a,aa इ:i ि:i ई:ee ी:i,ee ु:u ऊ:u,oo ू:u,oo ए:e े:e ै:ai ो:o "  # noqa: SIM905
    "औ:au ौ:au ्: ं:n ँ:n".split()
)


def in_latin_letters(word):
    """The usual spellings of a word, worked out from its letters and not from our lists."""
    # Unicode has Gujarati in the same order as Devanagari. Its last nasal mark is not written.
    word = "".join(chr(ord(c) - 0x180) if c >= "\u0a80" else c for c in word).removesuffix("ं")
    letters, sounds = re.findall(".\u093c?", word), []
    for at, (letter, after) in enumerate(itertools.pairwise([*letters, None])):
        sounds.append((CONSONANTS | VOWELS)[letter].split(","))
        if letter in CONSONANTS and (after in (*CONSONANTS, "ं", "ऊ") or len(letters) == 1):
            # A consonant has its own "a". In the middle of a long word, that is often silent.
            silent = at > 0 and letters[at - 1] != "्" and at + 2 < len(letters)
            sounds.append(["a", ""] if silent else ["a"])
    return map("".join, itertools.product(*sounds))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.split()[-1])
def test_every_word_in_its_own_script_is_read_in_latin_letters_too(row):
    spellings = {
        latin for word in row.split() if not word.isascii() for latin in in_latin_letters(word)
    }
    assert spellings
    for latin in spellings:
        (listed,) = spelling.bare_words(latin)
        assert listed in row.split(), latin


def test_no_two_cards_share_a_spelling():
    """Each pair of words is its own card, in both orders, and no rank is a suit or a card."""
    ranks, suits = spelling.RANK_INDEX, spelling.SUIT_INDEX
    assert not {*ranks} & {*suits}
    for word in (*ranks, *suits):
        assert_refused(word)
    listed = {word: spelling.bare_words(word) for word in (*ranks, *suits)}
    for rank, suit in itertools.product(ranks, suits):
        either_way = listed[rank] + listed[suit], listed[suit] + listed[rank]
        english = {rank, suit} & {*vocabulary.ALSO_ENGLISH.split()}
        meant = {13 * suits[suit] + ranks[rank]}
        assert set(map(spelling.card, either_way)) in (meant, english and {None}), (rank, suit)


@pytest.mark.parametrize("text", ["saha", "daha", "dasa", "7H, saha", "SAHA 7H"])
def test_a_rank_is_never_read_as_two_aces_that_run_together(text):
    assert_refused(text)


@pytest.mark.parametrize(
    "form",
    "*{}*|_{}_|`{}`|**{}**|__{}__|*{}|{}_|*_{}_*|```\n{}\n```|*{}*.|*{}!*|[*{}*]|*“{}”*".split("|"),  # noqa: SIM905
)
def test_marks_for_bold_italics_and_code_are_ignored(form):
    for text in ("7H", "7♥", "paan 7", "बदाम सत्ती", "*paan* _7_"):
        assert_read(form.format(text), card("7H"))
    assert card(form.format("7Hb")) == card("7Hb")
    assert bs.parse_move(form.format("pass")) is bs.PASS
    assert cards(form.format("7H, kali rani")) == cards("7H QS")


@pytest.mark.parametrize("word", [*vocabulary.ANDS.split(), "and", "AND", "&", "aani", "आणी"])
def test_a_list_may_have_a_joining_word(word):
    for form in ("KH {} 3S", "KH, {} 3S.", "KH,{} 3S", "*KH* {} `3S`", "[paan raja {}\n3 kali]"):
        assert cards(form.format(word)) == cards("KH 3S")
        with refused("is not a move"):
            bs.parse_move(form.format(word))


def test_no_two_words_with_different_meanings_fold_into_one():
    meanings = {}
    for row in ROWS:
        for word in row.split():
            assert spelling.bare_words(word)[0] in row.split(), word
            key = word if word in vocabulary.NOT_FOLDED.split() else spelling.folded(word)
            assert meanings.setdefault(key, row) == row, word
    for suit, joiner in itertools.product(SUITS, vocabulary.JOINERS.split()):
        assert spelling.folded(suit + joiner) not in meanings
    for word in {*spelling.RANK_INDEX, *spelling.SUIT_INDEX, "of"} - {*RANKS, *SUITS}:
        assert spelling.folded(word) not in meanings
        assert spelling.bare_words(word) == [word]


@pytest.mark.parametrize(
    "texts",
    [
        "paan do|पान दो|paan ek|लाल बे|ek|das minute|raja|satti|paan|teen patti|kali chai|lal paan",
        "mere paas|paas aao|pas de|मेरे पास|paas 7|past|pause|pais|पस",
        "dil se|dil ka|hukum karo|raja rani|raja ka dil|paan ka 7 do|nahi 7H|7H?|kalika|panchi",
        "spades no queen|hearts no 7|h no a|no hearts|no 7",
        "a pan|two pan|tin hearts|sat club|dill queen|int a|king of dill|tin pan|pan no ace",
        "quin of spades|tenn hearts|tvo clubs|king of cllubs|seven off hearts|aa h|kk s|7 hh|77H",
        "badam sathi|hukm ka akka|paan sattti|paan saaat|diil 7|पान सतत|पन सत्ता|बदाम पच|પન 7",
        "~7H~|~~7H~~|*~7H~*|~paan 7~|7H~|7\u0336H\u0336|<s>7H</s>|*|2*7H|7H * 2|2 * ♥|7H _ 9H",
        "ok 7H|not 7H|*not* 7H|7H or 8H|7H and|and 7H|and|7 and 8 of hearts|paan 7 aur 8",
        "7:hearts|7:broken_heart:|:hearts:|7:hearts::spades:|it 7|7 it|paan cha|paan chaa",
        "paan7|badamsatti|7.H|.7H|7H..|7H ...|[7H, ...]|1. 7H|!7H|.|!|[.]|7H\u2060",
    ],
)
def test_talk_and_near_misses_are_refused(texts):
    for text in texts.split("|"):
        assert_refused(text)


def test_the_only_short_words_that_are_cards_are_the_codes():
    letters = string.ascii_lowercase
    short = ("".join(word) for n in (1, 2, 3) for word in itertools.product(letters, repeat=n))
    read = {word for word in short if index(word) is not None}
    assert read == {w for rank in "atxjqk" for suit in "cdhs" for w in (rank + suit, suit + rank)}


@pytest.mark.parametrize("text", ["paas", "Pas", "PASS!", "पास।", "પાસ.", "\u200e(paas)"])
def test_the_pass(text):
    assert bs.parse_move(text) is bs.PASS


@pytest.mark.parametrize("form", ["{}.", "{}!", "{}!!!", "{} ।", "{}！\n", "“{}.”", "[{}]. "])
def test_the_mark_that_ends_a_sentence_is_ignored(form):
    for text in ("7H", "7♥\ufe0f", "paan 7", "बदाम सत्ती", "🂷"):
        assert_read(form.format(text), card("7H"))
    assert cards(form.format("7H, kali rani")) == cards("7H QS")


@pytest.mark.parametrize("mark", MARKS)
def test_the_invisible_marks_of_chat_programs_are_ignored(mark):
    for text in ("10H", "[paan ka dahla]."):
        assert_read(mark.join(["", *text, ""]), card("10H"))


@pytest.mark.parametrize("language", bs.LANGUAGES)
def test_the_name_of_the_game_is_the_seven_of_hearts(language):
    title = catalogue_of(language).gettext("Badam Satti (India)")
    assert_read(re.sub(r"\(.*", "", title), card("7H"))


def test_the_other_names_of_the_game_are_too():
    for title in ("लाल सत्ती", "बादाम सात", "बदाम सात", "લાલ સત્તી", "બાદામ સાત", "Badam Saat"):
        assert_read(title, card("7H"))


def test_all_that_release_1_2_read_is_read_the_same():
    ranks = (
        "a 1 ace इक्का एक्का એક્કો|2 two दुक्की दुर्री दुरी દૂરી|3 three तिक्की तिग्गी तिर्री તીરી"
        "|4 four चौका चौकी ચોક્કો|5 five पंजा पंजी પંજો|6 six छक्का छक्की છક્કો"
        "|7 seven सत्ता सत्ती सात સત્તો સત્તી સાત|8 eight अट्ठा अठ्ठी અઠ્ઠો|9 nine नहला नव्वी નવ્વો"
        "|10 t x ten दहला दश्शी दशी દસ્સો|j 11 jack गुलाम ग़ुलाम ગુલામ ગલ્લો"
        "|q 12 queen बेगम रानी बीबी राणी રાણી|k 13 king बादशाह राजा રાજા બાદશાહ"
    )
    suits = (
        "c ♣ ♧ club clubs चिड़ी चिड़िया किलवर किल्वर ફુલ્લી ફલ્લી"
        "|d ♦ ♢ diamond diamonds ईंट चौकट ચોકટ ચોકડી"
        "|h ♥ ♡ ❤ heart hearts पान दिल लाल बदाम बादाम લાલ બાદામ"
        "|s ♠ ♤ spade spades हुकुम इस्पिक કાળી હુકુમ"
    )
    forms = itertools.cycle(
        ["{r} {s}", "{s} {r}", "{r} of {s}"]
        + [f"{{s}} {joiner} {{r}}" for joiner in ("का", "की", "चा", "ची", "નો", "ની")]
    )
    faces = itertools.product(suits.split("|"), ranks.split("|"))
    for at, (suit_words, rank_words) in enumerate(faces):
        pairs = itertools.product(suit_words.split(), rank_words.split())
        texts = [next(forms).format(s=suit, r=rank) for suit, rank in pairs]
        assert list(map(index, texts)) == [at] * len(texts)
        assert list(spelling.cards(" ".join(texts))) == [at] * len(texts)
    assert (card("ha"), card("XD")) == (card("AH"), card("10D"))


@pytest.mark.parametrize("text", ["kaali 7 2 paan", "Hukoom satti duggi\npan"])
def test_a_rank_between_two_suits_is_doubtful_in_any_spelling(text):
    with refused("not clear which suit"):
        cards(text)


def test_the_codes_of_the_second_pack():
    codes = [f"{face.code}b" for face in bs.CLASSIC.pack]
    assert list(map(index, codes)) == list(spelling.cards(" ".join(codes))) == [*range(53, 105)]
    assert spelling.card(["7Hb"]) == index(" [7Hb]. ") == 85
    assert list(spelling.cards("['7H', '7Hb'] paan 8 10Sb AsKs")) == [32, 85, 33, 101, 39, 51]
    with refused("not clear which suit"):
        list(spelling.cards("7Hb ♠ 7 2 ♥"))


def test_nothing_else_is_a_card_of_the_second_pack():
    for text in "7hb 7HB adb JCB Jcb aSb H7b THb XDb 0Hb 1Hb 7♥b 7Hbb 7Hb8H 7H8Hb b7H".split():  # noqa: SIM905
        assert_refused(text)
    for text in ("7H b", "7 Hb", "seven of heartsb"):
        assert_refused(text)


@pytest.mark.parametrize(
    "flood", [" ", "!", ".)", ")", "a", "t", "\u200e", "त्", "\u0301\u0323", "paan"]
)
def test_a_flood_is_refused(flood):
    assert_refused(f"7{flood * (9998 // len(flood))}z")


@pytest.mark.parametrize(
    "read",
    [
        card,
        cards,
        bs.parse_move,
        lambda text: bs.parse_rules({"opening_suit": text.replace("7", " ")}),
        lambda text: bs.parse_rules({"start_rank": text.replace("♥", " ")}),
        lambda text: bs.from_dict(bs.to_dict(bs.Turn(0, bs.PASS)) | {"move": text}, bs.Turn),
    ],
)
def test_text_has_a_limit(read):
    assert read("7♥".ljust(10_000)) == read("7♥")
    with refused("the text has 10,001 characters; give 10,000 at most") as caught:
        read("7♥".ljust(10_001))
    assert caught.value.text() == "That text is too long."


@pytest.mark.parametrize("language", bs.LANGUAGES)
def test_the_longest_real_list_is_far_below_the_limit(language):
    pack = bs.Variant(two_packs=True).pack
    text = ", ".join(each.text(language=language) for each in pack)
    assert len(text) < 2500
    assert bs.CardSet.parse(text, two_packs=True) == pack
