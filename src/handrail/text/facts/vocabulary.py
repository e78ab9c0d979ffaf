"""Trigger phrases for a rule, a guess, a dismissal or the aftermath. Model-written.

Each line is a cue as in a codebook, but words match only as written. A line without brackets is
one choice among phrases. `scopes` gives the scope of each trigger.
"""

from enum import IntEnum, auto


class Trigger(IntEnum):
    RULE = auto()
    RULE_FOR_SUBJECT = auto()
    COMMAND = auto()
    CHINESE_MUST = auto()
    RULE_ABOUT = auto()
    PURPOSE = auto()
    AID = auto()
    UNINVOLVED = auto()
    GENERAL = auto()
    UNREAL_WITHIN = auto()
    DISMISSED_WITHIN = auto()
    NOBODY_LACKED = auto()
    BELIEF = auto()
    NOT_BLAMED = auto()
    NONE_SEEN = auto()
    SIMILAR = auto()
    RESCUED = auto()
    OPEN_QUESTION = auto()
    DOUBT = auto()
    NEARLY = auto()
    MAYBE = auto()
    COULD_CAUSE = auto()
    CONDITION = auto()
    INVERTED_CONDITION = auto()
    NEEDED = auto()
    NO_FACTOR = auto()
    NOT_FOUND = auto()
    FOUND_NONE = auto()
    NO_EVIDENCE = auto()
    NONE_OF_THESE = auto()
    ELSEWHERE = auto()
    LONG_AGO = auto()
    BYSTANDER = auto()
    AFTERWARDS = auto()
    RESCUER = auto()
    IN_RESCUE = auto()
    # The rest have no scope of their own, and only decide that of the others.
    LOOK_ALIKE = auto()
    ANOTHER = auto()
    MATTER = auto()
    CASE_END = auto()
    SEMICOLON = auto()
    PAST = auto()
    PRESENT = auto()
    REFUTED = auto()
    BLAMED = auto()
    INTERVAL = auto()
    HE = auto()
    REMOVAL = auto()
    HAD = auto()
    BUT = auto()
    THE = auto()
    THIS = auto()
    WOULD = auto()
    ASKS = auto()
    UNTIL = auto()
    CANNOT = auto()
    SEARCH = auto()
    AS_IN = auto()
    OF_WHAT = auto()
    BREACH = auto()
    FINDING = auto()
    HARM = auto()
    RESPONSE = auto()


_LISTS = {
    "be": "is, are, was, were, has been, have been, had been",
    "isn't": """is not, are not, was not, were not, isn't, aren't, wasn't, weren't, wasnt, werent,
        has not been, have not been, had not been""",
    "didn't": "did not, didn't, didnt, does not, do not, did not appear to, does not appear to",
    "deemed": """considered, considered to be, found to be, thought to be, believed to be, deemed,
        judged, judged to be, identified as, seen as, regarded as, cited as, listed as""",
    "factor": """factor, factors, cause, causes, issue, contributor, causal, contributory, to blame,
        contributing factor, contributing factors, causal factor, contributing cause, root cause,
        direct cause, reason, relevant""",
    "rules": """policy, policies, rule, rules, standard, standards, regulation, regulations, code,
        procedure, procedures, manual, law, guidance, guideline, guidelines, sign, label,
        handbook, instructions""",
    "event": """accident, accidents, incident, incidents, event, fall, fatality, injury, mishap,
        tragedy, death""",
    "other": "another, previous, earlier, prior, similar, separate, unrelated, different, past",
    "site": "site, sites, jobsite, job site, project, projects, plant, facility, mine, job",
    "rescuers": """paramedic, paramedics, medics, EMS, EMT, EMTs, rescuers, rescue workers,
        rescue team, rescue crew, rescue personnel, firefighters, fire fighters, fire department,
        fire crew, responders, ambulance crew, emergency services, emergency personnel, doctors,
        emergency crews, medical personnel, medical staff, hospital staff, first aider""",
    "failing": "collapsing, falling, slipping, tipping, failing, breaking, sliding, losing",
    "nobody": "nobody, no one, none of, no worker, no workers, no employee, no employees",
    "查": "调查, 调查组, 鉴定, 勘查, 勘验, 勘察, 检测, 检验, 尸检, 核查, 核实, 经查, 经检查",
}
LISTS = {
    name: tuple(" ".join(one.split()) for one in words.split(",")) for name, words in _LISTS.items()
}

