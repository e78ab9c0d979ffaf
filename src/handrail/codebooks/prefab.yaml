# Copy this file to adapt it. docs/codebooks.md explains the cues.
format: 2
name: prefab
description: >-
  Safety resilience of prefabricated building construction. The 29 indicators follow Table 1 of
  "Data-Driven Dynamic Bayesian Network Model for Safety Resilience Evaluation of Prefabricated
  Building Construction". The cues and definitions describe the failure of an indicator, which makes
  it "no". "Yes" means that the report shows no failure. All definitions and cues are model-written,
  so check the quotes on your reports.

dimensions:
  absorption: Absorption capability (A)
  adaptation: Adaptation capability (B)
  recovery: Recovery capability (C)
  optimisation: Optimisation capability (D)

lists:
  # Cues that begin with <not> or <no> find a lack, and rule nothing out where the thing was there.
  not: [not, never, didn't, wasn't, weren't, hadn't, fail to, failure to, neglect to, forget to,
    without, without first, no one, nobody, not be, never be, not first, not yet, not yet be,
    not properly, not adequately, not securely, not fully, not completely, not be properly,
    not be adequately, fail to properly, fail to adequately, failure to properly, improperly,
    inadequately, poorly, nor be, nor be it, nor have it be, could not, could not be]
  no: [no, without, without any, lack, lack of, absence of, not have, not have any, didn't have,
    not provide, not use, not equipped with, fail to provide, fail to use, failure to provide,
    failure to use]
  poor: [inadequate, insufficient, poor, deficient, ineffective, improper, incomplete, =flawed,
    =lacking, not adequate, not sufficient, not effective]
  wrong: [improper, incorrect, wrong, poor, erroneous, inappropriate]
  provide: [have, provide, establish, develop, implement, prepare, conduct, perform, complete, do,
    make, give, receive, obtain]
  ensure: [ensure, assure, require, make sure]
  boss: [foreman, supervisor, superintendent, manager, management, employer, company, contractor,
    mine operator]
  worker: [he, she, employee, worker, coworker, victim, operator, driver, pilot, miner, foreman,
    electrician, welder, rigger, mechanic, technician]
  gear: [equipment, machine, tool, ladder, stepladder, rung, rope, cable, chain, sling, choker,
    strap, hook, bolt, pin, weld, hoist, winch, boom, crane, lift, brake, cylinder, hose, shackle,
    clamp, latch, lock, jack, outrigger, rigging, motor, engine, switch, valve, pump, cord, wiring,
    insulation, steering, coupling, coupler, connector, bearing, sensor, landing gear, fitting,
    blade, wheel, tire, axle, shaft, gear, spring, pulley, handle, hinge, mechanism, device,
    component, assembly, =controls, alarm, horn, headlight, gauge, gasket, seal, regulator,
    transformer, compressor, generator, battery, propeller, lanyard, lifeline, come along, bit, saw,
    grinder, drill, wrench, disk, yoke, braking system, hydraulic system, steering system]
  pipe: [pipe, piping, pipeline, main, line, tee, riser, joint, fusion, flange, elbow, nipple, tank,
    vessel]
  fail: [=broke, =breaks, =break, =breaking, fail, failure, =snapped, =snapping, malfunction,
    rupture, =burst, =sheared, =parted, give way, come apart, come loose, come off, =shorted,
    short out, =shattered, =disintegrated, not work, not function, not operate, stop working,
    quit working]
  faulty: [defective, faulty, =frayed, =corroded, =rusted, =rusty, worn out, inoperative,
    inoperable, not operational, not functional, =malfunctioning, =deteriorated]
  fix: [secure, brace, anchor, fasten, nail, bolt, weld, support, chock, block, crib, stabilize,
    stabilise, guy]
  hole: [hole, opening, skylight, shaft, pit, stairwell, hatch, manhole, edge, side, trench,
    excavation]
  stand: [stand, walk, step, work, =was, =were, move, run, position, crawl, reach, kneel]
  in: [in, into, inside, between, under, through]
  ppe: [ppe, protective equipment, protective clothing, protective gear, fall protection,
    fall arrest, harness, lanyard, safety belt, seat belt, seatbelt, hard hat, hardhat, helmet,
    safety glasses, goggles, eye protection, face shield, glove, respirator, respiratory protection,
    hearing protection, life jacket, life vest, flotation device]
  tether: [harness, lanyard, lifeline, safety line, safety belt, fall protection,
    fall arrest system, seat belt, seatbelt]
  machine: [machine, conveyor, auger, pulley, roller, crusher, mixer, blade, chute, hopper, press,
    fan, gear, drum, shaft, sprocket, chipper, baler]
  vehicle: [vehicle, car, truck, pickup, van, compactor, paver, suv, trailer, forklift, loader,
    backhoe, excavator, dozer, bulldozer, grader, scraper, tractor, roller, crane, scoop, mantrip,
    airplane, aircraft, helicopter]
  live: [=energized, =energised, live, =running, =moving, =rotating, =pressurized]
  rule: [procedure, rule, instruction, policy, plan, warning, checklist, recommendation,
    requirement, regulation, standard, provision, protocol, manual, practice, sign, order, law]
  danger: [hazard, danger, risk, defect, deficiency, hazardous condition, unsafe condition]
  part: [precast, pre cast, prefabricated, pre fabricated, tilt up, module, precast panel,
    tilt up panel, wall panel, concrete panel, truss, column, girder, beam, concrete wall,
    precast wall, tilt up wall, precast member, lifting insert, lifting anchor]
  未: [未, 没有, 没能, 无人, 不能, 不认真, 不严格, 不按, 不及时]
  无: [无, 没有, 缺少, 缺乏, 未设, 未安装, 未加装, 未安设, 未配备, 未使用]
  差: [不足, 不够, 不强, 不高, 淡薄, 淡漠, 薄弱, 差, 低, 欠缺, 缺乏, 缺失, 匮乏, 不牢, 弱,
    不到位]
  虚: [不到位, 不力, 不严, 不落实, 不认真, 不彻底, 不细, 不实, 不足, 不够, 缺失, 缺位, 薄弱,
    流于形式, 走过场, 形同虚设, 松懈, 不善, 混乱, 滞后, 不完善, 不健全, 漏洞, 差距, 不规范,
    不深入, 不全面, 不扎实, 不及时, 效果差, 实效性差, 针对性不强, 缺乏针对性, 无针对性, 未落实,
    没有落实, 未有效落实, 没有有效落实, 得不到, 未开展, 未执行, 不执行]
  损坏: [断裂, 折断, 剪断, 拉断, 崩断, 损坏, 破损, 失效, 失灵, 故障, 老化, 锈蚀, 缺陷, 磨损,
    失爆, 松动, 变形, 短路, 漏电, 卡死, 不起作用, 脱落, 不完好, 不合格]
  设备: [设备, 机械, 机器, 装置, 设施, 工具, 电缆, 电线, 线路, 开关, 电机, 钢丝绳, 吊索,
    吊具, 吊带, 吊钩, 塔吊, 起重机, 绞车, 风机, 局扇, 水泵, 皮带, 输送机, 制动, 刹车, 管路,
    管道, 阀, 传感器, 仪器, 车辆, 矿车, 轴承, 齿轮, 链条, 螺栓, 螺母, 插销, 电钻, 矿灯,
    风筒]
  构件: [构件, 预制板, 预制墙, 预制梁, 预制柱, 叠合板, 墙板, 预制楼梯, 吊环, 吊点, 预埋件]

