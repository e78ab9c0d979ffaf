"""Sentence splitting, and the roles of English and Chinese function words. Model-written."""

import re
from functools import cache
from itertools import product

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.text.matching import GAP_WIDTH, Matcher, build_matcher
from handrail.text.tokens import IDEOGRAPH, LETTER, Bytes, Tokens, key_of

# Roles are plain integers because the scope rules compare them in a tight loop.
(
    WORD,  # any other word
    CHARACTER,  # any other Chinese character
    ARTICLE,  # may stand between the words of any cue
    FILLER,  # changes nothing
    AUXILIARY,
    VERB,  # passes a negation on to its object, and affirms nothing
    USING,  # affirms its object
    PROVIDED,  # affirms its object or its subject
    DOING,  # the same, of work or a paper, whose name in Chinese may be long
    NOT,  # negates a verb
    NO,  # negates a noun, which may be the subject
    WITHOUT,  # negates the noun after it
    LACKING,  # says that a safeguard before or after it falls short
    SHORTFALL,  # says so of a safeguard before it
    KNOWING,  # what falls short is knowledge of the thing, not the thing
    FAULT,  # what is denied is a fault of the thing, not the thing
    NEEDED,  # a filler, but a form that asks this does not ask what was there
    OUTCOME,  # completes a negation, even with no full stop after it
    PREPOSITION,  # ends a negation
    PRONOUN,  # ends a negation too
    OR,
    AND,
    COMMA,
    BORDER,  # starts another clause
    CONTRAST,  # starts a statement of fact, even after a duty
    DOUBT,  # the rest of the clause is not a fact
    MAYBE,  # nor is its subject
    DUTY,  # the rest of the sentence is not a fact
    WHETHER,  # marks a question, which only a form answers
) = range(29)

