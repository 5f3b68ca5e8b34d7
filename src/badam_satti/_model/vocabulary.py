"""The words for cards in Hindi, Marathi and Gujarati, in their own scripts and in Latin letters.

Players use more words than the one that a catalogue writes. One spelling of each is enough here,
because `spelling.folded` finds the others. A test checks that each word is here in Latin letters.
"""

# From ace to king. The plain numbers one and two are left out: "paan do" is "give me the card".
RANKS = (
    "इक्का एक्का એક્કો એકો ikka ekka ekko",
    "दुक्की दुग्गी दुक्का दुर्री दुरी દૂરી dukki duggi dukka durri",
    "तिक्की तिग्गी तिर्री तिरी तीन તીરી તીડી ત્રણ tikki tiggi tirri tidi teen tin tran",
    "चौका चौकी चौआ चव्वी चार ચોક્કો ચોગ્ગો ચાર chauka chauki chaua chauva chavvi chokko choggo char",
    "पंजा पंजी पाँच पाच પંજો પાંચ panja panji panjo panch pach",
    "छक्का छक्की छह सहा છક્કો છગ્ગો છ chhakka chhakki chhah saha chhakko chhaggo chha",
    "सत्ता सत्ती सात સત્તો સત્તી સાત satta satti satto saat sat",
    "अट्ठा अट्ठी अठ्ठी आठ અઠ્ઠો આઠ attha atthi attho aath",
    "नहला नहली नैल्ली नव्वी नौ नऊ નવ્વો નવ "
    "nahla nahala nehla nahli nahali nehli nailli navvi navvo nau nav",
    "दहला दहली दैल्ली दश्शी दशी दस्सा दस्सी दस दहा દસ્સો દસ "
    "dahla dahala dehla dahli dahali dehli dailli dashi dassa dassi dasso das daha",
    "गुलाम ग़ुलाम ગુલામ ગલ્લો gulam ghulam gallo",
    "बेगम रानी बीबी राणी રાણી બેગમ begam begum bibi rani",
    "बादशाह राजा રાજા બાદશાહ badshah badashah badsha raja",
)
# Clubs, diamonds, hearts and spades.
SUITS = (
    "चिड़ी चिड़िया किलवर किल्वर किलावर ફુલ્લી ફલ્લી ફુલી "
    "chidi chiri chidiya chiriya kilvar kilavar fulli falli phulli phalli",
    "ईंट ईट चौकट ચોકટ ચોકડી ચરકટ eent int eet chaukat chokat chukat chokdi chokadi charkat charakat",
    "पान दिल लाल बदाम बादाम લાલ બાદામ બદામ paan pan dil dill lal badam",
    "हुकुम हुक्म हुकम काली इस्पिक इसपीक કાળી કાલી હુકુમ hukum hukam hukm ispik isapik kali kari",
)
# These mean "of". They follow the suit, with or without a space.
JOINERS = "का की के चा ची નો ની નું ka ki ke cha chi no ni nu"
ANDS = "और आणि અને aur ani ane"
PASSES = "पास પાસ paas"
# These spellings are English words too. Among other English words, as in "a pan", they are talk.
ALSO_ENGLISH = "tin sat int pan dill"
# Folding would turn these into other words: "chha" is not "cha", and "it" is not "eet".
NOT_FOLDED = "chha it"
