"""The linking words, by the construction that each makes. Model-written.

Each line is a cue as in a codebook, but words match only as written. A line without brackets is
one choice among phrases. Where matches overlap, the first and then the longest wins.
"""

import re
from enum import IntEnum, auto
from functools import cache

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.model.codebook import parse_cue
from handrail.text.matching import Matcher, build_matcher
from handrail.text.tokens import Tokens


class Kind(IntEnum):
    """A is the cause, and B the effect."""

    LOOK_ALIKE = auto()  # no link: "natural causes", 使用
    CAUSING = auto()  # A, causing B
    LEADING_TO = auto()  # the same, but not "stairs leading to the roof"
    CAUSED = auto()  # A caused B
    LET = auto()  # A allowed B, if B is something that happened
    STARTED = auto()  # A started B, if B is an accident
    THEREFORE = auto()  # A; therefore B
    SO = auto()  # A, so B; unless B is a purpose
    HARMING = auto()  # A, killing him
    SUFFERING = auto()  # A, sustaining B
    HANDLING = auto()  # A, cutting his hand; but not "cutting a pipe"
    STRIKING = auto()  # A, striking him; but never "striking a pipe"
    DUE_TO = auto()  # B due to A; due to A, B
    BECAUSE = auto()  # the same, with a clause for A
    SINCE = auto()  # the same, unless A only says when
    CAUSED_BY = auto()  # B was caused by A
    DIED = auto()  # B died of A
    FROM = auto()  # B from A, if B is harm
    HARMED_BY = auto()  # B was destroyed by A, if A is harm or a force
    CAUSE_OF = auto()  # the cause of B was A; A was the cause of B
    CAUSE_WAS = auto()  # the cause was A
    ATTRIBUTED = auto()  # they attributed B to A
    ZH_CAUSED = auto()  # A，导致B
    ZH_MADE = auto()  # A，使B
    ZH_TO_DEATH = auto()  # A致死
    ZH_BECAUSE = auto()  # 由于A，B
    ZH_THEREFORE = auto()  # A，因此B
    ZH_BROUGHT_ABOUT = auto()  # B系A所致


_LISTS = {
    "be": "is, are, was, were, include, includes, included",
    "harming": """killing, injuring, fracturing, crushing, pinning, trapping, entrapping,
        burying, engulfing, knocking, amputating, severing, lacerating, bruising, spraining,
        straining, dislocating, electrocuting, ejecting, catapulting, puncturing, impaling,
        smashing, mashing, pinching, jamming, jarring, hurting, asphyxiating, wounding,
        scalding, singeing, rupturing, destroying, damaging, igniting, energizing, electrifying,
        dislodging, releasing, collapsing, drowning, suffocating, submerging, shattering,
        precluding, precluded, overturning, toppling, hyperextending, aggravating,
        hospitalizing, paralyzing, decapitating, degloving, gashing, stoving, blinding, irritating,
        reinjuring, tweaking, wrenching, startling, melting, compromising, reducing, eliminating""",
    "factor": "factor, factors, cause, causes",
}