# Where phrases overlap, the longer decides: "not only" is no negation.
_PHRASES = {
    ARTICLE: "a, an, the, his, her, their, its, my, our, 's, 的, 了",
    FILLER: """any, of, all, also, yet, still, even, ever, either, both, some, such, other, own,
        properly, proper, adequately, adequate, appropriate, appropriately, sufficient,
        correctly, securely, fully, completely, actually, currently, always, apparently,
        reportedly, already, previously, temporarily, recently, just, formal, formally,
        personal, type, kind, form, means, sign of, signs of, evidence of,
        evidence that, indication of, #, ", ', not only, no doubt, no matter, no more than,
        no less than, no later than, without warning, without any warning, with no warning,
        whether or not, or not, ensure that, 任何, 有效, 及时, 正确, 认真, 严格, 按规定, 按要求,
        按照规定, 按照要求, 规范, 相应, 必要, 能, 均, 都, 也, 全部, 可靠, 不仅, 不但, 不论,
        无论, 不断, 不同, 不久, 不少, 未来, 严重, 较,
        并非没有, 不是没有, 并非未, 不是未, 《, 》, 得到, 真正, 切实, 充分, 深入, 仔细,
        彻底, 全面""",
    WORD: """不慎, 不小心, 无关, 无效, 无意, 无力, 淹没, 沉没, 没收, 不幸, 无法, 不得不, 不定期,
        无视, 不顾, 不听, 不稳, 不良, 不明, 不准确, 应急, 应力, 应用, 应付, 应变, 应答, 应聘, 应有,
        应负, 应承担, 应知, 应会, 应激, 应对能力, 应对措施, 应对不, 反应, 适应, 供应, 对应, 响应,
        主要, 重要, 效应, 感应, 答应, 照应, 接应, 回应, 若干, 未能防止, 未能有效防止, 未能杜绝,
        未能避免,
        酒后, 落后, 后果, 误差, 落差, 高差, 温差, 偏差, 压差, 时间差, 出差, 差点, 差一点, 差异,
        知识培训, 知识教育, 学习培训, 不当班, 建设, 设施, 设备, 设计, 系统, 经验""",
    AUXILIARY: """is, are, was, were, be, been, being, has, have, had, did, does, do, found to be,
        determined to be""",
    VERB: """wear, use, install, installing, provide, providing, utilize, utilise, don, put on,
        having, ensure, receive, conduct, perform, obtain, hold, possess, attach, connect,
        secure, hook, erect, implement, develop, maintain, follow, establish, give, replace,
        reattach, reconnect, appear to, seem to, 发生, 发现, 见, 存在, 出现, 按, 按照, 发现并,
        制定并, 编制并, 建立并, 排查并, 做到""",
    USING: """wearing, wore, using, utilizing, utilising, donned, received, held, holds, uses,
        wears, equipped with, provided with, fitted with, protected by, protected with,
        guarded by, protected from falling by, protected from falls by, attached to,
        connected to, secured to, hooked to, hooked up to, clipped to, tied to, secured by,
        secured with, covered by, not fail to, never failed to, didn't fail to, no lack of""",
    PROVIDED: """worn, used, utilized, utilised, provided, installed, erected, in place, in use,
        available, present, attached, connected, secured, hooked, fastened, anchored, conducted,
        performed, obtained, issued, given, implemented, developed, established, completed,
        done, followed, enforced, replaced, reinstalled, posted, set up, put up, put in place,
        was adequate, were adequate, 设有, 装有, 配有,
        佩戴, 配戴, 戴, 穿戴, 系, 系挂, 系好, 挂, 使用, 设置, 设, 安装, 配备, 提供, 经, 经过, 接受,
        办理, 取得, 持有, 张挂, 搭设, 铺设, 打设, 支设, 架设, 安设, 到位, 齐全, 完好, 落到实处""",
    DOING: """进行, 开展, 组织, 制定, 制订, 编制, 建立, 健全, 落实, 执行, 履行, 采取, 安排, 贯彻,
        遵守, 实施""",
    NOT: """not, non, never, cannot, wasn't, weren't, isn't, aren't, didn't, doesn't, don't,
        hadn't, hasn't, haven't, couldn't, could not, no longer, fail to, fails to, failed to,
        failing to, failure to, neglected to, forgot to, refused to,
        declined to, unable to, wasnt, werent, isnt, didnt, doesnt, dont, hadnt, hasnt, won't,
        can't, chose not to, decided not to, elected not to,
        nor was he, nor had he,
        nor did he, nor was she, nor had she, nor did she, nor were they, nor had they,
        nor did they, nor was it, nor was there, nor were there, inadequately, improperly,
        insufficiently, poorly, 不, 未, 没, 没有, 尚未, 从未, 并未, 得不到""",
    NO: """no, none, none of which, none of them, none of whom, neither, nobody, no one,
        nor was, nor were, nor had, nor did, before any, at no time was he, at no time was she,
        at no time were they, 不存在""",
    WITHOUT: """without, lack of, lacked, lacks, absence of, free of, negative for, instead of,
        devoid of, too little, w/o, w/out, wout, 无, 无人, 缺少""",
    LACKING: """missing, lacking, absent, removed, inadequate, insufficient, improper,
        ineffective, incomplete, deficient, poor, expired, unhooked, unclipped, detached,
        disconnected, unfastened, unhooking, taken off, took off, taken down, took down,
        nonexistent, non existent, not adequate, not sufficient, not there, 缺乏, 疏于, 忽视,
        拆除, 拆掉, 解开, 摘除, 摘下, 解除""",
    SHORTFALL: """不到位, 不足, 缺失, 不力, 不严, 不够, 不全, 不健全, 不完善, 不落实, 不规范,
        不彻底, 不认真, 不细, 不实, 混乱, 薄弱, 缺位, 失效, 过期, 流于形式, 走过场, 形同虚设,
        欠缺, 滞后, 不及时, 不充分, 不深入, 针对性不强, 存在漏洞, 有漏洞, 存有漏洞, 差, 差距,
        不严格, 不扎实, 不仔细, 不全面, 不具体, 不明确, 不明晰, 不清, 不合理, 不可靠, 不强, 不高,
        不佳, 不善, 失控, 松懈, 悬空, 走形式, 落不到实处, 无针对性""",
    KNOWING: "掌握, 了解, 理解, 熟悉, 知道, 学习, 知识, 意识, 认识, 原理",
    FAULT: """deficiency, deficiencies, problem, problems, issue, issues, defect, defects,
        violation, violations, shortcomings, gaps, concerns, failure, failures, faults, damaged,
        缺陷, 损坏, 破损, 异常, 质量问题, 存在问题, 有问题""",
    NEEDED: "required, necessary, needed, 需要",
    OUTCOME: """injuries, injury, witnesses, witness, fatalities, casualties, lost time,
        伤亡, 受伤""",
    PREPOSITION: """on, in, at, to, from, by, with, for, near, over, under, into, onto, through,
        against, around, along, above, below, behind, between, beside, across, off, inside,
        outside, during, toward, towards, past, 在, 从, 向""",
    PRONOUN: "he, she, they, it, him, them, that",
    OR: "or, nor, and/or, /, 或, 或者, 、, 和, 及, 与",
    AND: "and",
    BORDER: """while, as, after, before, until, which, who, where, then, so, since, causing,
        caused, resulting, resulted, due to, :, (, ), —, –, •, 一是, 二是, 三是, 四是,
        五是, 且, 并, 并且, 而, 就, 便, 即, 后,
        情况下""",
    CONTRAST: """but, however, although, though, because, when, whereas, instead, except, b/c, ;,
        但, 但是, 却, 实际, 实则, 由于, 因为, 导致, 造成, 致使""",
    MAYBE: "may have, might, may not, may be, could, can be, would",
    DOUBT: """if, unless, possible, possibly, check for, watch for, perhaps, to prevent,
        to avoid, in case, risk of, potential, potential for, possibility of, 可能, 防止,
        避免, 杜绝, 严禁, 禁止, 不得, 不准, 排除, 如果, 若, 以防, 预防""",
    WHETHER: "whether, not known if, unknown if, unclear if, 是否, 有无, 有没有, 是不是, ?",
    DUTY: """should, must, shall, ought to, recommend, recommends, recommended,
        recommendation, recommendations, required to, supposed to, need to, needs to, requires,
        shouldn't, mustn't, are advised to, are encouraged to,
        would not have, 建议, 应, 必须, 务必, 一定要""",
}
_PEOPLE = "workers, employees, crew, miners, worker, employee, victim, him, her, them"
# Phrases made of one choice from each part.
_COMPOUNDS = (
    # Alone, "without warning" only means "suddenly".
    (
        WITHOUT,
        "without, without any, with no",
        "warning",
        "sign, signs, line, lines, tape, lights, label, labels, signals, devices",
    ),
    (NOT, "failure of", ", the, mine", "employer, company, operator, contractor, management", "to"),
    (VERB, "provide, supply, equip", ", the, its, his, their", _PEOPLE, "with"),
    (VERB, "require", ", the, its, his, their", _PEOPLE, "to"),
    # What was not noticed in time was there all the same.
    (WORD, "未, 没有, 没", "能, 及时, 能及时", "发现"),
    # Scanned text has 末 for 未.
    (NOT, "末", "按, 能, 及时, 认真, 严格, 明确, 配备, 安装, 编制, 制定, 落实, 执行, 采取"),
    # Alone, 要 is mostly part of another word.
    (
        DUTY,
        "要",
        """加强, 加大, 严格, 认真, 切实, 坚决, 深刻, 全面, 立即, 及时, 进一步, 落实, 建立, 完善,
        强化, 深入, 健全, 提高, 牢固, 坚持, 针对, 督促, 制定, 按照, 按规定, 依法, 持续, 做到, 做好,
        确保, 举一反三, 高度, 充分, 结合, 吸取, 汲取""",
    ),
)
_TITLES = "mr mrs ms dr st mt vs approx fig sec dept"
# After these a full stop ends the sentence only if a capital follows.
_UNITS = "ft in lb lbs sq yd oz gal etc inc co corp ltd jr sr no"
_CJK = 0x3000
_ITEM = re.compile(
    r"(?:\d{1,2}|[一二三四五六七八九十]{1,2})\s*(?:、|[.．](?!\s*\d))(?![一二三四五六七八九十])"
    r"|[(（]\s*(?:\d{1,2}|[一二三四五六七八九十]{1,2})\s*[)）]|[①-⒛]"
)
_ITEM_STARTS = [*map(ord, "一二三四五六七八九十(（"), *range(ord("①"), ord("⒛") + 1)]


