"""A letter for the class of each token, so that phrases are regular expressions. Model-written.

    n  any other word    b  person or part of the body    m  harm          e  accident or force
    0  number            d  determiner                    h  he, she       i  it
    o  him               t  this                          c  that          w  which, who
    v  past verb         a  auxiliary                     g  -ing          l  adverb
    p  preposition       k  up, off                       f  of            T  to
    &  and               r  or                            N  not, no       u  unknown
    s  while, after      W  when, but                     ,  comma         ;  a stronger mark
    q  quotation mark    y  within brackets               ( )  a lone bracket

`in_context` merges finer classes: V (fell), I (notified) into v; C (could), M (may) into a.

In Chinese, z is any other character, F a shortfall (不到位), B a breach (违反), R advice (要), m a
blow or harm (砸), l a word that only joins clauses (从而), s the end of a phrase of time (时),
a 是, f 的, c 原因 and v 发生.
"""

import re
from functools import cache

import numpy as np

from handrail.model.arrays import Flags
from handrail.text import grammar as g
from handrail.text.matching import Matcher, build_matcher
from handrail.text.tokens import IDEOGRAPH, Bytes, Tokens

_WORDS = {
    "n": """building, ceiling, railing, opening, scaffolding, decking, roofing, flooring, siding,
        sheathing, piping, tubing, wiring, bearing, housing, casing, coupling, fitting, footing,
        landing, rigging, sling, spring, string, ring, wing, swing, thing, something,
        morning, evening, lighting, training, warning, bracing, shoring, planking, grating, awning,
        framing, clothing, piling, sheeting, bushing, lining, bed, shed, sled, speed, feed, red,
        need, assembly, supply, family, july, fly, belly, dolly, anomaly, poly, early, first aid,
        estimated, as well, left, that time, that day""",
    "b": """employee, employees, ee, worker, workers, coworker, coworkers, victim, miner, operator,
        customers, driver, man, ie, associate, individual, mechanic, person, laborer, helper,
        decedent, head, face, eye, eyes, ear, nose, lip, tooth, teeth, chin, neck,
        shoulder, arm, arms, forearm, elbow, wrist, hand, hands, finger, fingers, thumb, chest,
        ribs, abdomen, torso, hip, pelvis, leg, legs, thigh, knee, kneecap, shin, ankle, foot, toe,
        toes, skull, forehead, spine, body, skin, his back, her back, lower back, emp, calf, heel,
        mouth, jaw, cheek, palm, pinky, fingertip, groin, stomach""",
    "m": """injury, injuries, trauma, traumas, fracture, fractures, burns, wound, wounds, asphyxia,
        asphyxiation, suffocation, poisoning, complications, laceration, lacerations, contusion,
        contusions, concussion, bruises, abrasions, hemorrhage, bleeding, swelling, pain, death,
        deaths, fatality, fatalities, damage, damages, outages, electrocution, drowning, shock,
        heart attack, cardiac arrest, heat stroke, heat exhaustion, sepsis, natural causes,
        natural cause, strain, sprain,
        砸, 压伤, 压住, 挤, 埋, 撞, 击, 伤, 卷入, 坠, 窒息, 中毒, 死亡, 遇难""",
    "e": """accident, incident, event, mishap, crash, collision, fall, collapse, explosion, fire,
        fires, fireball, blast, blaze, wildfire, flames, lightning, heat, corrosion, flood,
        fumes, smoke, leak, ignition, impact, 事故""",
    "d": "a, an, the, his, her, their, its, my, our, 's, both, another, some, several, each",
    "h": "he, she, they, we, there",
    "i": "it",
    "o": "him, them, himself, herself, themselves, me",
    "t": "this, these",
    "c": "that, 原因, 因素",
    "w": "which, who, whose",
    "V": """fell, broke, struck, hit, slid, lost, caught, gave way, blew, flew, swung, sprang,
        sprung, spun, tore, burst, shot, slipped, tripped, stumbled, collapsed, failed, snapped,
        shifted, tipped, toppled, overturned, rolled, dropped, exploded, ruptured, kicked, bounced,
        jerked, buckled, caved, ignited, arced, came loose, came down, came off, dislodged, popped,
        ricocheted, crashed, collided, lurched, separated, parted, sheared, contacted, snagged,
        busted, melted, stuck, pinched, came apart, came out""",
    "v": """came, went, gave, ran, took, got, threw, bent, indicates, shows, finds, suggests,
        appears, seems, confirms, believes, claims, determines, stood, sat, became, began,
        made, felt, found, saw, said, held, cut, put, left the, dug, drove, rode, rose, sank, shook,
        kept, let, lit, sent, told, thought, knew, heard, hung, split, shut, fallen, broken,
        sought, brought, wore, drew, swept, met, thrown, torn, blown, taken, driven, states,
        发生""",
    "I": "notified, informed, advised, advising, alerted",
    "a": """is, are, was, were, be, been, being, has, have, had, did, does, do, should, must,
        included, include, 是, 系""",
    "C": "could, would, will, can",
    "M": "possibility, may, might, could have, would have",
    "B": "违反, 违章, 违规",
    "l": """also, then, thereby, in turn, later, again,
        first, earlier, still, just, in part, most, further, soon,
        结果, 此外,
        从而, 进而, 最终, 最后, 直接, 间接, 再次, 并, 而, 且, 共, 继而, 由此, 这, 这也, 也, 就, 才,
        共同, 均, 又, 还, 了, 进一步, 以上, 综上, 人为, 一是, 二是, 三是, 四是, 五是, 六是""",
    "N": """not, no, never, cannot, didn't, wasn't, weren't, couldn't, hadn't, doesn't, none,
        neither, nor, nothing, unaware""",
    "R": "要, 加大, 切实, 坚持, 确保, 务必, 强化, 严防, 细化, 推广, 有效管控",
    "F": """不当, 不可靠, 不合格, 不合理, 不强, 不牢, 不符合, 不清, 不到, 严重, 淡薄, 淡漠""",
    "p": """on, in, at, from, by, with, for, near, under, into, onto, through, against,
        around, along, above, below, behind, between, across, inside, outside, toward,
        towards, without, within, beneath, underneath, about, during, following,
        including, involving, upon, 在, 当""",
    "k": "up, down, out, off, over, away",
    "f": "of, 的",
    "T": "to",
    "&": "and, &, as well as, along with, combined with, coupled with, 以及, 加之, 加上",
    "r": "or, and/or, /, 、",
    "s": """while, whilst, as, after, before, until, prior to, since, although, though, if,
        where, whereupon, in order to, in an attempt to, requiring, according to, based on,
        时, 后, 过程中, 情况下, 期间""",
    "W": "when, but, however, so, once, whereas, at which time, at which point, 但, 但是",
    "u": """unknown, undetermined, unspecified reason, unspecified reasons, unclear, unexplained,
        not known, not determined, not be determined, not been determined, under investigation,
        being investigated, pending, ongoing, inconclusive, yet to be determined,
        unable to be determined, 不明, 不详""",
    "z": """及时, 同时, 时间, 临时, 小时, 随时, 时候, 瞬时, 后方, 后退, 后部, 后果, 后巷, 前后,
        落后, 先后, 向后, 后溜, 酒后, 体系, 系统, 联系, 关系, 当班, 当地, 存在, 所在, 是否, 合并,
        就位, 均匀, 主要, 重要, 需要, 要求, 必要, 只要, 要害""",
    ";": ";, :, —, –, •, !, ?, 。, *",
    "(": "(, [",
    ")": "), ]",
    "q": "\", ', 《, 》",
}
# After a determiner or a preposition, "fractured" and "falling" describe a noun.
_ADJECTIVE = re.compile("(?<=[dfp])l?v(?=[nbmegv0&q])|(?<=d)l?g|(?<=dn)v(?=[nbme]{1,2}l*[va])")
_OBJECT = re.compile("(?<=[vg])d(?=[;,pkT]|$)")  # "killing her"
_DATE = re.compile("(?<=pn0),(?=0)")  # "on June 7, 2010"
_COARSE = str.maketrans("VICM", "vvaa")
_ASIDE = re.compile(r"\([^()]{0,70}\)")


