# Copy this file to adapt it. docs/codebooks.md explains the cues.
format: 1
name: roof
description: >-
  Causes of roof accidents in coal mines. The 5 x 5 factors follow section 3.1.2 of "A Novel
  Framework for Roof Accident Causation Analysis Based on Causation Matrix and Bayesian Network
  Modeling Methods". Each is named for its bad end, so "yes" means that the fault was found. All
  definitions and cues are model-written, so check the quotes on your reports.

dimensions:
  human: Human factors (P)
  physical: Physical factors (O)
  ability: Individual ability (A)
  management: Management system (M)
  culture: Safety culture (C)

lists:
  差: [不足, 不够, 不强, 不高, 淡薄, 淡漠, 薄弱, 差, 低, 低下, 欠缺, 缺乏, 缺失, 不牢, 弱]
  虚: [不到位, 不力, 不严, 不落实, 不认真, 不彻底, 不细, 不实, 不足, 不够, 缺失, 缺位, 薄弱, 流于形式, 走过场, 形同虚设, 松懈, 不善, 混乱, 滞后, 不完善,
    不健全, 漏洞]
  poor: [inadequate, insufficient, poor, deficient, ineffective, improper, =flawed, lack of]
  faulty: [defective, faulty, =broken, =damaged, =cracked, =frayed, =corroded, =rusted, worn out,
    inoperative, inoperable, =malfunctioning]
  boss: [foreman, supervisor, superintendent, manager, management, employer, company, contractor]
  support: [roof support, ground support, temporary support, supplemental support, rib support,
    roof bolt, rib bolt, timber, crib, prop, atrs]