_CUES = {
    Kind.LOOK_ALIKE: """
        natural causes/natural cause/cause of concern/cause for/leading edge
        (door/stairs/stairway/ladder/ramp/road/line/pipe/service/main/path/opening) led to
        (test/lab/laboratory/the) results (in/from)
        (without/from/for/by/in) (causing/creating/resulting in)
        (by/for/avoid/avoided/began/started/finished/tried/continued/kept/stopped) <harming>
        (reported/reports/denied/recalled/admitted/described/claimed/involved/required) <harming>
        (almost/nearly) (striking/hitting)
        (增/加/过/较/太)大
        self inflicted/catching himself/catching herself/breaking his fall/breaking her fall
        thus far/leading up to/led up to/due to be/due to arrive/due to start
        原因/因素/因果/基因/成因/诱因/起因/病因/死因/因地制宜/因故/因公/因工/因私
        使用/使命/即使/指使/行使/驱使/假使/唆使/大使/使劲
        一致/细致/大致/致灾/致命/致力/致电/致密/致敬/致害/致因/兴致/精致/极致/致以
        引起(重视/高度/足够/注意/警觉/警惕/充分/应有/关注/思想)
        (诱发/诱导)(作用/因素)
        (造成/导致/引起)的(影响/后果/危害)
        (解决/查找/分析/消除)(导致/造成)
        (制造/建造/改造/构造)成
    """,
    Kind.CAUSING: """
        causing/resulting in/resulting to/contributing to/giving rise to/triggering
        creating/rendering/prompting/inflicting/bringing about
    """,
    Kind.LEADING_TO: "leading to",
    Kind.CAUSED: """
        caused/causes/cause/resulted in/results in/result in/led to/leads to/contributed to
        inflicted
        gave rise to/brought about/triggered/precipitated/rendered/prompted/created
        lead to
        (was/were) (a/the) (factor/contributor/contributing factor/causal factor) (in/to)
        (was/were) (factors/contributing factors/causal factors) (in/to)
        played a (role/part) in
        (was/were) causal to
    """,
    Kind.LET: "allowing/allowed/permitting/enabling/letting/forced/forcing/making/leaving/led",
    Kind.STARTED: "started/sparked/set off/starting/sparking/setting off",
    Kind.THEREFORE: """
        therefore/as a result/as result/consequently/as a consequence/thus/hence/for this reason
        (because of/due to/as a result of) this ,
        with the result that
    """,
    Kind.SO: "so that/such that/, so/; so/, so that",
    Kind.HARMING: "<harming>",
    Kind.SUFFERING: "sustaining/suffering/receiving/incurring",
    Kind.HANDLING: """
        cutting/breaking/burning/throwing/sending/driving/twisting/pulling/pushing/tearing/shocking
        catching/piercing/slicing/scraping/chipping/exposing/dropping/propelling/tossing/flinging
        shooting/shearing/snapping/loosening/blocking/flipping/tipping/splitting
        dragging/squeezing/wedging/launching/pitching/cracking/covering/spraying/splashing
        jerking/bending/blowing/stabbing/nicking
    """,
    Kind.STRIKING: "striking/hitting/bumping/slamming/poking/rolling/turning",
    Kind.DUE_TO: """
        due to/because of/as a result of/as the result of/as result of/owing to/on account of
        as a (direct/indirect) result of
        due (in part/primarily/mainly/largely/partly) to
        as a consequence of/secondary to
    """,
    Kind.BECAUSE: "because/due to the fact that/due to the fact",
    Kind.SINCE: "since/as",
    Kind.CAUSED_BY: """
        (caused/triggered/induced/brought on/brought about/precipitated/created/exacerbated) by
        caused (when/from/because/due to/in part by)
        resulted from/resulting from/results from/stemmed from/stemming from/resulted when
        (appears/appeared/found/determined) to be from
        <be> (the/a) (result/direct result/consequence) of
        <be> (result/direct result) of
        to (be/have been) (the/a) (result/direct result) of
        attributed to/attributable to
    """,
    Kind.DIED: "died/dies/die/dying/succumbed/expired/passed away/pronounced dead",
    Kind.FROM: "from",
    Kind.HARMED_BY: """
        (killed/asphyxiated/ignited/destroyed/damaged/ruptured) by
        (injured/burned/melted/overcome/weakened/consumed) by
    """,
    Kind.CAUSE_OF: """
        (cause/causes/causal factor/causal factors) (of/for)
        (reason/reasons) for
        <factor> (contributing to/leading to/that contributed to/which contributed to/that led to)
        <factor> (that/which) caused
        (contributing/causal) <factor> (to/in/of)
    """,
    Kind.CAUSE_WAS: """
        <factor> <be>
        contributing <be>
        <factor> (to be/appears to be/appeared to be/appears to have been)
    """,
    Kind.ATTRIBUTED: "attributed/attributes",
    Kind.ZH_CAUSED: "导致/造成/致使/引起/引发/诱发/诱导/酿成/以致/以至于/使得/促使/迫使/招致/触发",
    Kind.ZH_MADE: "使/致",
    Kind.ZH_TO_DEATH: "致(死/伤/残/亡)",
    Kind.ZH_BECAUSE: "由于/因为/因",
    Kind.ZH_THEREFORE: "因此/因而/所以",
    Kind.ZH_BROUGHT_ABOUT: "所致",
}


@cache
def _matcher() -> Matcher:
    lists = {
        name: tuple(" ".join(one.split()) for one in words.split(","))
        for name, words in _LISTS.items()
    }
    lines = (
        (kind, cue.strip()) for kind, cues in _CUES.items() for cue in cues.strip().split("\n")
    )
    grouped = ((kind, cue if re.search("[(<]", cue) else f"({cue})") for kind, cue in lines)
    return build_matcher((kind, parse_cue(cue, lists).terms[0]) for kind, cue in grouped)


def connectives_of(tokens: Tokens, opens: Flags) -> Ints:
    """A row per linking word, in order: its kind, its first token and its end."""
    rows = _matcher().find(tokens, opens)[:, [0, 1, 4]]
    rows = rows[np.lexsort((-rows[:, 2], rows[:, 1]))]
    covered = np.append(0, np.maximum.accumulate(rows[:, 2]))[:-1]
    return np.asarray(rows[(rows[:, 1] >= covered) & (rows[:, 0] != Kind.LOOK_ALIKE)])
