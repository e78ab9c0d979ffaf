# Copy this file to adapt it. docs/codebooks.md explains the cues.
format: 1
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
  差: [不足, 不够, 不强, 不高, 淡薄, 淡漠, 薄弱, 差, 低, 低下, 欠缺, 缺乏, 缺失, 不牢, 弱]
  虚: [不到位, 不力, 不严, 不落实, 不认真, 不彻底, 不细, 不实, 不足, 不够, 缺失, 缺位, 薄弱, 流于形式, 走过场, 形同虚设, 松懈, 不善, 混乱, 滞后, 不完善,
    不健全, 漏洞]
  损坏: [断裂, 折断, 损坏, 破损, 失效, 失灵, 故障, 老化, 锈蚀, 缺陷, 磨损, 失爆, 松动, 变形, 短路, 漏电, 卡死]
  设备: [设备, 机械, 机器, 装置, 设施, 工具, 电缆, 电线, 线路, 开关, 电机, 钢丝绳, 吊索, 吊具, 吊带, 吊钩, 塔吊, 起重机, 绞车, 风机, 局扇, 水泵, 皮带,
    输送机, 制动, 刹车, 管路, 管道, 阀门, 传感器, 仪器, 车辆, 矿车, 轴承, 链条, 电钻, 矿灯, 风筒]
  poor: [inadequate, insufficient, poor, deficient, ineffective, improper, =flawed, lack of]
  gear: [equipment, machine, tool, ladder, rung, rope, cable, chain, sling, strap, hook, bolt, pin,
    weld, hoist, winch, boom, crane, brake, cylinder, hose, shackle, clamp, latch, jack, outrigger,
    rigging, motor, engine, switch, valve, pump, cord, wiring, insulation, steering, coupling,
    bearing, sensor, landing gear, fitting, blade, wheel]
  faulty: [defective, faulty, =broken, =damaged, =cracked, =frayed, =corroded, =rusted, worn out,
    inoperative, inoperable, =malfunctioning]
  boss: [foreman, supervisor, superintendent, manager, management, employer, company, contractor]
  构件: [构件, 预制板, 预制墙, 预制梁, 预制柱, 叠合板, 墙板, 预制楼梯, 吊环, 吊点, 预埋件]
  part: [precast, prefabricated, tilt up, module, wall panel, concrete panel, concrete beam,
    lifting insert, lifting anchor, truss]

