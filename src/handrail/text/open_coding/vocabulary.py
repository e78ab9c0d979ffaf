"""The general English by which open coding finds its way. Model-written, and of no one industry."""

import re
from functools import lru_cache

from handrail.text.inflections import forms


def inflected(words: str) -> frozenset[str]:
    return frozenset(form for word in words.split() for form in forms(word))


_CUES = {
    "gave out": """fail, break, snap, crack, split, rupture, burst, buckle, collapse, give way,
        give out, shear, crumble, separate, malfunction, jam, stall, seize, overheat, failure,
        =defective, =faulty, =inoperative, =rotten, =rotted, =frayed, =deteriorated""",
    "moved": """=slipped, =slid, =shifted, =kicked, =tipped, =toppled, =overturned, =dislodged,
        =fell""",
    "leaked": "leak, leakage, spill, escape",
    "harmed": "strike, hit, damage, sever, puncture, nick, gouge, impact, destroy",
}
CUE_LISTS = {name: tuple(map(str.strip, cues.split(","))) for name, cues in _CUES.items()}
"""What can happen to a thing. A draft's cues name these lists."""

CONDITIONS = inflected(
    """corrosion erosion fatigue vibration overload overpressure contamination debris arcing
    lightning wind gust thunderstorm rain snow ice frost fog flood mud darkness glare earthquake
    landslide subsidence vandalism theft distraction confusion miscommunication corroded rusted
    rusty eroded frozen freezing arced icy muddy distracted confused contaminated vandalized
    crack malfunction blockage clogged tornado hurricane wildfire sinkhole washout
    overpressurization overpressurized"""
) - {"winding"}
"""Words that name a cause wherever they stand. Others show it by where the reports put them."""

NOT_MEANT = {
    "cracking": "crack ... rib/bone/vertebra/vertebrae/tooth/teeth/skull/pelvis/sternum",
    "wind": "wind up/turbine/tower/farm",
}
"""Cues for where such a word means something else."""

EVENTS = inflected("collision conflict deviation incursion excursion outage breach ignition")
KINDS_OF_EVENT = EVENTS | inflected("error violation strike fire explosion")
"""With the noun before them, these name an event: "bird strike", "dosing error"."""

BLAMING = {"due": "to", "owing": "to", "because": "of", "caused": "by", "resulted": "from"}

TROUBLE = inflected(
    """failure damage leak leakage crack break rupture strike defect fault malfunction loss
    problem issue anomaly abnormality deficiency difficulty error mistake hazard danger risk fall
    collapse release spill impact contact hole fracture shock obstruction"""
)
"""Nouns that tell little alone, but show that the word before them is part of the trouble."""

HAVING = inflected(
    """wear use install provide utilize utilise have receive conduct perform obtain hold possess
    maintain follow establish develop implement apply don erect request submit get complete equip"""
)
"""Verbs whose object was lacking, if they are denied."""

BADLY = inflected("improperly incorrectly inadequately poorly wrongly inaccurately insufficiently")
POOR = inflected("improper incorrect inadequate poor wrong inaccurate insufficient missing expired")

SPEAKING = inflected(
    """notify dispatch receive respond arrive determine report state say confirm contact call
    conduct investigate believe decide learn interview ask tell advise conclude file evacuate"""
)
"""What their subjects name are people and firms, whatever their spelling."""

PAPERS = inflected("plan procedure policy rule permit training inspection authorization warning")
"""These matter when they are lacking, but are not what an accident involves."""

RESPONSE = SPEAKING - inflected("contact determine state say believe conclude") | inflected(
    """responder notification department supplemental restore restoration submit isolate shut
    estimate reportable ambulance hospital doctor survey evacuation future"""
)
"""A sentence with one of these tells of what came after."""
MISHAPS = inflected("slip trip pinch catch burn injure pain strain lose ignite explode collide")
OCCURRING = inflected("occur happen ensue")