@cache
def _matcher() -> Matcher:
    cues = [(role, [tuple(phrases.split(","))]) for role, phrases in _PHRASES.items()]
    for role, *parts in _COMPOUNDS:
        phrases = map(" ".join, product(*(part.split(",") for part in parts)))
        cues.append((role, [tuple(phrases)]))
    return build_matcher([*cues, (COMMA, [(",",)])])


def _among(tokens: Tokens, words: str) -> Flags:
    found = np.zeros(len(tokens.keys), np.bool_)
    for word in words.split():
        found |= tokens.keys == np.uint64(key_of(word))
    return found


def sentence_openers(tokens: Tokens) -> Flags:
    """Whether each token is the first of a sentence."""
    starts, ends, points = tokens.starts, tokens.ends, tokens.points
    opens = tokens.opens_report.copy()
    opens[1:] |= _among(tokens, "。 ! ?")[:-1]

    def capital(positions: Ints) -> Flags:
        initials = points[starts[positions]]
        return np.asarray((initials >= ord("A")) & (initials <= ord("Z")))

    def one_of(positions: Ints, words: str) -> Flags:
        keys = np.array([key_of(word) for word in words.split()], np.uint64)
        return np.isin(tokens.keys[positions], keys)

    stops = np.flatnonzero(_among(tokens, ".")[1:-1] & ~tokens.opens_report[1:-1]) + 1
    one_letter = (ends[stops - 1] - starts[stops - 1] == 1) & (points[starts[stops - 1]] >= 65)
    spaced = starts[stops + 1] > ends[stops]
    spaced &= (tokens.kinds[stops + 1] != IDEOGRAPH) | (points[starts[stops - 1]] > ord("9"))
    # In a text of capitals, a capital after "FT." shows nothing.
    shouted = (points[ends[stops - 1] - 1] <= ord("Z")) & one_of(stops - 1, "ft lb lbs")
    initial = one_letter & (tokens.kinds[stops - 1] != IDEOGRAPH)
    opens[stops + 1] |= np.select(
        [initial | shouted | one_of(stops - 1, _TITLES), one_of(stops - 1, _UNITS)],
        [capital(stops + 1) & one_of(stops + 1, "he she the there no"), capital(stops + 1)],
        spaced | capital(stops + 1) | (tokens.kinds[stops - 1] == IDEOGRAPH),
    )

    _open_lines(tokens, opens)
    return opens