factors:
  A1 Safety awareness:
    dimension: absorption
    definition: A person took the danger lightly, or did not attend to it.
    states: [no, yes]
    bad_state: no
    hazards:
      - inattention/inattentive/careless/carelessly/carelessness/complacent/complacency/=distracted/=distracting/distraction/preoccupied
      - <not> (pay attention/pay close attention/watch where/look where)
      - (fail to/failure to) (notice/look/watch)
      - divert ~ attention
      - (<poor>/low/loss of/lack of) (safety/situational/hazard/risk) awareness
      - (look at/talk on/text on/conversation on) ... (cell phone/cellphone/phone/computer) (when/while/at time)
      - (安全/防范/保安/保护/风险/自保/互保/联保/责任/红线/预控)(意识/观念/思想) ... <差>
      - (自保/互保/联保/自主保安) ... <差>
      - (缺乏/缺少/没有) ... (意识/警惕)
      - 麻痹/侥幸/疏忽大意/注意力不集中/注意力分散/精力不集中
      - (危险/风险/危害/隐患/威胁) ... (认识/重视/估计)(不足/不够/不清/不到位)
      - <未> ... 引起 ... (重视/警觉)
    ignore:
      - 心脏麻痹/呼吸麻痹
      - 意识到

  A2 Skill and proficiency:
    dimension: absorption
    definition: A person lacked the skill, qualification or experience for the task.
    states: [no, yes]
    bad_state: no
    hazards:
      - unqualified/unskilled/uncertified/inexperience/inexperienced
      - (lack/lack of/insufficient/inadequate/poor/little/limited/no) (skill/proficiency/competence/experience)
      - (lack/lack of/insufficient/little/limited/no) (prior/previous/recent/flight/mining/work) experience
      - <not> (=experienced in/=experienced with/=qualified/=certified as/=certified to operate/=licensed)
      - <worker> be <not> (=experienced/=certified)
      - <not> ... by (=qualified/=certified/=licensed)
      - <not> (have/hold) ~ (license/licence/certificate/certification/experience)
      - (first/second/third) (day/week/shift) (on job/at work/of employment)
      - (his/her/employee) first day of work
      - (newly/recently) hired
      - new hire
      - <not> =certified <worker>
      - (技能/业务素质/技术素质/技术水平/业务能力/操作水平/人员素质/职工素质/安全素质/经验/避险能力/操作能力) ... <差>
      - 不熟练
      - 无证(上岗/作业/操作/人员/驾驶)
      - (不具备/未取得/无/没有) ... (资格/资质/操作证/司机证/合格证)
      - (缺乏/没有/无/不具备) ... 经验
      - 新工人/新员工/新招/新入职/工龄短/刚上岗
    safeguards:
      - <worker> (be/have be/be fully/be properly) (=qualified/=certified/=licensed)
      - (=qualified/=certified/=licensed) <worker>
      - 资格证/操作证/上岗证/持证上岗
    ignore:
      - (=licensed/=certified) ... (nurse/medical/emt/paramedic)
      - =qualified for
      - (miss/lose) ... day of work
      - day of work (at/on) this
      - (新员工/新工人) ... (审批/准入)
      - 执法资格

  A3 Physical and mental state:
    dimension: absorption
    definition: A person was tired, ill, or affected by drink or drugs while at work.
    states: [no, yes]
    bad_state: no
    hazards:
      - =fatigued/drowsy/intoxicated/intoxication/=drunk/dizzy/lightheaded/=fainted/hypoglycemic/hypoglycemia/epileptic
      - (sleep deprived/lack of sleep/fall asleep/doze off/black out/light headed)
      - (pilot/driver/operator/worker/crew/flight crew/employee) fatigue
      - (heart attack/myocardial infarction/aneurysm/atherosclerosis/atherosclerotic/natural cause)
      - (heart/cardiovascular/coronary/coronary artery) (disease/condition/insufficiency)
      - (have/suffer/experience) ~ (seizure/medical episode/diabetic episode)
      - (have/suffer/suffer from) stroke
      - (feel/become) (ill/sick/unwell/faint)
      - not feel well
      - under influence of (alcohol/drug)
      - positive for ... (alcohol/marijuana/cocaine/methamphetamine/thc/drug/opiate)
      - (impairment/impaired) (from/by/due to)
      - history of (seizure/epilepsy/heart/diabetes)
      - 疲劳(作业/驾驶/上岗/状态/操作)
      - (过度/极度/身体)疲劳
      - 带病(上岗/作业/下井)
      - 酒后/醉酒/饮酒/身体不适/精神恍惚/睡岗/情绪不稳/突发疾病
    ignore:
      - (monoxide/sulfide) intoxication
      - 另有 ... 身体不适

  A4 Condition of machinery:
    dimension: absorption
    definition: A machine, tool or part was faulty, failed or was not maintained.
    states: [no, yes]
    bad_state: no
    hazards:
      - <gear> ~ <fail>
      - <gear> ~ <faulty>
      - <pipe> ~ <faulty>
      - (=frayed/=corroded/=rusted/=deteriorated) ~ <gear>
      - =corroded ~ <pipe>
      - (=broken/=damaged/=cracked/=worn/=bent/=leaking) <gear>
      - <gear> (=was/=were/=found/found to be) (=worn/=cracked/=leaking)
      - <pipe> ~ (=failed/failure/=cracked/=burst)
      - (<gear>/<pipe>) failure
      - (crack/=break/defect/flaw) (in/on) ... (<gear>/<pipe>)
      - (mechanical/hydraulic/electrical/material/manufacturing/construction) (failure/defect)
      - malfunction/corrosion/graphitization
      - fatigue (crack/fracture/failure)
      - (maintenance/servicing/repair/lubrication) ~ (<poor>/=deferred/overdue)
      - (poorly/improperly/inadequately) (=maintained/=serviced/=repaired)
      - <not> (maintain/service/repair) ~ <gear>
      - <not> (maintain/service/repair) ~ <vehicle>
      - <not> (repair/replace) ... (<faulty>/=damaged/=worn)
      - (boom/lift/jack) ~ collapse
      - <no> (maintenance/preventive maintenance/preventative maintenance/routine maintenance/regular maintenance)
      - <设备> ... <损坏>
      - 失爆/带病运行/年久失修/超期服役/超期使用
      - (维护/保养/检修/维修) ... (不到位/不及时/不当/缺失/滞后)
    safeguards:
      - 维护保养
      - 定期(维护/检修/保养)
    ignore:
      - (bolt/fitting/nut/pin/coupling/valve/wrench) (=broke/=break/=breaking) (loose/free)
      - break ~ someone
      - break (through/up/down/apart/out)
      - (to/lunch/coffee/on/take) =break
      - corrosion (control/operation/technician/department/protection/inspection)
      - (=cracked/=damaged/=bent/=broken) (the/a/his/her)
      - =damaged (regulator/valve/fitting)
      - (=ruptured/=sheared/=snapped) by
      - (维护/保养/检修/维修) ... (监管/监督/监护/审批/培训)

  A5 Quality of components:
    dimension: absorption
    definition: A prefabricated component was damaged or below standard.
    states: [no, yes]
    bad_state: no
    hazards:
      - <part> ~ (<faulty>/substandard/understrength/design problem)
      - (=cracked/=damaged) <part>
      - <part> ... be (=cracked/substandard/understrength)
      - (lifting insert/lifting anchor/embed/corbel) ~ (fail/pull out/break)
      - <构件> ~ (不合格/缺陷/裂缝/开裂/强度不/质量差/破损/尺寸偏差/断裂)

  A6 Maturity of installation technology:
    dimension: absorption
    definition: The method of lifting or installing components was unproven or wrong.
    states: [no, yes]
    bad_state: no
    hazards:
      - (rigging/erection/sequence) ~ <wrong>
      - (<wrong>/unproven/untested) (lifting/installation/erection/rigging) (method/technique)
      - (improperly/incorrectly/not properly/not be properly) (=rigged/=erected)
      - (sling/choker/rigging) ~ (slip/slide) ~ off
      - out of sequence
      - (吊装/安装/施工/拼装)(工艺/技术/方法/顺序/工序)(不成熟/不当/错误/不合理/落后/颠倒)
      - 吊点 ... (不当/错误/不合理)
      - 歪拉斜吊
    safeguards:
      - (erection/lift/lifting/rigging) plan
      - 吊装方案

  A7 Reliable connection of components:
    dimension: absorption
    definition: Components were not reliably connected or braced.
    states: [no, yes]
    bad_state: no
    hazards:
      - unbraced
      - (connection/weld/anchor bolt/brace/bracing/grout/splice/fastener) ~ (=failed/failure/=broke/give way/come loose/loose/<poor>)
      - <not> (<fix>/connect/attach/grout) ~ (<part>/panel/wall/joist/connection)
      - (<part>/joist) ~ (collapse/topple/tip over/fall over/domino)
      - (panel/wall/slab) ~ (collapse/topple/tip over/fall over/come loose) & (precast/pre cast/tilt up/prefabricated)
      - <no> (brace/bracing/temporary connection)
      - <no> ... bracing
      - (连接/焊接/锚固/灌浆/节点/临时支撑/斜撑/临时固定) ... (不牢/不可靠/不饱满/不密实/松动/失效/强度不足/长度不足/脱开)
    safeguards:
      - (temporary/lateral/diagonal) (bracing/brace/support)
      - 临时支撑/斜撑/临时固定/可靠连接
    ignore:
      - be (installing/removing) ... (bracing/brace)

  A8 Site management and supervision:
    dimension: absorption
    definition: The site was not managed and supervised safely.
    states: [no, yes]
    bad_state: no
    hazards:
      - unsupervised
      - (supervision/oversight) ~ <poor>
      - <not> (supervise/oversee)
      - <no> (spotter/flagger/signal person/signalman/attendant/fire watch/lookout)
      - (foreman/supervisor/superintendent) be (absent/away/off site/not present/not on site/not onsite/not at site/not at jobsite)
      - (foreman/supervisor/superintendent) have left (site/jobsite/job site)
      - <boss> (allow/permit) (miner/employee/worker) to
      - understaffed/understaffing/shorthanded
      - short (staffed/handed)
      - (shortage of/too few/not enough/insufficient) ... (staff/personnel/supervisor/engineer/manager)
      - responsibility ~ (unclear/undefined)
      - <boss> ~ (neglect/shirk) ~ (duty/responsibility)
      - <not> enforce
      - <not> <provide> ~ (policy/program/programme)
      - <not> <provide> ... (policy/program/programme)
      - <no> (policy/policies)
      - (policy/program/programme/guidance/safety management) ~ <poor>
      - (policy/program/programme) ~ <not> (ensure/address/cover)
      - (<boss>/operator) (did not/had not/fail to/failure to) (<ensure>/adequately ensure)
      - (现场管理/现场安全管理/监护/监管/监督/监理/旁站/督促/盯守) ~ <虚>
      - 现场(管理/安全管理)差
      - (<未>/不) ~ (制止/纠正/督促)
      - (违章/三违/不安全行为) ... (管控/查处/治理) ... <虚>
      - 疏于(管理/监管/监督)
      - 失察/失管
      - (<无>/未安排/未指定/未明确) ... (专人/安全员/安检员/瓦检员/现场负责人/安全负责人/盯守/盯班)
      - (人员/力量/安全员/瓦检员/技术员)(配备/配置/数量) ... (不足/不够/不齐/不到位)
      - (人员/力量/安全员/瓦检员/技术员)(不足/短缺/薄弱/严重不足/未在岗/不在岗)
      - <未> ... (配备/配齐/设置/设立) ~ (人员/机构/技术员/矿长/工程师)
      - (职责/责任/履职/履责) ... (<虚>/不清/不明/悬空)
      - 失职/渎职/玩忽职守
      - (<未>/不) ... (履行/落实/明确) ... (职责/责任)
      - (管理人员/领导/干部/负责人) ... 责任(心/意识) ... <差>
      - (<未>/不) ~ 带班(下井/入井/制度)
      - (制度/规章/管理体系/管理机制) ~ (<虚>/执行不)
      - <未> ... (建立/健全/制定/落实) ~ 制度
      - 有章不循
      - (安全/技术/生产/通风/机电/劳动/运输/设备/顶板/用工/日常/安全生产)管理 ... (<虚>/差/缺陷)
      - 管理(混乱/不善/松懈/不严/不到位/缺失)
      - 疏于 ~ 管理
    safeguards:
      - supervision/oversight/=supervised
      - competent person
      - assign ... responsibility
      - safety (responsibility/accountability)
      - (safety/prevention/protection/safety and health) (program/programme/policy)
      - safety management system
      - 监护/监管/现场监督/旁站/专人指挥/现场管理/跟班
      - 责任制/主体责任/安全责任/岗位责任/安全生产责任/领导带班
      - 规章制度/管理制度/安全制度/管理体系
    ignore:
      - follow ... (policy/program)
      - 执行 ... 监管
      - 监管指令

  A9 Risk assessment and countermeasures:
    dimension: absorption
    definition: Hazards were not looked for or assessed, or inspections missed them.
    states: [no, yes]
    bad_state: no
    hazards:
      - (inspection/examination/exam/assessment/preflight) ~ (<poor>/infrequent)
      - inadequate ... (inspection/examination)
      - <not> (inspect/examine/test/check/verify/evaluate/assess/survey/pothole/pot hole/hand dig/use hand tool)
      - <not> <provide> ~ (inspection/examination/exam/test/testing/check/assessment/evaluation)
      - <not> (identify/detect/recognize/recognise) ~ <danger>
      - <not> (determine/identify/expose) ... (location/gas line/gas main/pipeline/utility/facility)
      - (fail to/failure to) (identify/detect)
      - <no> (inspection/pre work inspection/examination/testing/gas detector/gas detection)
      - <not> (<ensure>/conduct/perform) ... (inspection/examination/exam)
      - (检查/排查/巡查/检测/验收/安全确认/预判/普查/探查/探放水/预测/辨识/辩识/研判/风险识别/风险评估/风险管控/分级管控) ... (<虚>/不仔细/不清)
      - <未> ~ (排查/辨识/辩识/查明/查清/探明/摸清/探放水/敲帮问顶/确认/检测/预测)
      - <未> ... 发现 ~ (隐患/风险/问题)
      - 隐患 ... <未> ... 发现
      - (未/没有/没能/未能)及时发现
      - 敲帮问顶 ... <虚>
      - 漏检/假检
    safeguards:
      - inspect
      - (preshift/pre shift/workplace/pre operational/daily/preflight) (examination/exam/inspection)
      - (gas/atmospheric) (=test/=testing/=monitoring)
      - (risk/hazard/job safety/job hazard) (assessment/analysis/evaluation)
      - jsa/jha
      - 安全检查/隐患排查/检查/巡查/巡检/验收
      - 风险(辨识/评估/研判/管控/分析)
      - 危险源(辨识/识别)
      - 安全(评估/评价/论证)
    ignore:
      - (osha/msha/investigator/inspector) ... inspect
      - (initially/last/when/later/then) =inspected
      - (be inspecting/while inspecting/was inspected/were inspected/and inspected)
      - (could not/could not be/not be drug/not drug/not be alcohol) (determine/identify/verify/test/check/examine)
      - not (test/check) (positive/for drug/for alcohol)
      - 检查(员/工/人员)
      - (监督/执法)检查

  A10 Monitoring system:
    dimension: absorption
    definition: Monitoring of the site and its equipment was missing or out of order.
    states: [no, yes]
    bad_state: no
    hazards:
      - (monitoring system/sensor/load indicator/limit switch) ~ (=failed/=disabled/inoperative/=bypassed/not work)
      - (disable/bypass) ~ (monitoring system/sensor/load indicator/limit switch)
      - (监测/监控/传感器/限位器/限制器) ... (失效/失灵/故障/损坏/盲区/盲点/不正常/不能正常)
      - <无> ... 传感器
    safeguards:
      - =monitoring (system/device/equipment)
      - load (moment indicator/indicator)
      - 监测/监控
    ignore:
      - be =monitoring
      - (监测/监控) ... (知识/原理/方法)
      - 知识(监测/监控)

  A11 Prevention of unsafe behaviour:
    dimension: absorption
    definition: Unsafe acts took place and were not prevented.
    states: [no, yes]
    bad_state: no
    hazards:
      - unsafe (act/behavior/behaviour/practice)
      - <no> (harness/lanyard/fall protection/hard hat)
      - <not> (use/utilize) ... <ppe>
      - <ppe> be <not> (=used/=utilized)
      - <not> tie off
      - (violate/disregard/ignore) ~ <rule>
      - (contrary to/deviate from/in violation of/against) ... (procedure/policy/safety rule/instruction/warning/checklist)
      - <not> (follow/obey/heed/observe) ~ <rule>
      - <not> (follow/obey/heed) ... <rule>
      - <not> (comply with/adhere to/abide by)
      - <not> (use/utilize) ... (procedure/lock out/lockout)
      - (take shortcut/take short cut/horseplay/reckless/recklessly/without authorization/without permission/excessive speed/too fast/run red light/run stop sign)
      - (bypass/defeat/override/disable) ~ (interlock/switch/alarm/guard/safety device)
      - (exceed/beyond/over) ... (rated capacity/load capacity/lifting capacity/load chart/speed limit)
      - (work on/work near/work inside) ~ something ~ <live>
      - (repair/clean/service/adjust/grease/splice) ~ (<machine>/belt/line/circuit/conductor/wire/panel/equipment) ~ <live>
      - (circuit/line/wire/panel/conductor/unit/equipment) be still (=energized/live)
      - <not> (lock out/lockout/tag out/tagout/de energize/deenergize/lock or tag/lock and tag)
      - <not> (turn off/shut off/disconnect) ~ (power/circuit/breaker/switch/electricity)
      - <not> (attach/connect/hook/clip/anchor/secure/fasten/buckle/tie) ~ <tether>
      - <not> (attach/connect/hook/clip/hook up) to ... (lifeline/safety line/anchor/anchorage)
      - (unhook/unclip/disconnect/detach/unfasten/unbuckle) ~ <tether>
      - <not> have ... <tether> (=attached/=connected/=hooked/=fastened)
      - <tether> ... not ... (=attached/=connected/=tied/=anchored/=hooked)
      - someone ~ <not> (hook up/hook off/clip in/clip on)
      - <not> wear
      - (no one/nobody/none/neither) ... be (wearing/using) <ppe>
      - <not> <ensure> ... (wear/use) <ppe>
      - someone ~ <stand> ~ (under/beneath/underneath/below) ~ (load/boom/bucket/forks/suspended load)
      - (<stand>/enter/travel) ... (under/beneath/underneath/inby) (suspended/raised/elevated/unsupported/unbolted)
      - someone ~ <stand> ~ <in> ~ (path/pinch point/pinch area)
      - reach ~ <in> ~ <machine>
      - (put/place/stick/insert/have) ~ (hand/finger/arm/foot/thumb/head) ~ <in> ~ (<machine>/pinch point/path)
      - (stand/step/climb/sit) (on/onto) ... (top rung/top step/top cap/guardrail/midrail/mid rail/top rail/handrail/railing/forks/five gallon bucket/5 gallon bucket)
      - (stand/standing) on top of ... (ladder/stepladder)
      - someone ~ (climb/crawl/lean/reach/step) ~ (over/through/outside) ~ (guardrail/railing/handrail/top rail/barricade)
      - (reach/lean) (too far/out too far/over too far)
      - ride (on/in) ... (fork/load/tailgate/bucket/bumper/hook/running board)
      - 不安全行为
      - <未> ~ (制止/纠正)
      - <未> ... (安全带/安全帽)
      - 冒险(作业/进入/施工/组织/蛮干)
      - 违章/三违/蛮干/超速/违反劳动纪律
      - 违规/擅自/私自/野蛮操作
      - 违反 ~ (规程/规定/制度/措施/程序/要求)
      - (未/不/没有)(按/严格按/执行/严格执行/认真执行/遵守) ~ (规程/方案/措施/规则/说明/设计)
      - (未/不/没有)(执行/严格执行/认真执行/遵守/听从) ~ (规定/制度/安排/指挥)
      - 带电(作业/检修/搬迁/操作/维修/接线)
      - (未/没有/不)(停电/断电/停机/验电/切断电源/闭锁/停电闭锁)
    ignore:
      - swing radius (guard/guarding/protection)
      - 违法违规/违规违法
      - (违规/擅自)(组织生产/生产/开采/建设/复工/复产/恢复生产/分包/转包/发包/承包/发放/审批/批准/同意)

  B1 Cooperation:
    dimension: adaptation
    definition: The firms and trades on site did not work together on safety.
    states: [no, yes]
    bad_state: no
    hazards:
      - (coordination/cooperation) ~ <poor>
      - <no> (coordination/cooperation)
      - uncoordinated
      - <not> coordinate
      - (协调/配合/协作/协同) ... (不力/不当/不到位/不够/不畅/失误/不足)
      - 以包代管/各自为政
      - <无> ... 协调
    safeguards:
      - coordinate ~ work
      - 统一协调/安全管理协议/安全生产管理协议

  B2 Self-organisation:
    dimension: adaptation
    definition: The team did not adjust or stop its work when conditions changed.
    states: [no, yes]
    bad_state: no
    hazards:
      - <not> (stop/halt/suspend) (work/operation/job)
      - (continue/keep) ... despite
      - disorganized/disorganised
      - (施工组织/劳动组织/现场组织) ... (混乱/不当/不力)
      - <未> ... (停止作业/停止施工/停工/调整方案)

  B3 Substitutes for key resources:
    dimension: adaptation
    definition: No spare or substitute was at hand for key people, plant or supplies.
    states: [no, yes]
    bad_state: no
    hazards:
      - shortage of ... (worker/labor/labour/equipment/material/part)
      - (设备/材料/物资/资金/劳动力)(短缺/不足/紧缺)
      - 人员(短缺/紧缺)
    safeguards:
      - (backup/spare/standby) (crane/equipment/generator/power/part/operator/crew/supplier)
      - 备用(设备/电源/人员/材料/构件)
      - 备件

  B4 Safety communication:
    dimension: adaptation
    definition: Warnings, signals or safety information did not reach those who needed them.
    states: [no, yes]
    bad_state: no
    hazards:
      - miscommunication/miscommunicate/mismarked/mislocated/mislabeled/unlabeled
      - (communication/marking/signage/locate/record/map/drawing) ~ (<poor>/inaccurate/incorrect)
      - communication (breakdown/failure/error)
      - <no> (communication/marking/locate mark/signage)
      - (misunderstand/mishear) ~ (signal/instruction/clearance)
      - <not> (=warn/=warned/communicate/alert/=signal/=signaled/announce)
      - <not> (inform/notify/tell) ~ (operator/crew/coworker/worker/employee/miner/driver)
      - <not> (mark/label/accurately mark/accurately locate/correctly mark) ~ (<pipe>/facility/utility/service/cable/<hole>/cover)
      - (incorrectly/inaccurately/mis) (=marked/=located/=labeled/communicate)
      - (=marked/=located/=labeled) (incorrectly/inaccurately)
      - (<pipe>/facility/utility/service) ~ unmarked
      - <not> (sound/blow) ~ (horn/alarm/warning)
      - <no> (means/way) ... to communicate
      - (fail to/failure to/did not) (mark/locate and mark)
      - locator ~ <not> locate
      - =marks (be off/be inaccurate/be incorrect)
      - <not> <ensure> ... warning sign
      - (沟通/联络/联系/通信/通讯/信息传递/交接班/交底) ... (不畅/不及时/不到位/中断/不清/失误)
      - (信号/标志/标识)(不清/不明/错误/缺失/不全)
      - <未> ... (告知/通知/汇报/通报/提醒/警示/警戒/发出信号/启动信号)
      - <无> ... (标志/标识/通讯/通信)
    safeguards:
      - warning (sign/signal/label/tape)
      - 警示(标志/标识/牌)
      - 警戒线
    ignore:
      - (notify/inform/tell) ... (incident/injury/accident)
      - 通知单/警示教育
      - <未> ... 按 ~ 通知

  C1 Emergency management system:
    dimension: recovery
    definition: There was no working system or organisation for emergencies.
    states: [no, yes]
    bad_state: no
    hazards:
      - <no> emergency (management/organization/organisation)
      - (应急管理/应急体系/应急机制/应急救援体系/应急救援能力/应急能力) ... (<虚>/<差>)
    safeguards:
      - emergency (management system/preparedness)
      - rescue team
      - 应急管理/应急体系/应急机制/应急救援体系/应急救援队伍
    ignore:
      - 应急管理(部/局/厅)

  C2 Emergency response plan:
    dimension: recovery
    definition: There was no workable emergency plan.
    states: [no, yes]
    bad_state: no
    hazards:
      - <no> (rescue/evacuation) procedure
      - (应急预案/救援预案/处置方案) ... (<虚>/操作性不强/照搬/不符合)
    safeguards:
      - (emergency/rescue/evacuation/contingency) plan
      - emergency (action plan/response plan/procedure)
      - 应急预案/救援预案/应急救援预案/现场处置方案/灾害预防和处理计划

  C3 Emergency access and shelter:
    dimension: recovery
    definition: Escape routes or refuges were missing or blocked.
    states: [no, yes]
    bad_state: no
    hazards:
      - (exit/escape route/emergency access/evacuation route) ... (=blocked/=locked/=obstructed)
      - (=blocked/=locked/=obstructed) (exit/escape route)
      - (疏散通道/安全通道/消防通道/应急通道/逃生通道/安全出口) ... (堵塞/被堵/不畅/占用/锁闭/封堵)
    safeguards:
      - (emergency exit/escape route/emergency access/means of egress/refuge/emergency shelter)
      - 疏散通道/安全通道/应急通道/逃生通道/安全出口/避难场所

  C4 Emergency organisation and dispatch:
    dimension: recovery
    definition: Managers did not organise and direct the response.
    states: [no, yes]
    bad_state: no
    hazards:
      - (<poor>/confused/chaotic) ... (rescue coordination/incident command/emergency command)
      - (应急指挥/救援指挥/应急组织/救援组织/应急调度/组织救援) ... (不力/不当/混乱/不及时/不到位)
      - (未/没有) ... 组织 ... (救援/抢救/撤离/疏散/撤人)
    safeguards:
      - incident (command/commander)
      - (order/organize/organise) (evacuation/rescue)

  C5 Life-saving ability:
    dimension: recovery
    definition: Workers did not know how to save themselves or others.
    states: [no, yes]
    bad_state: no
    hazards:
      - (untrained/improper/unprotected) rescue
      - (not/no one/nobody) ... (trained in/know) (first aid/cpr/rescue)
      - 盲目施救/施救不当/盲目救援
      - (自救/互救/逃生) ... (能力/知识/技能) ... <差>
      - (缺乏/不具备/不懂) ... (自救/急救/逃生)
    safeguards:
      - (first aid/rescue/cpr) training

  C6 Emergency supplies:
    dimension: recovery
    definition: Rescue and first aid supplies were missing or unusable.
    states: [no, yes]
    bad_state: no
    hazards:
      - <no> (fire extinguisher/retrieval system)
      - (应急物资/救援物资/救援器材/救援装备/消防器材/灭火器) ... (短缺/损坏/过期)
    safeguards:
      - (first aid kit/first aid supplies/rescue equipment/emergency supplies/emergency equipment)
      - 应急物资/救援物资/救援器材/救援装备/急救箱/消防器材/灭火器

  C7 Emergency actions:
    dimension: recovery
    definition: The emergency response was late or wrong.
    states: [no, yes]
    bad_state: no
    hazards:
      - (=delayed/slow/late) (rescue/emergency response/evacuation)
      - (rescue/evacuation/emergency response) be (=delayed/slow)
      - delay in (calling/reporting/rescue)
      - (not/fail to) call (911/ambulance/emergency)
      - (应急处置/应急响应/救援/抢救/报警) ... (不及时/不当/迟缓/不力/延误)
      - (未/没有) ... 启动 ... (预案/响应)
      - 迟报/瞒报/谎报

  D1 Investigation and learning:
    dimension: optimisation
    definition: Earlier accidents were not investigated or learned from.
    states: [no, yes]
    bad_state: no
    hazards:
      - <not> investigate ~ (incident/accident/near miss)
      - <未> ~ (吸取/汲取) ~ 教训
      - 教训 ... (不深刻/不到位/不够)
      - (类似/同类)事故 ... (重复/再次/屡次)
    safeguards:
      - learn from ... (incident/accident/near miss/mistake)
      - 举一反三

  D2 Safety information sharing:
    dimension: optimisation
    definition: There was no working means of sharing safety information.
    states: [no, yes]
    bad_state: no
    hazards:
      - information silo
      - 信息孤岛
      - 信息共享 ... (不畅/不及时)
    safeguards:
      - (information sharing/safety information platform/reporting system)
      - share ... (information/data)
      - 信息共享/信息平台/信息管理平台/共享平台

  D3 Early warning:
    dimension: optimisation
    definition: Early warnings of danger were not raised or passed on.
    states: [no, yes]
    bad_state: no
    hazards:
      - (alarm/warning system) ~ (=failed/=disabled/inoperative/not sound/not work)
      - (预警/报警装置/报警器/报警系统) ... (失效/失灵/不及时/滞后/故障)
      - <未> ... (发出/发布/传达) ... (预警/警报)
      - 报警后, ... <未>
    safeguards:
      - (early warning/warning system/alarm system/weather alert)
      - 预警/报警装置/报警系统
    ignore:
      - be installing ... system
      - 预警 ... (知识/原理/模型)

  D4 Training and drills:
    dimension: optimisation
    definition: Safety training or emergency drills were missing or inadequate.
    states: [no, yes]
    bad_state: no
    hazards:
      - untrained
      - (training/instruction) ~ <poor>
      - <not> (task train/instruct)
      - <not> <provide> ~ (=training/orientation)
      - <not> <provide> ... (=training/instruction)
      - <not> <ensure> ... (=trained/=training)
      - =training ~ <not> (address/cover/include)
      - (培训/教育) ~ (<虚>/不深)
      - 演练 ... <虚>
    safeguards:
      - =training/=trained
      - safety (instruction/orientation/briefing)
      - train ~ someone
      - (emergency/evacuation/fire/rescue) drill
      - 培训/安全教育/三级教育
      - 演练
    ignore:
      - =training (flight/exercise/class/room/center/record/plan/specialist)
      - (flight/review/reviewed/examination of) ... =training
      - =trained in (first aid/cpr)
      - (being trained/was =training/were =training)

  D5 Transformational leadership:
    dimension: optimisation
    definition: Leaders did not set an example on safety or drive its improvement.
    states: [no, yes]
    bad_state: no
    hazards:
      - (<poor>/weak) ... leadership
      - <boss> ... (condone/tolerate/turn blind eye)
      - (领导/负责人/项目经理/管理层) ... (不重视/重视不够/失职/履职不/不在岗/未履行/未认真履行)
      - 违章指挥
    safeguards:
      - safety leadership
      - management commitment
      - 领导带班

  D6 Resilient safety culture:
    dimension: optimisation
    definition: The organisation tolerated unsafe ways, or put output before safety.
    states: [no, yes]
    bad_state: no
    hazards:
      - safety (culture/climate) ~ (<poor>/weak)
      - (culture of/normalization of/normalisation of) (complacency/deviance/noncompliance/blame)
      - <boss> ~ (condone/tolerate/turn blind eye)
      - <boss> ~ (allow/permit) ~ (practice/unsafe condition)
      - (production/schedule/time) pressure
      - (behind schedule/tight deadline)
      - (production/profit/output/schedule/cost) (over/ahead of/before) safety
      - pressure to (finish/complete/meet/produce)
      - to (save money/save time/cut cost)
      - (安全文化/安全理念/发展理念/安全氛围/安全价值观/安全态度/安全承诺) ~ (<差>/<虚>/不浓/弱化/淡化/空洞/偏差)
      - <未> ... 树立 ~ (理念/安全第一)
      - (默许/纵容/放任/容忍) ~ (违章/违规/冒险/隐患)
      - 不重视安全
      - 对 ... 安全 ... (不重视/重视不够/重视程度不够)
      - 重(生产/效益/进度/产量/经营) ~ 轻(安全/管理)
      - 重(生产/效益/进度/产量), 轻安全
      - (忽视/漠视/轻视/不顾)(安全/矿工安全/职工安全)
      - (赶/抢/压缩) ... (工期/进度/产量)
      - (片面/盲目/一味/只)(追求/顾) ~ (产量/效益/进度/利润/生产)
      - 超(能力/强度/定员) ... (生产/组织/开采)
      - 安全(第一/投入) ... (<差>/不落实)
      - (效益/生产/产量/进度/利润)(至上/优先)
      - <未> ... (摆正/处理好) ~ 安全
    safeguards:
      - safety culture
      - 安全文化/安全理念/安全氛围
      - 安全第一/安全优先

  D7 Risk information system:
    dimension: optimisation
    definition: Risks and hazards were not recorded and tracked in a system.
    states: [no, yes]
    bad_state: no
    hazards:
      - (风险/隐患)(台账/清单/数据库) ... (未更新/不全/造假)
    safeguards:
      - (risk register/hazard log/risk database/hazard tracking/risk management system/risk information system)
      - 风险管理信息系统/风险信息系统/风险数据库/风险清单/隐患台账/风险台账/双重预防机制