factors:
  P1 Very young or old:
    dimension: human
    definition: Reports state the bad end as a miner who was very young or elderly. A study can take
      age from a column or a quantity instead.
    hazards:
      - underage/elderly/teenage/teenager
      - (15/16/17/18/60/61/62/63/64/65/66/67/68/69/70) year old (miner/worker/employee/man/bolter/laborer)
      - 年龄(偏大/过大/较大/偏小/老化)
      - 超龄/未成年/童工/年老体弱

  P2 Short service:
    dimension: human
    definition: Reports state the bad end as a miner who was new to the work. A study can take
      length of service from a column or a quantity instead.
    hazards:
      - inexperience/inexperienced
      - (lack/lack of/little/limited/no) experience
      - (first/second/third) (day/week/shift) (on job/at work/of employment)
      - (his/her) first day of work
      - (newly/recently) hired
      - new (hire/miner)
      - 经验(不足/欠缺/缺乏)
      - (缺乏/没有/无) ... 经验
      - 新工人/新员工/新招/新入职/工龄短/刚上岗
    ignore:
      - (first/second/third) (day/week/shift) of work (miss/lose/be miss)
      - (miss/lose) ... day of work
      - (新员工/新工人) ... (审批/准入)

  P3 Not trained:
    dimension: human
    definition: The miners concerned had not been trained for their work.
    hazards:
      - untrained
      - 无证(上岗/作业)
      - (未/没有)(经/经过/参加/接受) ... 培训
    safeguards:
      - =trained
      - receive ... training
      - 持证上岗/上岗证

  P4 Poor health:
    dimension: human
    definition: A person was tired, ill, or affected by drink or drugs while at work.
    hazards:
      - =fatigued/drowsy/intoxicated/intoxication/=drunk/dizzy/lightheaded
      - sleep deprived
      - (pilot/driver/operator/worker/crew/flight crew/employee) fatigue
      - (fall asleep/doze off/light headed)
      - under influence of (alcohol/drug)
      - positive for ... (alcohol/marijuana/cocaine/methamphetamine/thc/drug/opiate)
      - (impairment/impaired) (from/by/due to)
      - history of (seizure/epilepsy/heart/diabetes)
      - 疲劳(作业/驾驶/上岗/状态/操作)
      - (过度/极度/身体)疲劳
      - 带病(上岗/作业/下井)
      - 酒后/醉酒/饮酒/身体不适/精神恍惚/睡岗/情绪不稳
    ignore:
      - (monoxide/sulfide) intoxication

  P5 Low skill:
    dimension: human
    definition: Reports state the bad end as a lack of skill or qualification. A study can take a
      skill score from a column or a quantity instead.
    hazards:
      - unqualified/unskilled/uncertified
      - (lack/lack of/insufficient/inadequate/poor) ... (skill/proficiency/competence)
      - (技能/业务素质/技术素质/技术水平/业务能力/操作水平/人员素质/职工素质) ... <差>
      - 不熟练
      - 无证(上岗/作业/操作/人员/驾驶)
      - (不具备/未取得) ... (资格/操作证)
    safeguards:
      - =qualified/=certified/=licensed
      - 资格证/操作证/上岗证/持证上岗
    ignore:
      - (licensed/certified) (nurse/practical/medical/mail)

  O1 Too little support material:
    dimension: physical
    definition: There was too little support material at the workplace.
    hazards:
      - (run out of/short of/shortage of/not enough/too few/insufficient) (<support>/bolt/post/resin)
      - (支护材料/支护用品/坑木/备用支柱/背板) ... (不足/不够/短缺/缺乏/缺少)
    safeguards:
      - support (material/supply)
      - 支护材料/坑木/备用支柱/备用材料
    ignore:
      - 支护材料 ... (性能/知识/老化/失效/强度/质量)

  O2 Poor support material:
    dimension: physical
    definition: Bolts, props or other support material were weak, damaged or below standard.
    hazards:
      - (<faulty>/rotten/substandard/=bent/=sheared) (<support>/bolt)
      - (<support>/bolt) (=failed/=sheared/be rotten/be corroded/be defective)
      - (支护材料/坑木/支柱/锚杆/锚索/锚固剂/木支柱) ... (不合格/质量差/腐朽/腐烂/锈蚀/强度不/失效/断裂/折断/漏液/过细)

  O3 Poor roadway section:
    dimension: physical
    definition: The roadway was too wide or deformed, or ran through broken or faulted rock.
    hazards:
      - (draw rock/drawrock/kettle bottom/kettlebottom/slickenside/slickensided/horseback/stack rock/stackrock/clay vein/bad top/bad roof/floor heave)
      - (loose/weak/=fractured/=broken/=laminated/=cracked/unstable) (roof/top/rock/rib/strata/shale)
      - (wide/oversize/oversized) (intersection/entry/crosscut)
      - excessive (width/span)
      - (顶板/围岩/岩层/煤体/煤层) ... (破碎/松软/离层/裂隙/不稳/压力大/压力增大)
      - (巷道/断面) ... (变形/失修/过大/超宽/超高)
      - 断层/地质构造带/破碎带/伪顶/应力集中/地质条件复杂
    ignore:
      - (broken/loose/cracked) roof (bolt/bolter)
      - wide ... (long/thick)
      - (feet/ft/foot) wide

  O4 Poor support frames:
    dimension: physical
    definition: Reports state the bad end as sets, arches or canopies that were badly built or
      unstable. A study can take a score from a column or a quantity instead.
    hazards:
      - (<faulty>/unstable/loose/=leaning/=dislodged) (arch/steel set/timber set/canopy/crossbar/crib/shield)
      - (arch/steel set/timber set/crossbar/crib) be (unstable/loose/dislodged/poorly built)
      - (支架/棚子/棚架/架棚/棚梁/棚腿/木棚) ... (不稳/不牢/歪斜/变形/质量差/不合格/松动/失稳/稳定性差/间隙过大/损坏)
      - (棚距/柱距)(过大/超)
      - 初撑力 ... (不足/不够/低)
    ignore:
      - (管路/电缆/管道)支架

  O5 Poor masonry lining:
    dimension: physical
    definition: The masonry lining, its backfill or its protection was missing or unsound.
    hazards:
      - (<faulty>/=spalled/=deteriorated) (lining/masonry/shotcrete)
      - void behind lining
      - (砌碹/碹体/衬砌/喷浆层/喷层/碹拱) ... (开裂/脱落/剥落/空鼓/不合格/质量差/不实/厚度不)
    safeguards:
      - shotcrete/lagging
      - (tunnel/concrete/masonry/arch) lining
      - 砌碹/衬砌/壁后充填/喷浆/背帮/接顶

  A1 Unsound support design:
    dimension: ability
    definition: The support was not designed, or the design did not suit the ground.
    hazards:
      - <poor> ... (support design/roof control plan/ground control plan/pillar design)
      - undersized pillar
      - (支护设计/支护方式/支护参数/支护形式/支护方案/采煤方法) ... (不合理/不当/不科学/不符/不适/错误/缺陷/落后)
    safeguards:
      - (roof control/ground control) plan
      - support design
      - 支护设计/支护方案
    ignore:
      - (follow/comply with/violate) ... plan

  A2 Incomplete support:
    dimension: ability
    definition: Support was missing in places, or was not set as the rules require.
    hazards:
      - (unsupported/unbolted) (roof/top/area/ground/rib/cut/brow)
      - (roof/top/rib) be (unsupported/unbolted/not supported/not bolted)
      - bolt spacing ... (exceed/too wide/excessive)
      - 空顶
      - 支护 ... (不规范/不合格/质量差/不符合/不到位/不足/不够/不全/不牢/不力/不当)
      - (无/没有/未)支护
      - (未/没有/不)(按/按照) ... 支护
      - (擅自/违章/违规/提前) ... (回柱/回撤支/拆除支)
    safeguards:
      - (roof/ground/rib) support
      - 支护
    ignore:
      - 支护(材料/设计/方案/工/方式/参数)
      - 及时 ... 支护
      - 临时支护/超前支护
      - 支护 ... (知识/原理/理解/认识/掌握)

  A3 Late support:
    dimension: ability
    definition: Support, or temporary support, was not set in time.
    hazards:
      - (delay in/delayed/late) (bolting/support/supporting)
      - (not yet/yet to be) (been bolted/bolted/been supported/supported)
      - (支护/架棚/补棚/加固) ... (不及时/滞后)
      - (未/没有/不)(及时/能及时) ... (支护/架棚/加固/打柱/补棚)
    safeguards:
      - temporary (support/roof support)
      - atrs
      - safety (post/jack)
      - 临时支护/超前支护/前探梁/前探支护
    ignore:
      - atrs ... (down/lowered)

  A4 Nobody in command:
    dimension: ability
    definition: Nobody was assigned to direct the work and watch the roof.
    hazards:
      - unsupervised
      - (foreman/supervisor) (be absent/be away/be not present/have left section)
      - (现场指挥/现场管理/现场安全管理/监护) ... <虚>
      - 违章指挥/无人指挥/指挥不当
    safeguards:
      - supervise/supervision
      - person in charge
      - 专人/统一指挥/现场指挥/跟班/带班

  A5 Low safety awareness:
    dimension: ability
    definition: Reports state the bad end as taking the danger lightly or not attending to it. A
      study can take a score from a column or a quantity instead.
    hazards:
      - inattention/inattentive/careless/carelessly/carelessness/complacent/complacency/=distracted/distraction
      - (not/wasn't/fail to) (pay attention/pay close attention/watch where/look where)
      - (<poor>/low/loss of) (safety/situational/hazard/risk) awareness
      - (安全/防范/保安/保护/风险/自保/互保/责任/红线)(意识/观念/思想) ... <差>
      - (缺乏/缺少/没有) ... (意识/警惕)
      - 麻痹/侥幸/疏忽大意/注意力不集中/注意力分散
      - (危险/风险/危害/隐患) ... 认识(不足/不够/不清)
    ignore:
      - 心脏麻痹/呼吸麻痹

  M1 Inadequate training work:
    dimension: management
    definition: The mine's training work was missing or inadequate.
    hazards:
      - <poor> ... training
      - training be <poor>
      - (培训/教育) ... <虚>
      - (未/没有)(对/组织/开展/进行) ... (培训/安全教育)
    safeguards:
      - training (program/programme/plan)
      - provide ... training
      - train (miner/employee/worker)

  M2 Inadequate supervision and inspection:
    dimension: management
    definition: The mine's departments or the regulator did not supervise and inspect as they had
      to.
    hazards:
      - <poor> ... (oversight/enforcement/inspection)
      - (监管/监督/监察/执法/安全检查) ... <虚>
      - 疏于(监管/监督)
    safeguards:
      - oversight
      - (regulatory/safety) (inspection/supervision)
      - 监管/监督检查/安全监察
    ignore:
      - 执行 ... 监管
      - 监管指令

  M3 Responsibility system not implemented:
    dimension: management
    definition: Safety duties were not assigned, or those who held them did not carry them out.
    hazards:
      - (unclear/undefined) ... responsibility
      - <boss> (neglect/shirk) ... (duty/responsibility)
      - (职责/责任)(不清/不明/悬空)
      - 失职/渎职/玩忽职守
      - (履职/履责) ... <虚>
      - (未/没有/不) ... (履行/落实) ... (职责/责任)
    safeguards:
      - assign ... responsibility
      - safety (responsibility/accountability)
      - 责任制/主体责任/安全责任/岗位责任/安全生产责任/领导带班

  M4 Inadequate technical measures:
    dimension: management
    definition: The work had no sound plan, procedure or technical measures, or they were not passed
      on.
    hazards:
      - <poor> ... (procedure/planning/work plan/checklist)
      - (作业规程/方案/技术措施/安全措施/施工组织设计) ... (不合理/不符合/针对性不强/针对性差/缺乏针对性/不具体/缺陷/错误)
    safeguards:
      - (written/work/operating/safe/standard) procedure
      - (lift/work/demolition/erection/safety/protection/control) plan
      - method statement
      - engineering survey
      - 施工方案/专项方案/技术方案/技术措施/安全措施/防范措施/技术交底/施工组织设计
      - (编制/制定/制订) ... (规程/措施/方案)
    ignore:
      - (follow/training in/按/按照/执行/违反) ... (procedure/plan/方案)

  M5 Too few professional managers:
    dimension: management
    definition: There were too few managers, technical staff or safety staff.
    hazards:
      - understaffed/understaffing/shorthanded
      - short (staffed/handed)
      - (shortage of/too few/not enough/insufficient) ... (staff/personnel/supervisor/engineer/manager)
      - (人员/力量/安全员/瓦检员/技术员)(配备/配置/数量) ... (不足/不够/不齐/不到位)
      - (人员/力量/安全员/瓦检员/技术员)(不足/短缺/薄弱/严重不足)
      - (未/没有) ... (配备/配齐/设置/设立) ... (人员/安全员/机构/技术员/矿长)
    safeguards:
      - safety (officer/manager/engineer)
      - 安全管理机构/专职安全员

  C1 Safety not put first:
    dimension: culture
    definition: Output, cost or speed was put before safety.
    hazards:
      - production/schedule/time pressure
      - (behind schedule/tight deadline)
      - (production/profit/output/schedule/cost) (over/ahead of/before) safety
      - pressure to (finish/complete/meet/produce)
      - to (save money/cut cost)
      - 重(生产/效益/进度/产量/经营) ... 轻(安全/管理)
      - 重(生产/效益/进度/产量), 轻安全
      - (忽视/漠视/轻视/不顾)(安全/矿工安全/职工安全)
      - (赶/抢)(工期/进度/产量)
      - (片面/盲目/一味/只)(追求/顾) ... (产量/效益/进度/利润/生产)
      - 超(能力/强度/定员)(生产/组织/开采)
      - 安全第一 ... (不牢/不强/淡薄)
      - (效益/生产/产量/进度/利润)(至上/优先)
      - (没有/未) ... (树立/摆正/坚持) ... 安全
    safeguards:
      - 安全第一/重视安全/安全优先

  C2 Prevention not put first:
    dimension: culture
    definition: A danger that was already known was left as it was.
    hazards:
      - <boss> (know/be aware) (of/about) ... (hazard/problem/defect/danger/condition)
      - (ignore/disregard/dismiss) ... (complaint/concern/near miss)
      - (previously cited/been cited for)
      - 明知 ... (隐患/危险/超限/违法/故障)
      - 隐患 ... (未/没有/不) ... (整改/消除/处理/治理)
      - 整改 ... (<虚>/不及时/流于)
      - 重(事后/处理/处罚) ... 轻(预防/防范)
      - 带病(运行/运转)
    safeguards:
      - corrective action
      - correct ... (hazard/defect/deficiency)
      - 预防为主/整改/消除隐患/隐患治理/吸取教训

  C3 Unsound safety management system:
    dimension: culture
    definition: Safety rules or a safety programme were missing, unsound or not enforced.
    hazards:
      - (not/fail to/failure to) enforce
      - <poor> (policy/guidance/safety management)
      - (制度/规章) ... (<虚>/执行不)
      - 有章不循
      - (安全/技术/生产/通风/机电/劳动)管理 ... <虚>
      - 管理(混乱/不善/松懈)
    safeguards:
      - (safety/prevention/protection/safety and health) (program/programme/policy)
      - safety management system
      - written (program/policy)
      - 规章制度/管理制度/安全制度/管理体系
    ignore:
      - follow ... (policy/program)

  C4 Safety education not valued:
    dimension: culture
    definition: Leaders did not value safety education.
    hazards:
      - (neglect/ignore/disregard/undervalue) ... (training/safety education)
      - training ... (formality/low priority/not priority)
      - (不重视/忽视/轻视) ... (培训/教育)
      - (培训/教育) ... (流于形式/走过场/重视不够/不重视/投入不足/造假)

  C5 No regular inspection and evaluation:
    dimension: culture
    definition: Regular inspection and assessment of safety, sounding of the roof included, were not
      kept up.
    hazards:
      - (隐患排查/安全检查/顶板检查/敲帮问顶) ... <虚>
      - (未/没有/不) ... 敲帮问顶
    safeguards:
      - (preshift/pre shift/onshift/on shift/workplace/weekly/regular/routine) (examination/exam/inspection)
      - (sound/examine/test) (roof/top)
      - safety (audit/assessment)
      - 敲帮问顶/隐患排查/定期检查/安全评价/安全评估/矿压观测/顶板观测

zh:
  description: 煤矿顶板事故的致因。5×5 个因素依据“A Novel Framework for Roof Accident Causation Analysis Based on Causation Matrix and Bayesian Network Modeling Methods”第 3.1.2 节。各因素按其不利的一端命名，因此“是”表示发现了该缺陷。全部中文名称、定义和线索词均由模型编写，请对照自己的报告核查原文摘录。
  dimensions:
    human: 人的因素（P）
    physical: 物的因素（O）
    ability: 个人能力（A）
    management: 管理体系（M）
    culture: 安全文化（C）
  factors:
    P1 Very young or old:
      name: P1 年龄过小或过大
      definition: 报告称矿工年龄过小或过大。研究也可改从数据列或数量中读取年龄。
    P2 Short service:
      name: P2 工龄短
      definition: 报告称矿工是新手。研究也可改从数据列或数量中读取工龄。
    P3 Not trained:
      name: P3 未经培训
      definition: 有关矿工未接受岗位培训。
    P4 Poor health:
      name: P4 健康状况差
      definition: 有人在作业时疲劳、患病，或受酒精、药物影响。
    P5 Low skill:
      name: P5 技能水平低
      definition: 报告称矿工缺乏技能或资格。研究也可改从数据列或数量中读取评分。
    O1 Too little support material:
      name: O1 支护材料不足
      definition: 作业地点的支护材料不足。
    O2 Poor support material:
      name: O2 支护材料质量差
      definition: 锚杆、支柱或其他支护材料强度不足、损坏或不合格。
    O3 Poor roadway section:
      name: O3 巷道断面条件差
      definition: 巷道过宽或变形，或穿过破碎带、断层。
    O4 Poor support frames:
      name: O4 支架质量差
      definition: 报告称棚架、拱架或顶梁架设不良或不稳。研究也可改从数据列或数量中读取评分。
    O5 Poor masonry lining:
      name: O5 砌碹质量差
      definition: 砌碹及其壁后充填或保护缺失或不牢固。
    A1 Unsound support design:
      name: A1 支护设计不合理
      definition: 未进行支护设计，或设计不适合围岩条件。
    A2 Incomplete support:
      name: A2 支护不完整
      definition: 部分地点缺少支护，或未按规程支护。
    A3 Late support:
      name: A3 支护不及时
      definition: 未及时进行支护或临时支护。
    A4 Nobody in command:
      name: A4 无专人指挥
      definition: 未安排专人指挥作业和观察顶板。
    A5 Low safety awareness:
      name: A5 安全意识淡薄
      definition: 报告称有人轻视危险或未加注意。研究也可改从数据列或数量中读取评分。
    M1 Inadequate training work:
      name: M1 培训工作不到位
      definition: 煤矿的培训工作缺失或不足。
    M2 Inadequate supervision and inspection:
      name: M2 监督检查不到位
      definition: 煤矿职能部门或监管部门未按要求监督检查。
    M3 Responsibility system not implemented:
      name: M3 责任制不落实
      definition: 安全职责未落实到人，或责任人未履行职责。
    M4 Inadequate technical measures:
      name: M4 技术措施不到位
      definition: 作业缺少完善的方案、规程或技术措施，或未进行交底。
    M5 Too few professional managers:
      name: M5 专业管理人员不足
      definition: 管理人员、技术人员或安全人员不足。
    C1 Safety not put first:
      name: C1 未坚持安全第一
      definition: 把产量、成本或进度置于安全之上。
    C2 Prevention not put first:
      name: C2 未坚持预防为主
      definition: 对已知的危险未作处理。
    C3 Unsound safety management system:
      name: C3 安全管理制度不健全
      definition: 安全规章或安全管理方案缺失、不健全或未执行。
    C4 Safety education not valued:
      name: C4 不重视安全教育
      definition: 领导不重视安全教育。
    C5 No regular inspection and evaluation:
      name: C5 未定期检查评估
      definition: 未坚持定期进行安全检查和评估，包括敲帮问顶。