@cache
def _matcher() -> Matcher:
    cues = [(ord(letter), [tuple(words.split(","))]) for letter, words in _WORDS.items()]
    return build_matcher([*cues, (ord(","), [(",",)])])


def classes_of(tokens: Tokens, opens: Flags, roles: Bytes) -> str:
    """A letter for each token."""
    classes = _by_spelling(tokens)
    chinese = tokens.kinds == IDEOGRAPH
    classes[chinese] = ord("z")
    letter, start, _, _, end = _matcher().find(tokens, opens).T
    lengths = end - start
    for length in range(1, lengths.max(initial=0) + 1):
        chosen = lengths == length
        for offset in range(length):
            classes[start[chosen] + offset] = letter[chosen]
    classes[chinese & (classes != ord("F")) & (roles == g.NOT)] = ord("N")
    classes[chinese & np.isin(roles, (g.WITHOUT, g.LACKING, g.SHORTFALL))] = ord("F")
    # The marks in 50,000 and 10:30 part nothing.
    digit, touches = classes == ord("0"), tokens.ends[:-1] == tokens.starts[1:]
    marks = np.isin(classes[1:-1], (ord(","), ord(";"))) & (
        tokens.points[tokens.starts[1:-1]] < 128
    )
    classes[1:-1][marks & digit[:-2] & digit[2:] & touches[:-1] & touches[1:]] = ord("0")
    classes[:-1][(classes[:-1] == ord("M")) & digit[1:] & ~opens[1:]] = ord("n")  # May 6
    classes[np.roll(opens, -1) & (tokens.points[tokens.starts] == ord("."))] = ord(";")
    return classes.tobytes().decode()


def in_context(letters: str) -> str:
    """A sentence's letters, with those changed that depend on their neighbours."""
    letters = _ASIDE.sub(lambda aside: "y" * len(aside[0]), letters.translate(_COARSE))
    letters = _OBJECT.sub("o", _DATE.sub("0", letters))
    return _ADJECTIVE.sub(lambda words: "n" * len(words[0]), letters)


def _by_spelling(tokens: Tokens) -> Bytes:
    classes = np.full(len(tokens.keys), ord("n"), np.uint8)
    lengths = tokens.ends - tokens.starts
    last = [tokens.points[np.maximum(tokens.ends - back, 0)] | 0x20 for back in (1, 2, 3)]
    for letter, ending in (("v", "ed"), ("g", "ing"), ("l", "ly")):
        has = lengths > len(ending) + 1
        for found, wanted in zip(last, reversed(ending), strict=False):
            has &= found == ord(wanted)
        classes[has] = ord(letter)
    first = tokens.points[tokens.starts]
    classes[(first >= ord("0")) & (first <= ord("9"))] = ord("0")
    return classes