zh:
  description: 装配式建筑施工的安全韧性。29 项指标依据“Data-Driven Dynamic Bayesian Network Model for Safety Resilience Evaluation of Prefabricated Building Construction”的表 1。线索词和定义描述的是指标失效，此时指标取“否”；“是”表示报告未显示失效。全部中文名称、定义和线索词均由模型编写，请对照自己的报告核查原文摘录。
  dimensions:
    absorption: 吸收能力（A）
    adaptation: 适应能力（B）
    recovery: 恢复能力（C）
    optimisation: 优化能力（D）
  factors:
    A1 Safety awareness:
      name: A1 安全意识
      definition: 有人轻视危险，或未加注意。
    A2 Skill and proficiency:
      name: A2 技能与熟练程度
      definition: 有人缺乏作业所需的技能、资格或经验。
    A3 Physical and mental state:
      name: A3 身心状态
      definition: 有人在作业时疲劳、患病，或受酒精、药物影响。
    A4 Condition of machinery:
      name: A4 机械设备状况
      definition: 机械、工具或部件有缺陷、发生故障或缺乏维护。
    A5 Quality of components:
      name: A5 构件质量
      definition: 预制构件损坏或不合格。
    A6 Maturity of installation technology:
      name: A6 安装技术成熟度
      definition: 构件的吊装或安装方法未经验证或有误。
    A7 Reliable connection of components:
      name: A7 构件连接可靠性
      definition: 构件连接或支撑不可靠。
    A8 Site management and supervision:
      name: A8 现场管理与监督
      definition: 现场的安全管理与监督不到位。
    A9 Risk assessment and countermeasures:
      name: A9 风险评估与对策
      definition: 未辨识或评估危险，或检查未能发现危险。
    A10 Monitoring system:
      name: A10 监测系统
      definition: 对现场及设备的监测缺失或失灵。
    A11 Prevention of unsafe behaviour:
      name: A11 不安全行为预防
      definition: 发生了不安全行为且未被制止。
    B1 Cooperation:
      name: B1 协作
      definition: 现场各单位、各工种在安全上未相互配合。
    B2 Self-organisation:
      name: B2 自组织
      definition: 条件变化时，班组未调整或停止作业。
    B3 Substitutes for key resources:
      name: B3 关键资源可替代性
      definition: 关键人员、设备或物资没有备用或替代。
    B4 Safety communication:
      name: B4 安全沟通
      definition: 警告、信号或安全信息未传达到需要的人。
    C1 Emergency management system:
      name: C1 应急管理体系
      definition: 没有有效的应急制度或组织。
    C2 Emergency response plan:
      name: C2 应急预案
      definition: 没有可行的应急预案。
    C3 Emergency access and shelter:
      name: C3 应急通道与避难场所
      definition: 逃生通道或避难场所缺失或堵塞。
    C4 Emergency organisation and dispatch:
      name: C4 应急组织与调度
      definition: 管理人员未组织和指挥应急处置。
    C5 Life-saving ability:
      name: C5 自救互救能力
      definition: 工人不知道如何自救或救助他人。
    C6 Emergency supplies:
      name: C6 应急物资
      definition: 救援和急救物资缺失或无法使用。
    C7 Emergency actions:
      name: C7 应急行动
      definition: 应急处置迟缓或不当。
    D1 Investigation and learning:
      name: D1 事故调查与学习
      definition: 未调查以往事故，或未吸取教训。
    D2 Safety information sharing:
      name: D2 安全信息共享
      definition: 没有有效的安全信息共享途径。
    D3 Early warning:
      name: D3 预警
      definition: 未发出或未传达危险预警。
    D4 Training and drills:
      name: D4 培训与演练
      definition: 安全培训或应急演练缺失或不足。
    D5 Transformational leadership:
      name: D5 变革型领导
      definition: 领导未在安全上以身作则或推动改进。
    D6 Resilient safety culture:
      name: D6 韧性安全文化
      definition: 组织容忍不安全做法，或把产量置于安全之上。
    D7 Risk information system:
      name: D7 风险信息系统
      definition: 未通过系统记录和跟踪风险与隐患。