factors:
  A1 Safety awareness:
    dimension: absorption
    definition: A person took the danger lightly, or did not attend to it.
    states: [no, yes]
    bad_state: no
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

  A2 Skill and proficiency:
    dimension: absorption
    definition: A person lacked the skill, qualification or experience for the task.
    states: [no, yes]
    bad_state: no
    hazards:
      - unqualified/unskilled/uncertified
      - (lack/lack of/insufficient/inadequate/poor) ... (skill/proficiency/competence)
      - (技能/业务素质/技术素质/技术水平/业务能力/操作水平/人员素质/职工素质) ... <差>
      - 不熟练
      - 无证(上岗/作业/操作/人员/驾驶)
      - (不具备/未取得) ... (资格/操作证)
      - inexperience/inexperienced
      - (lack/lack of/little/limited/no) experience
      - (first/second/third) (day/week/shift) (on job/at work/of employment)
      - (his/her) first day of work
      - (newly/recently) hired
      - new (hire/miner)
      - 经验(不足/欠缺/缺乏)
      - (缺乏/没有/无) ... 经验
      - 新工人/新员工/新招/新入职/工龄短/刚上岗
    safeguards:
      - =qualified/=certified/=licensed
      - 资格证/操作证/上岗证/持证上岗
    ignore:
      - (licensed/certified) (nurse/practical/medical/mail)
      - (first/second/third) (day/week/shift) of work (miss/lose/be miss)
      - (miss/lose) ... day of work
      - (新员工/新工人) ... (审批/准入)

  A3 Physical and mental state:
    dimension: absorption
    definition: A person was tired, ill, or affected by drink or drugs while at work.
    states: [no, yes]
    bad_state: no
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

  A4 Condition of machinery:
    dimension: absorption
    definition: A machine, tool or part was faulty, failed or was not maintained.
    states: [no, yes]
    bad_state: no
    hazards:
      - <faulty> <gear>
      - <gear> (=broke/=snapped/=failed/malfunction/=ruptured/=burst/give way/come loose/=sheared/=parted)
      - <gear> (suddenly/unexpectedly) (=broke/=snapped/=failed)
      - <gear> be (<faulty>/not working)
      - (mechanical/equipment/brake/engine/hydraulic/component) (failure/malfunction)
      - malfunction
      - fatigue (crack/fracture/failure)
      - <设备> ... <损坏>
      - 失爆/带病运行
      - (<poor>/deferred/overdue) (maintenance/servicing/repair/lubrication)
      - (poorly/improperly/inadequately) (maintained/serviced/repaired)
      - 年久失修/超期服役/超期使用
      - (维护/保养/检修/维修) ... (不到位/不及时/不当/缺失/滞后)
    safeguards:
      - (preventive/preventative/routine/regular) maintenance
      - 维护保养
      - 定期(维护/检修/保养)
    ignore:
      - (bolt/fitting/nut/pin/coupling/valve) =broke (loose/free)
      - =broke (his/her) (finger/arm/leg/hand/wrist/ankle/thumb/tooth/nose/foot/fall)
      - (维护/保养/检修/维修) ... (监管/监督/监护/审批/培训)

  A5 Quality of components:
    dimension: absorption
    definition: A prefabricated component was damaged or below standard.
    states: [no, yes]
    bad_state: no
    hazards:
      - (<faulty>/substandard/understrength) <part>
      - <part> ... be (<faulty>/substandard/understrength)
      - (lifting insert/lifting anchor) ... (fail/pull out/break)
      - <构件> ... (不合格/缺陷/裂缝/开裂/强度不/质量差/破损/尺寸偏差/断裂)

  A6 Maturity of installation technology:
    dimension: absorption
    definition: The method of lifting or installing components was unproven or wrong.
    states: [no, yes]
    bad_state: no
    hazards:
      - (improper/incorrect/wrong/unproven/untested) ... (rigging/erection/lifting method/installation method/lifting technique)
      - (improperly/incorrectly) (rigged/erected)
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
      - (connection/weld/anchor bolt/brace/grout/splice) (=failed/=broke/give way/be loose/be inadequate)
      - <part> ... not ... (braced/secured/welded/bolted/connected/anchored/grouted)
      - (连接/焊接/锚固/灌浆/节点/临时支撑/斜撑/临时固定) ... (不牢/不可靠/不饱满/不密实/松动/失效/强度不足/长度不足/脱开)
    safeguards:
      - temporary (bracing/brace/support)
      - bracing
      - 临时支撑/斜撑/临时固定/可靠连接

  A8 Site management and supervision:
    dimension: absorption
    definition: The site was not managed and supervised safely.
    states: [no, yes]
    bad_state: no
    hazards:
      - unsupervised
      - <poor> ... (supervision/oversight)
      - (现场管理/现场安全管理/监护/监管/监督/监理/旁站) ... <虚>
      - (未/没有/无人/不) ... (制止/纠正)
      - 疏于(管理/监管/监督)
      - (foreman/supervisor) (be absent/be away/be off site/have left site)
      - (unclear/undefined) ... responsibility
      - <boss> (neglect/shirk) ... (duty/responsibility)
      - (职责/责任)(不清/不明/悬空)
      - 失职/渎职/玩忽职守
      - (履职/履责) ... <虚>
      - (未/没有/不) ... (履行/落实) ... (职责/责任)
      - (not/fail to/failure to) enforce
      - <poor> (policy/guidance/safety management)
      - (制度/规章) ... (<虚>/执行不)
      - 有章不循
      - (安全/技术/生产/通风/机电/劳动)管理 ... <虚>
      - 管理(混乱/不善/松懈)
    safeguards:
      - supervision/oversight/supervise
      - competent person
      - spotter/flagger
      - 监护/监管/现场监督/旁站/专人指挥/现场管理/跟班
      - assign ... responsibility
      - safety (responsibility/accountability)
      - 责任制/主体责任/安全责任/岗位责任/安全生产责任/领导带班
      - (safety/prevention/protection/safety and health) (program/programme/policy)
      - safety management system
      - written (program/policy)
      - 规章制度/管理制度/安全制度/管理体系
    ignore:
      - 执行 ... 监管
      - 监管指令
      - follow ... (policy/program)

  A9 Risk assessment and countermeasures:
    dimension: absorption
    definition: Hazards were not looked for or assessed, or inspections missed them.
    states: [no, yes]
    bad_state: no
    hazards:
      - (fail to/failure to/not) (identify/assess/evaluate) ... (hazard/risk)
      - 风险 ... (辨识/评估/研判/管控/分析/分级) ... <虚>
      - <poor> ... (inspection/examination)
      - (检查/排查/巡查/检测/验收) ... (<虚>/不及时/不仔细/不全面)
      - (未/没有) ... (发现/排查) ... 隐患
      - 漏检/空班漏检/假检
    safeguards:
      - (risk/hazard/job safety/job hazard) (assessment/analysis/evaluation)
      - jsa/jha
      - 风险(辨识/评估/研判/管控/分析)
      - 危险源(辨识/识别)
      - 安全(评估/评价/论证)
      - inspect/inspection
      - (preshift/pre shift/workplace) (examination/exam)
      - test (atmosphere/air)
      - (gas/air/atmospheric) (test/monitoring)
      - 安全检查/隐患排查/检查/巡查/巡检/验收
    ignore:
      - (osha/msha) ... inspection
      - inspection (number/report/door/cover/plate)
      - 检查(员/工/人员)

  A10 Monitoring system:
    dimension: absorption
    definition: Monitoring of the site and its equipment was missing or out of order.
    states: [no, yes]
    bad_state: no
    hazards:
      - (monitoring system/sensor/load indicator/limit switch) ... (=failed/disabled/inoperative/bypassed)
      - (监测/监控/传感器/限位器/限制器) ... (失效/失灵/故障/损坏/盲区/盲点)
    safeguards:
      - monitoring (system/device/equipment)
      - load (moment indicator/indicator)
      - 监测/监控
    ignore:
      - (监测/监控) ... (知识/原理/方法)
      - 知识(监测/监控)

  A11 Prevention of unsafe behaviour:
    dimension: absorption
    definition: Unsafe acts took place and were not prevented.
    states: [no, yes]
    bad_state: no
    hazards:
      - unsafe (act/behavior/behaviour/practice)
      - (violate/disregard/ignore) ... (procedure/safety rule/instruction/warning)
      - (not/fail to) follow ... (procedure/rule/instruction)
      - 违章/冒险作业/不安全行为
      - 违规(作业/操作/指挥)
      - (未/没有/无人) ... (制止/纠正)
    safeguards:
      - (harness/hard hat/tie off/fall protection)
      - 安全带/安全帽

  B1 Cooperation:
    dimension: adaptation
    definition: The firms and trades on site did not work together on safety.
    states: [no, yes]
    bad_state: no
    hazards:
      - (<poor>/no) (coordination/cooperation)
      - uncoordinated
      - (协调/配合/协作/协同) ... (不力/不当/不到位/不够/不畅/失误/不足)
      - 以包代管/各自为政
    safeguards:
      - coordinate ... (work/with)
      - 统一协调/安全管理协议/安全生产管理协议

  B2 Self-organisation:
    dimension: adaptation
    definition: The team did not adjust or stop its work when conditions changed.
    states: [no, yes]
    bad_state: no
    hazards:
      - (not/fail to/failure to) (stop/halt/suspend) (work/operation/lift)
      - (continue/keep) ... despite
      - disorganized/disorganised
      - (施工组织/劳动组织/现场组织) ... (混乱/不合理/不当/不力)
      - (未/没有) ... (停止作业/停止施工/停工/调整方案)

  B3 Substitutes for key resources:
    dimension: adaptation
    definition: No spare or substitute was at hand for key people, plant or supplies.
    states: [no, yes]
    bad_state: no
    hazards:
      - shortage of ... (worker/labor/labour/equipment/material/part)
      - (人员/设备/材料/物资/资金/劳动力)(短缺/不足/紧缺)
    safeguards:
      - (backup/spare/standby/replacement) (crane/equipment/generator/power/part/operator/crew/supplier)
      - 备用(设备/电源/人员/材料/构件)
      - 备件

  B4 Safety communication:
    dimension: adaptation
    definition: Warnings, signals or safety information did not reach those who needed them.
    states: [no, yes]
    bad_state: no
    hazards:
      - miscommunication/miscommunicate
      - <poor> ... communication
      - communication (breakdown/failure/error)
      - (misunderstand/mishear) ... (signal/instruction/clearance)
      - (not/never/fail to/failure to) (warn/communicate/alert)
      - (not/never) (be warned/be alerted)
      - (not/never/fail to/failure to) (inform/notify/tell) ... (operator/crew/coworker/driver/hazard/danger)
      - (沟通/联络/联系/通信/通讯/信息传递/交接班) ... (不畅/不及时/不到位/中断/不清/失误)
      - 信号(不清/不明/错误)
      - (未/没有) ... (告知/通知)
    safeguards:
      - warning (sign/signal/label/line/tape)
      - 警示(标志/标识/牌)
      - 警戒线
    ignore:
      - 通知单

  C1 Emergency management system:
    dimension: recovery
    definition: There was no working system or organisation for emergencies.
    states: [no, yes]
    bad_state: no
    hazards:
      - (应急管理/应急体系/应急机制/应急救援体系) ... <虚>
    safeguards:
      - emergency (management/preparedness/organization/organisation)
      - rescue team
      - 应急管理/应急体系/应急机制/应急救援体系/应急救援队伍
    ignore:
      - 应急管理(部/局)

  C2 Emergency response plan:
    dimension: recovery
    definition: There was no workable emergency plan.
    states: [no, yes]
    bad_state: no
    hazards:
      - (应急预案/救援预案/处置方案) ... (不完善/针对性不强/缺乏针对性/操作性不强/照搬/不符合)
    safeguards:
      - (emergency/rescue/evacuation/contingency) (plan/procedure)
      - emergency (action/response) plan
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
      - (自救/互救/逃生/急救/避险) ... (能力/知识/技能) ... <差>
      - (缺乏/不具备/不懂) ... (自救/急救/逃生)
    safeguards:
      - (first aid/rescue/cpr) training

  C6 Emergency supplies:
    dimension: recovery
    definition: Rescue and first aid supplies were missing or unusable.
    states: [no, yes]
    bad_state: no
    hazards:
      - (应急物资/救援物资/救援器材/救援装备/消防器材/灭火器) ... (短缺/损坏/过期)
    safeguards:
      - (first aid kit/first aid supplies/rescue equipment/emergency supplies/emergency equipment/fire extinguisher/retrieval system)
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
      - (not/never/fail to) investigate ... (incident/accident/near miss)
      - (previous/earlier/prior) ... (incident/accident) ... not ... investigated
      - (未/没有/不) ... (吸取/汲取) ... 教训
      - 教训 ... (不深刻/不到位/不够)
      - (类似/同类)事故 ... (重复/再次/屡次)
    safeguards:
      - learn from
      - (incident/accident) review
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
      - (alarm/warning system) (=failed/be disabled/be inoperative/do not sound/do not work)
      - (预警/报警装置/报警器/报警系统) ... (失效/失灵/不及时/滞后/故障)
      - (未/没有) ... (发出/发布/传达) ... (预警/警报)
    safeguards:
      - (early warning/warning system/alarm system/weather alert)
      - 预警/报警装置/报警系统
    ignore:
      - 预警 ... (知识/原理/模型)

  D4 Training and drills:
    dimension: optimisation
    definition: Safety training or emergency drills were missing or inadequate.
    states: [no, yes]
    bad_state: no
    hazards:
      - untrained
      - <poor> ... training
      - (not/never) (be instructed/instructed) (in/on/about)
      - (培训/教育) ... (<虚>/不深入/针对性不强)
      - 演练 ... <虚>
    safeguards:
      - =training/=trained
      - safety (instruction/orientation/briefing)
      - train (employee/worker/miner/crew)
      - 培训/安全教育/三级教育
      - (emergency/evacuation/fire/rescue) drill
      - 演练
    ignore:
      - training (flight/exercise/class/room/center)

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
      - (<poor>/weak) safety (culture/climate)
      - (culture of/normalization of/normalisation of) (complacency/deviance/noncompliance/blame)
      - <boss> ... (condone/tolerate/turn blind eye)
      - (安全文化/安全理念/安全氛围/安全价值观/安全态度/安全承诺) ... (<差>/<虚>/不浓/弱化/淡化/空洞/偏差)
      - (默许/纵容/放任/容忍) ... (违章/违规/冒险/隐患)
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
      - safety culture
      - 安全文化/安全理念/安全氛围
      - 安全第一/重视安全/安全优先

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
