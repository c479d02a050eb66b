"""The grammar of a single order. To accept a new word order, add a form to this table.

A form is a sequence of these parts:

    to, hold, ...   a word with that role in `vocabulary.py`, or else just that word or sign
    this|that       either of them
    [to]            a part that may be left out
    UNIT            the unit that is ordered
    UNITS           one unit or a list of them, which all get the order: `Ser and Bud`
    OTHER           the unit that is supported or convoyed
    TARGET          where a unit goes
    PATH            a target, after any seas on the way: `Eng - Mao - Spa`
    SEAS            the seas of a convoy's route
    CHOICES         where to retreat, in order of preference: `Ber, Kie, else OTB`
    NUMBER          a number in figures or in words

A unit is a place, with or without its kind. The longest form that fits is used, and of those the
first.
"""

from typing import Literal, TypeAlias

from warroom.diplomacy.model.orders import Action

# What a player can ask for besides an order. `unit` is a unit alone, which is a build or a disband
# in a Winter.
Request: TypeAlias = Literal[
    "unit",
    "hold all",
    "hold the rest",
    "hold the armies",
    "hold the fleets",
    "waive the rest",
    "cancel",
    "cancel that",
    "cancel all",
    "cancel earlier",
]

FORMS: dict[Action | Request, list[str]] = {
    "move": [
        "[to] UNIT [via] to PATH [via]",  # A Par - Bur; move A Lon - Eng - Bel
        "[to] UNIT to TARGET via SEAS",  # A Lon - Bel via Eng
        "UNIT to via [to] TARGET",  # A Lon moves by convoy to Bel
        "UNIT [to] convoy [to] TARGET",  # A Lon convoy to Bel
        "to TARGET from UNIT",  # Move to Burgundy from Paris
        "UNIT and UNIT to TARGET",  # Par and Mar move to Bur
        "UNIT gap TARGET",  # par bur
        "UNIT to|: CHOICES",  # A Tri - Ven, Tyr
    ],
    "hold": [
        "UNITS [to] hold",  # A Par H
        "hold UNITS",  # Hold Paris
    ],
    "support": [
        "UNITS [to] support OTHER",  # A Mar S A Par
        "UNITS [to] support OTHER [to] hold",  # Marseilles to support Paris to hold
        "UNITS [to] support [to] OTHER [via] to PATH [via]",  # A Mar S A Par - Bur
        "UNITS support OTHER gap TARGET",  # mar s par bur
        "UNITS [to] support [to] hold [to] OTHER",  # Marseilles support hold to Paris
        "UNITS [to] support to TARGET from OTHER",  # Marseilles support move to Bur from Paris
    ],
    "convoy": [
        "UNITS [to] convoy OTHER to PATH [via]",  # F Eng C A Lon - Bel
        "UNITS [to] convoy to TARGET from OTHER",  # North Sea convoy to Belgium from Yorkshire
    ],
    "retreat": [
        "UNIT [to] retreat [:] [to] CHOICES",  # A Bur R Gas; A Tri r Ser, Ven, OTB
        "retreat UNIT to|: CHOICES",  # Retreat Bur to Gas
        "UNIT [,] if dislodged [,|:] [retreat] [:] [to] CHOICES",  # A Mun, if dislodged, to Ber
        "if UNIT [is|gets] dislodged [,|:] [it] [retreat] [it] [to] CHOICES",
        "UNIT retreat",  # F Ion R
        "retreat UNIT",
    ],
    "disband": [
        "UNITS [to] disband",  # A Bur D
        "disband [:] UNITS",  # Remove F Ion
    ],
    "build": [
        "build [:] UNITS",  # Build F Bre; build armies in Paris and Marseilles
        "build NUMBER [:] UNITS",  # Build two fleets in London and Edinburgh
        "UNITS build",  # F Bre B
    ],
    "waive": [
        "[build] waive [build] [UNIT]",  # Waive; build waived; waive build A Par
        "waive NUMBER [build]",  # Waive two builds
        "NUMBER [build] waive",  # 1 build waived
    ],
    "waive the rest": [
        "waive all [rest] [build]",  # Waive all builds
        "waive rest [build]",  # Waive the rest
        "no build",  # No builds
    ],
    "hold all": [
        "all [to] hold",  # All units hold
        "hold all",
    ],
    "hold the rest": [
        "[all] rest [to] hold",  # All other units hold; everything else holds
        "hold [all] rest",
    ],
    "hold the armies": [
        "[all] armies [to] hold",  # Both armies hold
    ],
    "hold the fleets": [
        "[all] fleets [to] hold",  # All fleets hold
    ],
    "cancel": [
        "cancel [:] [orders] [for] UNITS",  # Cancel my order for Paris
    ],
    "cancel that": [
        "cancel that|this [orders|to]",  # Scratch that
        "no [,] cancel that|this",  # No, scratch that
        "cancel that|this last order|line|one",
        "cancel order|line above",
    ],
    "cancel all": [
        "[i] cancel all [orders|to]",  # Cancel all orders; cancel all moves
        "cancel orders",  # Cancel my orders
    ],
    "cancel earlier": [
        "cancel [all] earlier orders|to",  # Ignore my previous orders
    ],
    "unit": [
        "UNIT",  # F Bre
    ],
}

# These may follow an order, and give the retreats of its unit: `A Mun - Bur (retreat: Ber, Kie)`.
RETREATS_AFTER_AN_ORDER = [
    "[,|;|.] retreat [:] [to] CHOICES",
    "[,|;|.] if dislodged [,|:] [retreat] [:] [to] CHOICES",
    "[,|;|.] if dislodged [,|:] UNIT retreat|to [to] CHOICES",
    "[,|;|.] retreat [to] CHOICES if dislodged",
]
