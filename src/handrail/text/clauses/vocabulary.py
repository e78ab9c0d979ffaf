"""The English words whose part of speech their ending does not show. Model-written."""

# Word classes are plain integers because compiled code compares them. Those up to NOUN_OR_VERB
# can be the head of a noun phrase.
(
    NOUN,  # any other word
    PERSON,
    BODY,
    NOUN_OR_VERB,  # the base form, or the -s form of a verb that tells an accident
    ADJECTIVE,
    NUMBER,
    UNIT,
    PAST,
    ING,
    THE,
    A,
    POSSESSIVE,
    HE,
    IT,
    BE,
    HAVE,
    DO,
    ADVERB,  # also "not", which negation.py reads
    TO,
    OF,
    BY,
    PREPOSITION,
    WHICH,
    AND,
    COMMA,
    OPENER,  # starts another clause
    DOT,
    APOSTROPHE,
    EDGE,  # what stands before a sentence's first token, and after its last
) = range(29)

# A word that stands in two lists has the class of the later one. Nouns get their plurals.
NOUNS = {
    NOUN: """opening building ceiling decking scaffolding railing flooring roofing framing siding
        sheathing staging landing grating rigging wiring piping tubing bearing housing casing
        lightning morning evening awning planking netting fitting coupling bushing footing shoring
        bracing flashing coating clothing lighting sheeting crossing training warning meeting
        briefing lining molding moulding spring string sling ring wing thing something anything
        nothing everything there outrigger bed shed sled speed seed weed feed reed hundred flatbed
        assembly supply dolly family belly july italy gully pulley trolley fly ply anomaly""",
    PERSON: """employee employe worker coworker victim man woman person people personnel crew miner
        decedent laborer labourer roofer carpenter painter ironworker steelworker installer
        electrician foreman operator driver supervisor superintendent manager mechanic welder
        plumber mason bricklayer helper apprentice journeyman lineman linemen technician owner
        contractor subcontractor employer framer erector rigger flagger spotter engineer inspector
        individual colleague partner passenger pedestrian motorist customer resident occupant
        firefighter paramedic pilot student trainee member staff associate claimant patient
        repairman workman workmen attendant witness son brother wife friend pipefitter millwright
        glazier plasterer finisher boss homeowner nurse teacher marshal officer trucker farmer
        farmworker logger clerk cook janitor custodian machinist rider cyclist diver visitor intern
        youth child inmate surveyor
        fitter fixer""",
    BODY: """head face forehead eye eyebrow eyelid eyeball ear nose cheek lip mouth tooth teeth
        chin jaw neck throat shoulder arm forearm elbow wrist hand palm finger fingertip thumb
        knuckle pinky pinkie digit chest torso abdomen stomach groin hip pelvis buttock leg thigh
        knee kneecap shin calf ankle foot heel toe body skull scalp lung boot hardhat""",
}
VERBS = """access adjust allow anchor apply assist attach attempt avoid become begin bend blow
    break bring buckle build bump burn carry catch cause change check clean clear climb clip close
    collapse come complete connect contact continue control cover crack crash cross crush descend
    detach develop dig disconnect dislodge do drill drive drop enforce ensure enter erect establish
    examine exit explode extend fail fall fasten feel fill finish fix flip fly follow free get give
    go grab guard guide hang help hold hook identify ignite implement inspect install jerk jump
    keep kick knock land lay lean leave lift load lock loosen lose maintain make measure move
    notice obtain open operate overturn paint perform pick pin pinch place position prevent protect
    provide pry pull push raise reach release remove repair replace require retrieve return ride
    roll rotate run secure see shake shift sink sit slide slip snap spin stand start stay step stop
    strain strike stumble support sway swing take tie tighten tilt tip topple touch train trip try
    turn twist unhook unload use walk wear weld wobble work"""
PRESENT_VERBS = """falls slips slides trips collapses breaks strikes hits tips fails dies overturns
    loses steps suffers sustains gives catches crushes explodes"""
WORDS = {
    ADJECTIVE: """tall high long wide deep thick heavy large small big short narrow steep new old
        left right lt rt lower upper loose wet icy slick slippery muddy hot cold sharp rough uneven
        weak rotten open live empty same other first second third fourth fifth last final main
        front rear adjacent nearby temporary portable mobile wooden tubular vertical horizontal
        electrical hydraulic personal aerial unstable defective faulty entire whole single multiple
        additional partial proper improper adequate inadequate severe serious fatal""",
    NUMBER: """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety #
        / % x""",
    UNIT: """ft inch inches lb lbs pound pounds ton tons meter meters metre metres m cm mm kg gal
        gallon gallons degree degrees volt volts kv mph yd yards story stories storey storeys""",
    PAST: """began begun bent blew blown broke broken brought built burnt burst came caught cut
        drew driven drove dug fallen fell felt flew found froze gave given gone held hit hung hurt
        kept knew knelt laid lain leapt led let lost made met put ran rode rose said sank sat seen
        sent set shook shot shut slid split spun stood struck stuck stung sunk swung taken thought
        threw thrown told took tore torn went wore worn bitten run""",
    THE: "the this these those",
    A: "a an some any no each another both several all every neither",
    POSSESSIVE: "his her their its my our your",
    HE: """he she him they them i we me us you himself herself themselves myself someone somebody
        nobody anyone everyone ee ees ie iw emp""",
    IT: "it itself",
    BE: """is are was were be been being am wasn weren isn aren wasnt werent got gotten remained
        became""",
    HAVE: "has have had having hadn hasn haven",
    DO: "did does didn doesn don didnt could couldn would wouldn should will may might must shall",
    ADVERB: """not never t also just still already again about almost nearly very too quite yet
        even ever only now here somehow later soon away apart together forward forwards backward
        backwards downward upward sideways approx headfirst aside ahead instead thus thereby
        therefore either then back""",
    TO: "to",
    OF: "of",
    BY: "by",
    PREPOSITION: """on in at from with without for near over under into onto through thru against
        around along above below behind between beside across off inside outside during toward
        towards past up down out atop beneath underneath upon within due prior next via per despite
        beyond than among""",
    WHICH: "which who whom that",
    AND: "and or but nor &",
    COMMA: ",",
    OPENER: """when while whilst as after before because until if where so since although though
        however whereupon once whether unless why how what ; : ! ? 。""",
    DOT: ".",
    APOSTROPHE: "'",
}

