"""The words that mean something in an order. To accept a new word, add it to a table here."""

from collections.abc import Mapping


def word_set(words: str) -> frozenset[str]:
    """The set of the words in a text."""
    return frozenset(words.split())


def by_word(table: Mapping[str, str]) -> dict[str, str]:
    """Turn a table from a meaning to its words into one from each word to its meaning."""
    return {word: meaning for meaning, words in table.items() for word in words.split()}


# The role of each keyword. The forms in `forms.py` are written with these roles. The words such as
# `mto` and `hld` are those of DAIDE, the language of Diplomacy's bots.
ROLES = by_word(
    {
        "to": "- to into m move moves moving attack attacks attacking go goes sail sails march"
        " marches advance advances send sends enter enters invade invades heads toward towards mv"
        " mto cto",
        "support": "s sup supp sups supps supt spt support supports supporting",
        "convoy": "c conv convoy convoys convoying transport transports carries cvy",
        "hold": "h hld hold holds holding stand stands standing std stay stays remain remains xxx",
        "retreat": "r ret retreat retreats retreating rto",
        "build": "b bld build builds built building",
        "disband": "d dsb disband disbands disbanded rem remove removes destroy destroys otb",
        "waive": "waive waives waived wve",
        "via": "via convoyed",
        "from": "from",
        "and": "and & +",
        "kind": "a army armies amy f fleet fleets flt",
        "all": "all every everything everyone everybody",
        "rest": "rest other others else remaining",
        "cancel": "cancel withdraw scratch scrap rescind ignore disregard forget",
        "earlier": "previous earlier prior old",
        "orders": "order orders",
    }
)
VERBS = word_set("to support convoy hold retreat build disband waive via")
FLEET_WORDS = word_set("f fleet fleets flt")
PLURAL_KINDS = word_set("armies fleets")

# These may stand between the words of a name.
JOINERS = ("-", "of", ".")

# These are left out wherever they stand.
FILLERS = word_set(
    "the an in at on of my our please pls unit units place put both will shall by new"
)

# Each of these stands for one keyword or filler.
PHRASES = {
    ("via", "convoy"): "via",
    ("via", "sea"): "via",
    ("via", "c"): "via",
    ("by", "convoy"): "via",
    ("by", "sea"): "via",
    ("by", "c"): "via",
    ("off", "the", "board"): "otb",
    ("off", "board"): "otb",
    ("hold", "position"): "hold",
    ("holds", "position"): "hold",
    ("stands", "fast"): "hold",
    ("stand", "fast"): "hold",
    ("stays", "where", "it", "is"): "hold",
    ("stand", "still"): "hold",
    ("stands", "still"): "hold",
    ("stays", "home"): "hold",
    ("is", "holding"): "hold",
    ("is", "moving"): "move",
    ("is", "supporting"): "support",
    ("is", "convoying"): "convoy",
    ("is", "convoyed"): "via",
    ("is", "built"): "build",
    ("is", "disbanded"): "disband",
    ("falls", "back"): "retreat",
    ("fall", "back"): "retreat",
    ("retreat", "order"): "retreat",
    ("retreat", "preference"): "retreat",
    ("retreat", "preferences"): "retreat",
    ("retreat", "priority"): "retreat",
    ("in", "that", "order"): "please",
    ("in", "order", "of", "preference"): "please",
    ("if", "possible"): "please",
    ("if", "necessary"): "please",
    ("if", "needed"): "please",
    ("failing", "that"): "else",
}

# These may stand before or after an order, and say nothing about it.
COURTESIES = word_set(
    "hi hello hey ok okay right so also plus actually sorry oops correction instead again"
    " thanks thx ty cheers wait well sigh ouch oh regards lol"
    " yes obviously naturally finally lastly first firstly secondly"
)
COURTESY_PHRASES = (
    ("thank", "you"),
    ("good", "luck"),
    ("no", "wait"),
    ("i", "meant"),
    ("i", "mean"),
    ("for", "now"),
    ("this", "turn"),
    ("this", "time"),
    ("as", "agreed"),
    ("as", "discussed"),
    ("as", "planned"),
    ("as", "promised"),
    ("as", "before"),
    ("as", "usual"),
    ("as", "always"),
    ("make", "that"),
    ("make", "it"),
)

# The words with which sites, judges and warroom itself give the result of an order.
RESULT_WORDS = word_set(
    "fail fails failed succeeds succeeded bounce bounced cut void dislodged blocked ok"
)

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
NUMBERS |= {str(number): number for number in range(1, 35)}

CONDITIONS = word_set("if unless provided providing assuming depending otherwise else whether")
# An order is not followed if one of these words is in it, or in a remark on it.
DOUBTS = CONDITIONS | word_set(
    # A question or an alternative
    "? or either alternative alternatively option backup fallback whichever"
    # Negation
    " no not never neither dont wont cant cannot shouldnt wouldnt nope nah"
    # Uncertainty
    " maybe perhaps possibly probably might could would unsure undecided tentative tentatively"
    " draft tbd tbc considering thinking hypothetically example eg pending"
    # Taking it back
    " cancel cancelled canceled withdraw withdrawn scratch scrap rescind rescinded ignore ignored"
    " disregard forget delete deleted strike superseded replaced wrong mistake nevermind nvm"
    " kidding joke joking jk fake bluff pretend"
    # Another time
    " old previous previously earlier yesterday last next later was were"
)
# These too show that a heading or a sentence is not about the writer's orders for this phase. They
# are harmless in a remark, as in `A Par - Bur (as he suggested)`.
DOUBTS_IN_PROSE = (DOUBTS - {"tentative", "tentatively"}) | word_set(
    "he she they his her their expect expects expected expecting predict prediction predictions"
    " guess think thought thoughts idea ideas plan plans planning suggest suggests suggested"
    " suggestion suggestions propose proposes proposed proposal told tell telling said says wrote"
    " sent asked asks wants wanted promised claims offered result results note notes comment"
    " comments keep scenario contingency case when future tomorrow original originally possible"
    " rejected refused considered avoid void alternatives options examples decoy rumour rumor wish"
    " dream suppose imagine pass relay reserve unused discarded question questions strategy"
    " reasoning analysis quoting news headline headlines rumours rumors propaganda editorial"
)
# These announce that the writer puts one order in the place of another.
CORRECTIONS = word_set(
    "meant instead change changed changing correction rather switch actually oops wait revised"
    " update scratch reflection thoughts mind mistake wrong sorry better"
)