def _open_lines(tokens: Tokens, opens: Flags) -> None:
    """A line break ends a sentence if doubled, or before a capital or an item. Others only wrap.

    Chinese copied from a PDF has doubled breaks inside words, so there it takes three.
    """
    starts, points = tokens.starts, tokens.points
    broken, breaks = np.unique(
        np.searchsorted(starts, np.flatnonzero(points == ord("\n"))), return_counts=True
    )
    breaks, broken = breaks[broken < len(starts)], broken[broken < len(starts)]
    first, second = (points[np.minimum(starts[broken] + at, len(points) - 1)] for at in (0, 1))
    capital = (first >= ord("A")) & (first <= ord("Z")) & (second >= ord("a")) & (second < _CJK)
    last = points[starts[broken - 1]]
    chinese = ((first >= _CJK) & (first <= 0xFFEF)) | ((last >= _CJK) & (last <= 0xFFEF))
    opens[broken] |= (breaks > 1 + chinese) | capital
    numbered = np.isin(first, _ITEM_STARTS) & chinese | (tokens.kinds[broken] == LETTER)
    following = points[starts[np.minimum(broken + 1, len(starts) - 1)]]
    for line in broken[numbered & (chinese | (following == ord("、")))].tolist():
        opens[line] |= bool(_ITEM.match(tokens.text, starts[line]))


def sentences_around(opens: Flags, positions: Ints) -> tuple[Ints, Ints]:
    """The first token, and the one past the last, of the sentence of each of these tokens."""
    bounds = np.append(np.flatnonzero(opens), len(opens))
    sentence = np.searchsorted(bounds, positions, side="right")
    return bounds[sentence - 1], bounds[sentence]


def roles_of(tokens: Tokens, opens: Flags) -> Bytes:
    """The role of each token. All tokens of a phrase have its role."""
    roles = np.where(tokens.kinds == IDEOGRAPH, CHARACTER, WORD).astype(np.uint8)
    role, start, _, _, end = _matcher().find(tokens, opens).T
    lengths = end - start
    for length in range(1, lengths.max(initial=0) + 1):
        chosen = lengths == length
        for offset in range(length):
            roles[start[chosen] + offset] = role[chosen]
    roles[(roles == WORD) & (tokens.kinds == IDEOGRAPH)] = CHARACTER
    # "No. 2" and "No #2" are numbers.
    numbers = _among(tokens, "no")[:-1] & _among(tokens, ". #")[1:] & ~opens[1:]
    roles[:-1][numbers] = WORD
    return roles


def gap_widths(tokens: Tokens, roles: Bytes) -> Bytes:
    """The room that each token takes in a gap: five words or ten characters fill one."""
    widths = np.where(tokens.kinds == IDEOGRAPH, 1, 2).astype(np.uint8)
    widths[roles >= AND] = GAP_WIDTH + 1
    return widths