# These tell of the harm, the response, the inquiry, or of time, place and amount.
NO_TOPIC = inflected(
    """turn space transition mile knot flown clear effective style confirmation intersection
    injury injure hurt harm die death dead kill fatal fatality survive hospital hospitalize
    hospitalization treat treatment medical surgery trauma wound pain laceration contusion
    concussion bruise sprain strain bleed blood hemorrhage complication burn cut asphyxia
    asphyxiation amputation consciousness conscious responsive breathe pulse revive resuscitate
    recover regain rescue ambulance sustain suffer admit transport life feel sensation memory
    recollection aid miss seek return restrict restriction duty suture stitch swell infection
    heal diagnosis improve doctor dr physician medication discomfort soreness abrasion hernia pop
    tear puncture care clinic hospitalised brain spine vertebra vertebrae rib bone spleen femur
    tibia fibula clavicle collarbone muscle ligament tendon skin back cornea bicep nail tip index
    ring witness eyewitness know information detail narrative report state specify determine
    identify recall remember explain say tell believe think mention describe find cite citation
    violation investigation investigate evidence record indicate indication disclose confirm
    reveal list reportable file submit schedule notify notification notice call respond response
    arrive arrival dispatch department dept agency commission company corporation inc llc
    authority office emergency analysis review update supplement cost estimate dollar claim
    threshold criteria criterion media news police law finding conclusion sample lab laboratory
    reading evacuation evacuate restore restoration repair replacement replace isolate attempt
    effort accident incident event cause reason result factor condition contribute response
    occurrence severity nature extent fact situation circumstance case matter action activity
    operation process work job task project use purpose need order way manner type kind form
    source origin time day week month year hour hrs minute second date period moment morning
    evening afternoon night shift am pm today january february march april june july august
    september october november december monday tuesday wednesday thursday friday saturday sunday
    est cst pst best area place location site scene position point side end part piece section
    portion segment top bottom edge front rear middle center centre corner base direction north
    south east west vicinity distance address street st avenue ave road rd boulevard blvd county
    city town property facility equipment system device unit item object material component
    assembly amount number total level size length height depth width diameter volume rate
    percent psi psig lot couple set series row pair half rest one none thing something anything
    nothing everything there here other more most much many few less least enough such own can
    etc question appear force speed weight balance addition proximity scope discovery connection
    movement path range course pattern mode surface body atmosphere access test attack protection
    ray pull drive dig escape expose feed grade overnight upstream downstream fed see unknown
    idea able well further future close due sign presence absence lack ability chance change
    control line party safety person"""
)
VAGUE_ENDS = inflected("system equipment device gear measure line set unit assembly facility")
"""These are topics only together with the word before them, as in "power line"."""

NO_ACT = inflected(
    """exist lie limit be have do go come get make take try attempt begin start continue finish
    use work perform cause result include involve allow leave put look see hear stand sit wait
    stay follow exceed remove pull push pick assist operate step place position travel exit enter
    open close set secure monitor blow carry lower raise stop engage ongoing happen engineer
    serve head help prepare regard concern accord pend remain reach hold move turn run strike hit
    fall land break catch pinch twist lacerate fracture crush pin smash need require want expect
    able occur affect locate observe discover detect note consider relate own give keep bring
    send meet"""
)
"""Verbs that tell of no particular work, nor of a precaution."""

# The first word of each group stands for the others.
_SYNONYMS = """
    excavation excavating digging trenching; cracking crack cracked; malfunction malfunctioned
    malfunctioning; blockage clogged; overpressure overpressurization overpressurized
    overpressured; plank board; vehicle car automobile auto suv sedan van pickup; scaffold
    scaffolding staging; ladder stepladder; rock stone boulder; pipe piping; house home residence
    dwelling; rope cord; wind gust gusting; flood flooding flooded; stair stairway staircase;
    guardrail handrail railing; harness lanyard lifeline; helmet hardhat; glasses goggles; hammer
    sledgehammer; training instruction education; inspection examination check; procedure plan
    policy rule; permit licence license authorization authorisation approval; supervision
    oversight; corrosion corroded rust rusted rusty; erosion eroded; frost frozen freezing;
    arcing arced; ice icy iced icing; mud muddy; distraction distracted; confusion confused; rain
    raining; snow snowing; overload overloaded overloading; contamination contaminated; vandalism
    vandalized; aircraft airplane aeroplane plane; engine motor"""
_FIRST = {word: group[0] for group in map(str.split, _SYNONYMS.split(";")) for word in group}


@lru_cache(maxsize=2**16)
def singular(noun: str) -> str:
    if len(noun) < 4 or re.search("(ss|us|is|[gx]as|ics|glasses|goggles|[^s])$", noun):
        return noun
    return re.sub("(?<=..)ies$", "y", re.sub("(?<=ch|sh|ss|.x)es$|(?<!ie)s$", "", noun))


def meaning(topic: str) -> str:
    """One word for those that mean the same."""
    return _FIRST.get(topic, topic)


@lru_cache(maxsize=2**16)
def root(word: str) -> str:
    """What "excavating", "excavator" and "excavation" have in common, or "erode" and "erosion"."""
    stem = re.sub(r"(?<=\w{3})(ings?|ed|ions?|[eo]rs?|age|ment|(?<!s)s|e)$", "", word)
    return re.sub(r"(\w)\1$", r"\1", re.sub("(?<=[aeiou])s$", "d", stem))