TRIGGERS = {
    Trigger.RULE: """
        prohibit/prohibits/prohibiting/forbid/forbids/forbade/forbidding/bans/mandates/stipulates
        <rules> (prohibited/banned/required that/mandated/warns/warned against/cautions)
        <rules> (states/state/says/say/specifies/provides that/require/does not allow/do not allow)
        <rules> (stated/said/specified/read) ... (no one/nobody/never/do not)
        (no one/nobody/no worker/no employee/no person) (may/is to/is allowed/is permitted)
        (<isn't>/never) (allowed/permitted) to
        (is/are) (illegal/unlawful/unsafe/dangerous/forbidden/prohibited/important/essential) to
        (is/was) against (<rules>/company policy) to
        (told/warned/instructed/reminded/advised/urged) ... (not to/never to/to never/against)
        (advise/advises/urge/urges/suggests/proposes/reminds) ... (to/that employers/that workers)
        (proposed/urged) (that/fining/banning)
        (told/instructed/directed/ordered) to ... (anyone/anybody/those/any worker)
        what (happens/can happen/could happen/to do)
        has since/have since
        will (be/ensure/provide/install/require/conduct/train/retrain/review/not be)
        (talk/training/course/briefing/meeting/bulletin) (covered/addressed/discussed/explained)
        (企业/单位/部门/公司/煤矿/矿井/政府/项目部/各级/各地/人员/今后/一是/二是/三是/四是)要
        (尤其/特别是/同时/重点/干部/队组/区队/必要时)要
        (责令/责成/督促) ... (整改/停止/纠正/消除)
        有权/严厉打击/严肃查处/严厉查处/从严查处/坚决制止/坚决纠正
        坚决杜绝/坚决查处/坚决做到/严厉整治/切实解决/彻底解决
    """,
    Trigger.RULE_FOR_SUBJECT: """
        (is/are) (prohibited/forbidden/banned/not allowed/not permitted/unacceptable/illegal)
        (is/are) strictly (prohibited/forbidden)
        (is/are) ... (leading/common/major/frequent) (cause/causes) of
        must/shall/should not/should be/should never/will be
        不得/不准/不许
        (人员/者/时/前)(严禁/禁止)
        (严禁/禁止)(上岗/进入/入井/下井/登高/作业/从事/施工/使用/操作/生产/开工/进场/安排)
        的(工人/员工/职工/单位/企业/煤矿/矿井)(应/要/必须/不得)
        (常见/多发)原因
        一律/方可/才能上岗
        (者,/的,)(立即/责令/给予/罚款/一律/要/应)
        (者/行为/人员/的,)(应/应当/必须/要/将/予以/罚款/处以)
    """,
    Trigger.COMMAND: """
        report any/report all/report defective/report damaged/replace any/tag out
        always/never/ensure/make sure/be sure/do not/don't/avoid/remember/please/beware
        provide/install/conduct/enforce/develop/implement/retrain/remind/stop/eliminate/discipline
        加强/强化/加大/切实/进一步/坚决/深刻吸取/认真吸取/严禁/严查/严防/严格落实/严格执行/建立健全
        狠抓/提高/增强/完善/健全/深化/优化/严格/严把/牢固树立/高度重视/举一反三/抓好/做好
        (认真/深入/全面/扎实/持续/积极)(开展/落实/贯彻/学习/排查/查找/推进/组织/汲取/吸取/利用)
    """,
    Trigger.GENERAL: """
        anyone/anybody/whoever/everyone/whenever/every worker/any worker/any employee/any person
        (is/are) (to be/to remove/to stop/to ensure/to check/to report/violation/offence/offense)
        (is/are) (more likely/likely/liable/at risk/at greater risk/known to)
        (under/according to/per/by) ... <rules>
        (calls for/call for/we suggest/we propose/we advise/is advisable)
        best practice/good practice/vital/essential/mandatory/compulsory/duty to/responsibility to
        offence/offense/penalty/penalties/dismissal/disciplinary/grounds for/law/subpart
        (make/makes) it (illegal/unlawful/dangerous/offence/offense)
        (does not/do not) (permit/allow/tolerate)
        most (common/frequent/frequently/commonly/often)
        (is/are) (reminded/expected/obliged/responsible for)
        (employers/companies/contractors/supervisors/owners) who
        in future/going forward/from now on/recurrence/reoccurrence/in general/generally/typically
        (workers/employees/people/those/personnel) who (do/are/work/fail/lack)
        (sign/poster/notice/label) (reads/says)
        凡是/凡未/凡不/凡无/凡有/今后/下一步/否则/引以为戒
    """,
    Trigger.UNREAL_WITHIN: """
        (keep/keeps/kept/stop/stops/stopped/prevents/prevented/saved) ... from <failing>
        in danger of <failing>
        存在 ... (危险/风险/可能性)
        有 ... (的危险/的风险/的可能)
    """,
    Trigger.RULE_ABOUT: "对 ... (要/应/必须)",
    Trigger.DISMISSED_WITHIN: "(无/没有/未见/未发现) ... (病史/迹象)",
    Trigger.NOBODY_LACKED: """
        <nobody> ... (was/were/worked/went) without
        <nobody> ... (working without/lacked)
        at no time (was/were/did) ... without
        no failure to
        (无人/没有人)(未/不)
    """,
    Trigger.BELIEF: """
        claim/claims/claimed/rumour/rumor/allegation/allegations/alleged/suggestion/theory/assumption
        (initial/early/first/media) (report/reports)
        suspected/thought/assumed/believed/reported that
        网传/传言/传闻/举报/曾怀疑/初步怀疑
    """,
    Trigger.NOT_BLAMED: """
        <didn't> (identify/believe/think/consider/regard/see/cite/list/find/conclude)
        neither/dismissed/discounted/rejected/excluded/eliminated
        不是/并非
    """,
    Trigger.NONE_SEEN: "未发现/没有发现/未见/未查出/未检出/未查到",
    Trigger.SIMILAR: """
        (similar/previous/earlier/unrelated/simulated/mock/last year's/hypothetical)
        类似/同类/以往
    """,
    Trigger.RESCUED: """
        (lowered/freed/rescued/extricated/carried/revived) (him/her/victim)
        (he/she/victim) (was/had been) (lowered/freed/rescued/extricated/revived)
        after rescue
        救下/救出/抬出
    """,
    Trigger.PURPOSE: "防止/避免/以防/以免/杜绝/预防/严防/确保",
    Trigger.CHINESE_MUST: "要/须/需/不要/切勿/请勿",
    Trigger.DOUBT: """
        narrowly avoided/feared/afraid/for fear/so as not to/lest/hypothetical
        (worried/concerned/concern/concerns) (that/about)
        (dangers/chance/likelihood) of
        (cannot/could not/can not) (rule out/exclude)
        (protect/protects/guard/guards/protection) against
        (checked/tested/screened/checking/testing/screening) for
        险些/差点/差一点/担心/以免/无需/无须/不需要/不必/不排除/疑似/怀疑/模拟/假想
    """,
    Trigger.NEARLY: "nearly/almost",
    Trigger.COULD_CAUSE: """
        (can/may/will/often) (cause/causes/lead to/leads to/result in/results in/kill/kills)
        (cannot/could not/can not) be (ruled out/excluded/confirmed/determined/established)
        <isn't> (ruled out/confirmed/established as)
        (可能/可能会/将会/将/就会/容易/极易/易/险些/差点)(导致/造成/引发/引起/致使/发生)
    """,
    Trigger.CONDITION: """
        if/imagine/suppose/supposing/assuming/in event of/in event that
        要是/如果/假如/假设/假使/倘若/一旦/万一/若是/如若/若未/如未/如有/如发现/若发现
    """,
    Trigger.INVERTED_CONDITION: "had/without/with no/were it not/were he/were she/were they",
    Trigger.NEEDED: "<be> (required/needed/necessary/called for/mandated)",
    Trigger.NO_FACTOR: """
        <isn't> <factor>
        <isn't> <deemed> <factor>
        <isn't> (among/one of/significant/major/likely/real/primary) <factor>
        (<didn't>/would not) (be/to be/seem to be/constitute) <factor>
        <didn't> (affect/influence/change/alter/worsen) (outcome/result/<event>/injuries/severity)
        <didn't> (explain/account for/matter/apply/figure/come into play)
        (made/makes) no difference
        <be> <deemed> (unlikely/irrelevant/unrelated/improbable/non contributory/noncontributory)
        对 ... (没有/无/并无)影响
        <isn't> (thought/believed/found/considered) to have (contributed/caused/played/been factor)
        <be> (found/determined/judged/shown) not to (be/have been/have) (<factor>/contributed)
        <be> (ruled out/excluded as/eliminated as/discounted/dismissed as/unrelated/irrelevant)
        <be> (excluded/unlikely/improbable/rejected)
        (and/but/then) (ruled out/excluded/rejected/discounted/eliminated)
        <be> (later/also/quickly/all/both/therefore) (ruled out/excluded/discounted)
        (can/could) be (ruled out/excluded)
        <isn't> (related/linked/connected) to <event>
        <didn't> (contribute/play role/play part/play any/factor in)
        <didn't> (cause/lead to) <event>
        (played/plays/had/has) no (role/part/bearing/effect on outcome/influence)
        had nothing to do with
        <be> (unfounded/disproved/not substantiated/not supported by)
        (不是/并非/不属于/不构成) ... 原因
        (无关/没有关系/无因果关系/无直接关系/没有因果关系/没有直接关系/无直接因果关系)
        (已/已被/被/可/可以/均已/已经/基本)排除
        不存在/不属实/不成立
    """,
    Trigger.NOT_FOUND: """
        <isn't> (found/observed/identified/evident/suspected/indicated/involved/reported)
        <didn't> (occur/happen/take place)
        <be> (narrowly avoided/averted)
        (was/were/came back/proved/tested) negative
    """,
    Trigger.FOUND_NONE: """
        (found/showed/revealed/detected/identified/saw) (none/nothing)
        none (was/were/could be) (found/detected/identified/seen/observed)
        (there was/there were) none
        <didn't> find any
    """,
    Trigger.NO_EVIDENCE: """
        no (evidence/indication/indications/sign/signs/proof) (that/of/to suggest/to show)
        no (evidence/indication) (was found/suggests/suggested/indicates/indicated)
        nothing (to suggest/to indicate/suggests/suggested/indicates/indicated)
        <didn't> (find/reveal/show/identify) (evidence/any evidence/any sign/any indication/that)
        (investigation/investigators/police/coroner/autopsy/tests) ... (ruled out/excluded)
        (they/we/OSHA/who/report/examination/testing/toxicology) ... ruled out
        <isn't> (caused by/due to/attributed to/attributable to/result of/related to/because of)
        <didn't> (result from/involve)
        (investigators/inspectors/police/we) <didn't> (believe/think)
        not (true/case) that
        no (reason/grounds/basis) to (believe/think/suspect/suppose)
        no (link/connection/relationship) between
        (can/could/to) (rule out/exclude)
        free from
        (disputed/rejected/refuted/disproved) (that/claim/idea/suggestion)
        (foreman/supervisor/employer/company/witnesses/he/she/they) denied that
        no (citation/citations/violation) ... for
        <查> ... (未发现/没有发现/未见/排除)
        <查> (,/结果/后) (未发现/没有发现/未见/排除)
                不涉及/不存在/可排除/可以排除/已排除/排除了/不属于
        (无/没有)(证据/迹象)(表明/显示/证明)
        (并非/不是)(因/由/由于/因为)
    """,
    Trigger.NONE_OF_THESE: """
        none of following ... (<factor>/contributed)
        (following/following factors) <isn't> (<factor>/<deemed>)
        (following/following factors/following causes) <be> (ruled out/excluded)
    """,
    Trigger.ELSEWHERE: """
        (at/on) (another/different/other/unrelated/neighbouring/neighboring/nearby) <site>
        (in/during) (unrelated/separate) (inspection/audit/visit/matter)
        (相邻/邻近/附近/隔壁)(工地/项目/煤矿)
        (in/during) <other> (job/employment/occasion/accident/accidents/incident/incidents/case)
        (previously/earlier) been (cited/fined)
        previously (cited/fined)
        elsewhere on site
        on <other> occasion
        (去年/前年/此前) ... (发生过/曾)
        曾发生/曾经发生/曾因/曾多次发生/另一起/另一工地/另一项目/其他工地/其他项目/以往事故
    """,
    Trigger.LONG_AGO: """
        (year/years) (ago/earlier/previously)
        (last/previous) (year/month)
    """,
    Trigger.BYSTANDER: """
        visitor/visitors/bystander/bystanders/onlooker/onlookers/passer by/passerby/uninvolved
        witness/wife/husband/relative
        路人/访客/参观人员/围观人员/围观群众/无关人员
    """,
    Trigger.AFTERWARDS: """
        (after/following/since) <event>
        (after/following/since) this <event>
        since then/after rescue
        (as result of/in response to) (accident/incident/investigation)
        (during/in) (rescue/surgery/resuscitation/cleanup after)
        (while/when) (hospitalized/hospitalised/recovering/in hospital/in intensive care)
        (en route/on way) to (hospital/clinic/doctor)
        in ambulance
        事故发生后/事故后/事发后/事后/事故发生以后/住院期间/治疗期间/送医途中
        (救援/抢救/施救)(过程中/时/期间)
    """,
    Trigger.UNINVOLVED: "who <isn't> involved",
    Trigger.AID: """
        <rescuers>
        (lowered/freed/extricated) (him/her/victim)
        nurse/nurses
        first aid/CPR/ambulance/stretcher/hospital/ER/resuscitation/breathing/airway/police/coroner
        (for/as) (evidence/examination/testing/analysis)
        抢救/急救/施救/送医/医院/护士/医生/救护车/担架/心肺复苏/送检
    """,
    Trigger.RESCUER: """
        <rescuers>
        救援人员/救护人员/医护人员/急救人员/消防人员/消防员/救护队员/医生
    """,
    Trigger.IN_RESCUE: """
        by <rescuers>
        to (perform/start/begin/give/administer/render) (CPR/first aid/aid)
        to (free/rescue/revive/treat/extricate) (him/her/victim)
        (suffered/had/developed/removed) ... (in/at) (hospital/ambulance/emergency room/ICU)
        (had/suffered) ... later (in/at) (hospital/ICU/intensive care)
        (进行/实施/以便)(心肺复苏/急救/人工呼吸)
    """,
    # Pseudo-triggers: a trigger that begins or ends inside one of these is ignored.
    Trigger.LOOK_ALIKE: """
        要求/要害/要素/要点/要么/需求/须知/应急/应对不/应知/应负/应承担/不得不/不得已/不得力/不得当/不准确/不准备
        主要/重要/必要/有效/有关/所有/以应/对应/反应/相应/适应/供应/响应
        (未/没有/不能/无法) ... (排除/一律)
    """,
    Trigger.ANOTHER: "a/an/another/similar",
    Trigger.CASE_END: "(时/前/的/煤矿/矿井/企业/单位/区域/地段/人员/负责人),",
    Trigger.MATTER: "问题/现象/行为",
    Trigger.PAST: """
        was/were/had/did/wasn't/weren't/hadn't/didn't/wasnt/didnt/failed/fell/broke/wore/lost/gave
    """,
    Trigger.PRESENT: "is/are/do/does/makes",
    Trigger.REFUTED: """
        (was/were/is/proved/proved to be/turned out to be) (false/wrong/incorrect/untrue/mistaken)
        but (testing/tests/investigation/autopsy) (showed/found) ... (otherwise/normally/no)
        不实/不属实/系谣言
    """,
    Trigger.BLAMED: """
        (as/was/were/to be) <factor>
        造成的/导致的/引起的/引发的/所致
        contributed/played role/played part/caused accident/caused fall
    """,
    Trigger.INTERVAL: """
        minutes/hour/hours/day/days/week/weeks/month/months/shortly/immediately/soon/right/just/morning
    """,
    Trigger.REMOVAL: """
        removed/removing/unhooked/unclipped/detached/disconnected/unfastened/took off/taken off
        解开/解除/摘下/摘除/拆除/拆掉
    """,
    Trigger.HAD: "had/已",
    Trigger.HE: "he/she",
    Trigger.BUT: "but/however/although/though/whereas/instead/但/却/实际/实则/而",
    Trigger.THE: "the/this/his/her/their",
    Trigger.THIS: "this/that/it/which/these/这/此",
    Trigger.WOULD: """
        (would/would not/wouldn't/could/might/may) (have/be)
        would (likely/probably/certainly/surely/almost certainly)
    """,
    Trigger.ASKS: "吗/是否/有无",
    Trigger.UNTIL: "until/before/by/during/in time/to",
    Trigger.CANNOT: "not/cannot/never/不/未/能/法/以",
    Trigger.SEARCH: "for/whether/inspected/checked/examined/tested",
    Trigger.AS_IN: "as/like/unlike/despite/吸取/汲取",
    Trigger.OF_WHAT: "from/of/through/off/caused/in which/involving",
    Trigger.BREACH: "violated/violating/violation of/contrary to/despite/违反/违背/无视/不顾",
    Trigger.FINDING: """
        found/finds/revealed/showed/shown/determined/discovered/noted/noticed/observed/saw/seen
        said/stated/told/reported/admitted/confirmed/concluded/indicated/learned/identified/cited
        notified/called/advised/informed/responded/deemed/suspect
        diagnosed/treated/tested/believed/suspected/attributed/evident/apparent/clear
        investigation/inspection/examination/examined/autopsy/test/tests/testing
        发现/查明/认定/调查/鉴定/检测/检验/勘查/勘验/经查/诊断/证实/承认
    """,
    Trigger.HARM: """
        fell/struck/injured/killed/died/hurt/overcome/electrocuted/hospitalized/crushed
        死亡/受伤/遇难/中毒/窒息/坠落/砸
    """,
    # A codebook may ask about the response itself, so cues with these words hold in the aftermath.
    Trigger.RESPONSE: """
        rescue/rescued/emergency/aid/CPR/ambulance/911/evacuate/evacuated/evacuation/response/alarm
        report/reported/reporting/notify/notified/notification/conceal/concealed/delay/delayed
        investigate/investigated/investigation/lesson/lessons/corrective/recovery/resume/medical
        救/应急/报/瞒/撤/疏散/处置/现场保护/破坏现场/伪造/逃/教训/善后/恢复
    """,
}
