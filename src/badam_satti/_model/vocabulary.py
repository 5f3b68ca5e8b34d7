"""The words for cards in Hindi, Marathi and Gujarati, in their own scripts and in Latin letters.

Players use more words than the one that a catalogue writes. One spelling of each is enough here,
because `spelling.folded` finds the others.
"""

# From ace to king. The plain numbers one and two are left out: "paan do" is "give me the card".
RANKS = (
    "इक्का एक्का એક્કો એકો ikka ekka ekko",
    "दुक्की दुग्गी दुक्का दुर्री दुरी દૂરી dukki duggi durri",
    "तिक्की तिग्गी तिर्री तिरी तीन તીરી તીડી ત્રણ tikki tiggi tirri tidi teen tin",
    "चौका चौकी चौआ चव्वी चार ચોક્કો ચોગ્ગો ચાર chauka chauki chokko char",
    "पंजा पंजी पाँच पाच પંજો પાંચ panja panji panjo panch",
    "छक्का छक्की छह सहा છક્કો છગ્ગો છ chhakka chhakki chhakko",
    "सत्ता सत्ती सात સત્તો સત્તી સાત satta satti satto saat sat",
    "अट्ठा अट्ठी अठ्ठी आठ અઠ્ઠો આઠ attha atthi attho aath",
    "नहला नहली नव्वी नौ नऊ નવ્વો નવ nahla nehla navvi navvo nau",
    "दहला दहली दश्शी दशी दस्सा दस्सी दस दहा દસ્સો દસ dahla dehla dassi dashi dasso das",
    "गुलाम ग़ुलाम ગુલામ ગલ્લો gulam ghulam gallo",
    "बेगम रानी बीबी राणी રાણી બેગમ begam begum bibi rani",
    "बादशाह राजा રાજા બાદશાહ badshah badsha raja",
)
# Clubs, diamonds, hearts and spades.
SUITS = (
    "चिड़ी चिड़िया किलवर किल्वर किलावर ફુલ્લી ફલ્લી ફુલી chidi chiri chidiya kilvar fulli falli",
    "ईंट ईट चौकट ચોકટ ચોકડી ચરકટ eent int chaukat chokat chukat charkat",
    "पान दिल लाल बदाम बादाम લાલ બાદામ બદામ paan pan dil dill lal badam",
    "हुकुम हुक्म हुकम काली इस्पिक इसपीक કાળી કાલી હુકુમ hukum hukam hukm ispik kali kari",
)
# These mean "of". They follow the suit, with or without a space.
JOINERS = "का की के चा ची નો ની નું ka ki ke cha chi no ni nu"
PASSES = "पास પાસ paas"
# These spellings are English words too. Among other English words, as in "a pan", they are talk.
ALSO_ENGLISH = "tin sat int pan dill"