_ANY = tuple(range(EDGE + 1))
_DETERMINERS = (THE, A, POSSESSIVE)
_ALSO_VERBS = "roofing sheathing framing decking crossing opening building rigging bracing landing"
_ALSO_THINGS = "feet foot leg legs arm head face body"
IN_CONTEXT = (
    ("s", POSSESSIVE, (APOSTROPHE,), _ANY),
    ("a p", NUMBER, (NUMBER,), (DOT,)),  # 9 a.m.
    ("in", UNIT, (NUMBER,), (DOT,)),
    ("foot feet ' \"", UNIT, (NUMBER,), tuple(set(_ANY) - {POSSESSIVE})),
    (".", OPENER, _ANY, (EDGE,)),
    (". :", NUMBER, _ANY, (NUMBER,)),
    (".", NUMBER, (NUMBER, UNIT, ADJECTIVE), _ANY[:-1]),
    ("by , and", NUMBER, (NUMBER, UNIT, ADJECTIVE), (NUMBER,)),
    (_ALSO_VERBS, ING, _ANY, _DETERMINERS),
    (_ALSO_VERBS, ING, (BE, OPENER), _ANY),
    ("landing", ING, (PAST, ADVERB, COMMA), (PREPOSITION,)),
    ("that", THE, (PREPOSITION, OF, TO), (NOUN,)),
    ("that", OPENER, (PAST, ING, HE, BE), _ANY),
    ("next prior may", ADJECTIVE, _ANY, (NOUN, NUMBER)),
    ("meter meters", NOUN, _ANY[:NUMBER] + _ANY[UNIT:], _ANY),
    ("main", NOUN, _ANY, _ANY[PAST:]),
    ("her", HE, _ANY, _ANY[THE:]),
    ("back", BODY, (*_DETERMINERS, ADJECTIVE, PREPOSITION), _ANY),
    ("back", NOUN, (*_DETERMINERS, ADJECTIVE, PREPOSITION), (OF,)),
    ("injured deceased", PERSON, (EDGE, THE, OPENER, COMMA), (PAST, BE, HAVE)),
    ("left", PAST, (BE, HAVE, HE), _ANY),
    ("left", PAST, _ANY, _DETERMINERS),
    ("saw", PAST, (HE, PERSON, NUMBER, AND), _ANY),
    (_ALSO_THINGS, NOUN, (NOUN,), _ANY),  # the boom arm
    (_ALSO_THINGS, NOUN, _ANY[:NUMBER] + _ANY[UNIT:], (OF,)),
)
"""Words, their class, and the classes before and after them that give it. They apply in order."""

# Marks that a token may have beside its class, as bits.
(
    HYPHENED,  # a hyphen joins it to the token before
    NEGATIVE,  # a participle such as "unguarded", which may be an adjective
    NAMED,  # it has a capital that the start of a sentence does not explain
    FINITE,  # a past tense that is no participle
    CAUSING,  # its object is the subject of the verb after it: "caused the ladder to slip"
    PART,  # what is said of it is said of its whole: "the top of the ladder", "roof edge"
) = (1 << bit for bit in range(6))

FINITE_VERBS = """began blew broke came drew drove fell flew froze gave knew ran rode rose sank
    shook threw took tore went wore slid slipped tripped struck"""
CAUSING_VERBS = (
    "cause allow force let make lead permit enable see hear feel notice observe find send"
)
PARTS = """top bottom edge side end base section piece part portion one corner surface area level
    center middle rest chunk slab sheet length stack pile bundle set flight row rung step leg foot
    feet plank planking board platform deck bracket brace frame support pole outrigger system
    basket bucket boom bed cab tire wheel peak ridge eave slope member assembly back rear front tip
    face cap landing pan framing"""

WHOLES = {
    "scaffold scaffolding staging": "plank planking platform bracket brace outrigger walkboard",
    "ladder stepladder": "rung",
    "lift manlift forklift": "basket bucket platform",
    "roof rooftop": "edge eave peak ridge",
    "trench excavation ditch": "wall side bank",
}
"""After one of these things, "the" and one of its parts means a part of that thing."""
