# Copy this file to adapt it. docs/codebooks.md explains the cues.
format: 1
name: two-four
description: >-
  Causes of accidents in any industry, in the layers of the 2-4 model: safety culture, management
  system, individual ability, unsafe acts and unsafe conditions. The factors in each layer are
  handrail's own. All definitions and cues are model-written, so check the quotes on your reports.

dimensions:
  culture: Safety culture
  management: Management system
  ability: Individual ability
  acts: Unsafe acts
  conditions: Unsafe conditions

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
  person: [he, she, they, employee, ee, worker, coworker, victim, man, miner, operator, driver,
    pilot, injured, laborer, who, "#1", "#2"]
  boss: [foreman, supervisor, superintendent, manager, management, employer, company, contractor]

factors:
  Production put before safety:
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

  Weak safety culture:
    dimension: culture
    definition: The organisation tolerated unsafe ways, or did not make safety a shared value.
    hazards:
      - (<poor>/weak) safety (culture/climate)
      - (culture of/normalization of/normalisation of) (complacency/deviance/noncompliance/blame)
      - <boss> ... (condone/tolerate/turn blind eye)
      - (安全文化/安全理念/安全氛围/安全价值观/安全态度/安全承诺) ... (<差>/<虚>/不浓/弱化/淡化/空洞/偏差)
      - (默许/纵容/放任/容忍) ... (违章/违规/冒险/隐患)
    safeguards:
      - safety culture
      - 安全文化/安全理念/安全氛围

  Unlawful operation:
    dimension: culture
    definition: The organisation worked without approval, defied an order or hid the facts.
    hazards:
      - (illegal/unlawful/unpermitted/unlicensed) (mining/mine/operation/construction/work/contractor)
      - (falsify/forge/fabricate) ... (record/log/logbook/certificate/inspection report)
      - (ignore/violate/defy) ... (stop work/closure/withdrawal) (order/notice)
      - (违法/非法/擅自)(组织/建设/施工/开工/复工/生产/开采/采矿/经营/恢复生产/分包/转包/发包/承包)
      - 越界开采/超层越界/未批先建/弄虚作假/逃避监管/以包代管/无证开采/证照不全
      - 拒不执行
      - (伪造/篡改/编造) ... (记录/数据/图纸/台账/报表)
      - 法(制/治/律)(观念/意识) ... <差>
    safeguards:
      - (building/work/entry) permit
      - 施工许可/安全生产许可证/采矿许可证/审批手续

  Known hazard left uncorrected:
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

  Safety duties not carried out:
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

  Inadequate safety rules and management:
    dimension: management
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

  Inadequate work plan:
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

  Inadequate training:
    dimension: management
    definition: Safety training or instruction was missing or inadequate.
    hazards:
      - untrained
      - <poor> ... training
      - (not/never) (be instructed/instructed) (in/on/about)
      - (培训/教育) ... (<虚>/不深入/针对性不强)
    safeguards:
      - =training/=trained
      - safety (instruction/orientation/briefing)
      - train (employee/worker/miner/crew)
      - 培训/安全教育/三级教育
    ignore:
      - training (flight/exercise/class/room/center)

  Inadequate supervision:
    dimension: management
    definition: The work was not supervised, unsafe work was not stopped, or there were too few
      staff to see to it.
    hazards:
      - unsupervised
      - <poor> ... (supervision/oversight)
      - (现场管理/现场安全管理/监护/监管/监督/监理/旁站) ... <虚>
      - (未/没有/无人/不) ... (制止/纠正)
      - 疏于(管理/监管/监督)
      - (foreman/supervisor) (be absent/be away/be off site/have left site)
      - understaffed/understaffing/shorthanded
      - short (staffed/handed)
      - (shortage of/too few/not enough/insufficient) ... (staff/personnel/supervisor/engineer/manager)
      - (人员/力量/安全员/瓦检员/技术员)(配备/配置/数量) ... (不足/不够/不齐/不到位)
      - (人员/力量/安全员/瓦检员/技术员)(不足/短缺/薄弱/严重不足)
      - (未/没有) ... (配备/配齐/设置/设立) ... (人员/安全员/机构/技术员/矿长)
    safeguards:
      - supervision/oversight/supervise
      - competent person
      - spotter/flagger
      - 监护/监管/现场监督/旁站/专人指挥/现场管理/跟班
      - safety (officer/manager/engineer)
      - 安全管理机构/专职安全员
    ignore:
      - 执行 ... 监管
      - 监管指令

  Inadequate inspection or risk assessment:
    dimension: management
    definition: Hazards were not looked for or assessed, or inspections missed them.
    hazards:
      - <poor> ... (inspection/examination)
      - (检查/排查/巡查/检测/验收) ... (<虚>/不及时/不仔细/不全面)
      - (未/没有) ... (发现/排查) ... 隐患
      - 漏检/空班漏检/假检
      - (fail to/failure to/not) (identify/assess/evaluate) ... (hazard/risk)
      - 风险 ... (辨识/评估/研判/管控/分析/分级) ... <虚>
    safeguards:
      - inspect/inspection
      - (preshift/pre shift/workplace) (examination/exam)
      - test (atmosphere/air)
      - (gas/air/atmospheric) (test/monitoring)
      - 安全检查/隐患排查/检查/巡查/巡检/验收
      - (risk/hazard/job safety/job hazard) (assessment/analysis/evaluation)
      - jsa/jha
      - 风险(辨识/评估/研判/管控/分析)
      - 危险源(辨识/识别)
      - 安全(评估/评价/论证)
    ignore:
      - (osha/msha) ... inspection
      - inspection (number/report/door/cover/plate)
      - 检查(员/工/人员)

  Poor warning or communication:
    dimension: management
    definition: Warnings, signals or safety information did not reach those who needed them.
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

  Inadequate emergency preparation:
    dimension: management
    definition: Emergency plans, organisation or drills were missing or inadequate.
    hazards:
      - (应急预案/救援预案/处置方案) ... (不完善/针对性不强/缺乏针对性/操作性不强/照搬/不符合)
      - (应急管理/应急体系/应急机制/应急救援体系) ... <虚>
      - 演练 ... <虚>
    safeguards:
      - (emergency/rescue/evacuation/contingency) (plan/procedure)
      - emergency (action/response) plan
      - 应急预案/救援预案/应急救援预案/现场处置方案/灾害预防和处理计划
      - emergency (management/preparedness/organization/organisation)
      - rescue team
      - 应急管理/应急体系/应急机制/应急救援体系/应急救援队伍
      - (emergency/evacuation/fire/rescue) drill
      - 演练
    ignore:
      - 应急管理(部/局)

  Lack of knowledge:
    dimension: ability
    definition: A person did not know the hazard, the rule or the method.
    hazards:
      - (unaware/not aware) (of/that) ... (hazard/danger/risk/energized/live/power line/rule/regulation/procedure/requirement/hole/opening)
      - (not/didn't) (know/realize/realise/understand/recognize/recognise) ... (energized/live/hazard/danger/risk/procedure/how to)
      - (unfamiliar/not familiar) with
      - (lack/lack of/insufficient/inadequate) (knowledge/understanding)
      - 不了解/不熟悉/不掌握/未掌握/不懂
      - 对 ... (不清楚/不知道/不理解/理解不)
      - 知识 ... (<差>/匮乏)
      - (缺乏/缺少) ... (知识/常识)

  Lack of skill or experience:
    dimension: ability
    definition: A person lacked the skill, qualification or experience for the task.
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

  Low safety awareness:
    dimension: ability
    definition: A person took the danger lightly, or did not attend to it.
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

  Unfit for work:
    dimension: ability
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

  Rule violation:
    dimension: acts
    definition: A person broke a rule, ordered others to, or worked on live or running equipment.
    hazards:
      - (violate/disregard/ignore/contrary to/deviate from/against) ... (procedure/company policy/safety rule/instruction/warning/checklist)
      - (not/fail to/failure to) (follow/comply with/adhere to/obey/heed) ... (procedure/rule/instruction/policy/plan/warning/checklist/recommendation)
      - (take shortcut/take short cut/horseplay/without authorization/without permission/excessive speed/too fast)
      - (bypass/defeat/override/disable) ... (interlock/switch/safety/alarm)
      - 冒险(作业/进入/施工)
      - 违章/三违/蛮干/超速/违反劳动纪律
      - 违规(作业/操作/指挥/使用/进入/动火/下车/乘坐/拆除/爆破/放炮/启动/攀爬)
      - 擅自(进入/关闭/拆除/开启/启动/操作/离岗/改变/更改/打开/停)
      - 违反 ... (规程/规定)
      - (未/不/没有)(按/按照) ... (规程/方案)
      - (work on/repair/clean/service/adjust/grease) ... (energized/live/moving/running) (line/circuit/conductor/wire/panel/belt/conveyor/machine/equipment)
      - be still (energized/live)
      - 带电(作业/检修/搬迁/操作/维修/接线)
      - (未/没有/不)(停电/断电/停机/验电/切断电源)
    safeguards:
      - (lock out/lockout/tag out/tagout/de energize/deenergize)
      - 挂牌上锁/停电闭锁

  Operating error:
    dimension: acts
    definition: A person misjudged something, or worked a control by mistake.
    hazards:
      - misjudge/miscalculate/misread/mistakenly
      - by mistake
      - (accidentally/inadvertently/unintentionally) (press/push/activate/engage/start/actuate/release/trigger/energize/pull trigger/hit switch/hit lever/touch/contact)
      - wrong (lever/button/switch/pedal/valve/control/breaker/runway)
      - (pilot/operator/human) error
      - (improper/poor/incorrect) ... (decision/judgment/judgement/technique/=use/operation/input/flare/handling/lifting)
      - (failure to/fail to) maintain ... (control/airspeed/clearance/altitude/distance/separation)
      - lose control of
      - 误(操作/判/触/入/启动/碰)
      - (操作/判断/指挥/处置)(失误/不当/错误)

  Protective equipment not used:
    dimension: acts
    definition: Personal protective equipment was not worn or not attached.
    hazards:
      - (harness/lanyard/safety belt) ... not ... (attached/connected/tied/anchored/hooked)
    safeguards:
      - (ppe/personal protective equipment/protective equipment/protective clothing/fall protection/fall arrest/harness/lanyard/safety belt/seat belt/seatbelt/hard hat/hardhat/helmet/safety glasses/goggles/eye protection/face shield/glove/respirator/hearing protection/life jacket/life vest)
      - tie off
      - 安全带/安全帽/防护用品/劳保用品/防护服/自救器/护目镜/手套/绝缘鞋/呼吸器/防毒面具/口罩
      - 穿 ... (防护用品/防护服)
    ignore:
      - (remove/take off) (his/her) (glove/hard hat)

  Unsafe position:
    dimension: acts
    definition: A person stood or reached where the hazard could get at them.
    hazards:
      - (stand/walk/work) (under/beneath/underneath) ... (suspended/raised/unsupported/load)
      - (line of fire/blind spot/overreach/over reach/unstable position/awkward position)
      - (reach into/put hand in/put hand into) ... (machine/conveyor/auger/running/moving/pulley/crusher)
      - (stand/step) on ... (top rung/top step/top cap/bucket/guardrail/midrail/handrail)
      - ride on ... (fork/load/tailgate/bucket)
      - 站位不当/空顶作业/空顶下
      - (进入/站在/停留在/闯入) ... (危险区/警戒区/盲巷/采空区/吊物下/回转半径)

  Loss of footing or grip:
    dimension: acts
    definition: A person slipped, tripped or lost balance or grip.
    hazards:
      - lose (balance/footing/grip)
      - (<person>/foot/hand) (=slipped/=tripped/=stumbled)
      - (=slipped/=tripped/=slipping/=tripping) (on/over)
      - (=slipped/=tripped) and (fell/twisted)
      - misstep
      - 踩空/失足/滑倒/绊倒/脚下打滑
      - 身体 ... 失去平衡
    ignore:
      - 滑倒风险
      - (breaker/wrench/ladder/bar/knife/tool) (slipped/tripped)

  Defective equipment:
    dimension: conditions
    definition: A machine, tool or part was faulty, failed or was not maintained.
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

  Missing guard or safety device:
    dimension: conditions
    definition: A guard, rail, cover, shoring or safety device was missing or out of use.
    hazards:
      - unguarded/unshored/unbarricaded
      - (unprotected/uncovered) ... (edge/side/opening/hole/skylight/trench/excavation/shaft/pit)
      - (hole/opening/skylight/trench/excavation) be (unprotected/uncovered)
      - (防护栏/护栏/栏杆/防护网/防护罩/保护装置/防护装置/防护设施) ... (<损坏>/脱落)
    safeguards:
      - guardrail/handrail/railing/guard/=guarded/barricade/interlock/shoring/=shored/gfci/rops
      - (guard rail/safety net/trench box/protective system/cave in protection/backup alarm/back up alarm)
      - 护栏/栏杆/防护罩/防护网/安全网/盖板/防护设施/防护装置/保护装置/安全装置/临边防护/漏电保护
    ignore:
      - (security/coast/national/off) guard

  Unstable ground, structure or load:
    dimension: conditions
    definition: Ground, a structure, a support or a load was loose, weak or not secured.
    hazards:
      - unsecured/unbraced/unstable/rotten/=rotted/=overloaded
      - loose (rock/material/ground/soil/roof/rib/top/coal/board/plank/slab)
      - (not/improperly/inadequately) (=secured/=braced/=anchored/=fastened/=nailed/=supported/=chocked)
      - (not been/not properly/not adequately) (=secured/=braced/=nailed/=chocked)
      - (draw rock/drawrock/kettle bottom/kettlebottom/bad top)
      - (顶板/围岩/岩层/煤层/边坡/地基/土质) ... (破碎/松软/离层/不稳/裂隙/松动)
      - (支护/支撑/支架) ... (不足/不牢/不到位/失效/不及时/质量差)
      - 固定不牢/未固定/超载/空顶/浮石/危岩
    ignore:
      - (lanyard/harness/lifeline) ... (secured/anchored/fastened)
      - (he/employee) be not (secured/anchored)
      - unstable (position/condition/angina)

  Poor surroundings or weather:
    dimension: conditions
    definition: The workplace was slippery, cluttered, dark or cramped, or the weather was bad.
    hazards:
      - slippery/slick/icy/muddy/cluttered
      - (wet/uneven/oily/frozen) (floor/ground/surface/step/roof/bottom/walkway/road/deck/runway)
      - (slip/step) (on/in) (ice/mud/oil/grease)
      - poor (lighting/visibility/housekeeping/illumination)
      - (poorly lit/dimly lit/low visibility/dense fog/heavy rain/adverse weather/dark night)
      - (high/strong/gusty/gusting) wind
      - (gust of wind/wind gust)
      - 湿滑/大风/暴雨/大雾/雷雨/恶劣天气
      - (照明/光线/能见度) ... (不足/差/低/不良/昏暗)
      - (空间/场地)(狭小/狭窄)
      - 杂物堆积/堆放混乱
    ignore:
      - 重大风/较大风/大风险/加大风/增大风/大风量/大风机

  Hazardous atmosphere:
    dimension: conditions
    definition: Gas, dust or vapour built up, or ventilation was lacking.
    hazards:
      - oxygen (deficient/deficiency)
      - (accumulation/buildup/build up) of ... (gas/methane/dust/vapor/vapour/fume/monoxide)
      - (gas/methane/vapor/vapour/fume) (accumulate/build up/buildup/leak)
      - (flammable/explosive/toxic) (atmosphere/vapor/vapour/fume/gas)
      - unventilated
      - (瓦斯/煤尘/粉尘/气体/一氧化碳/硫化氢) ... (积聚/超限/超标/堆积/泄漏/聚集)
      - 风量 ... (不足/不够)
      - 通风 ... (不良/不畅/不合理/混乱)
      - 微风/无风作业/循环风/风流短路/串联通风
    safeguards:
      - ventilation/=ventilated
      - 通风系统/机械通风
    ignore:
      - ventilation (curtain/tubing/tube/duct)

zh:
  description: 适用于各行业的事故致因，按“2-4”模型分为安全文化、管理体系、个人能力、不安全动作和不安全物态各层。各层的因素由 handrail 拟定。全部中文名称、定义和线索词均由模型编写，请对照自己的报告核查原文摘录。
  dimensions:
    culture: 安全文化
    management: 管理体系
    ability: 个人能力
    acts: 不安全动作
    conditions: 不安全物态
  factors:
    Production put before safety:
      name: 重生产轻安全
      definition: 把产量、成本或进度置于安全之上。
    Weak safety culture:
      name: 安全文化薄弱
      definition: 组织容忍不安全做法，或未把安全作为共同的价值观。
    Unlawful operation:
      name: 违法生产经营
      definition: 组织未经批准作业、拒不执行指令或隐瞒事实。
    Known hazard left uncorrected:
      name: 已知隐患未整改
      definition: 对已知的危险未作处理。
    Safety duties not carried out:
      name: 安全职责未履行
      definition: 安全职责未落实到人，或责任人未履行职责。
    Inadequate safety rules and management:
      name: 安全制度与管理不健全
      definition: 安全规章或安全管理方案缺失、不健全或未执行。
    Inadequate work plan:
      name: 作业方案不完善
      definition: 作业缺少完善的方案、规程或技术措施，或未进行交底。
    Inadequate training:
      name: 培训不到位
      definition: 安全培训或指导缺失或不足。
    Inadequate supervision:
      name: 监督不到位
      definition: 作业无人监督、不安全作业未被制止，或监督人员不足。
    Inadequate inspection or risk assessment:
      name: 检查或风险评估不到位
      definition: 未辨识或评估危险，或检查未能发现危险。
    Poor warning or communication:
      name: 警示或沟通不畅
      definition: 警告、信号或安全信息未传达到需要的人。
    Inadequate emergency preparation:
      name: 应急准备不足
      definition: 应急预案、组织或演练缺失或不足。
    Lack of knowledge:
      name: 安全知识不足
      definition: 有人不了解危险、规定或方法。
    Lack of skill or experience:
      name: 技能或经验不足
      definition: 有人缺乏作业所需的技能、资格或经验。
    Low safety awareness:
      name: 安全意识淡薄
      definition: 有人轻视危险，或未加注意。
    Unfit for work:
      name: 身心状态不宜作业
      definition: 有人在作业时疲劳、患病，或受酒精、药物影响。
    Rule violation:
      name: 违章
      definition: 有人违章作业、违章指挥，或在带电、运转的设备上作业。
    Operating error:
      name: 操作失误
      definition: 有人判断失误或误操作。
    Protective equipment not used:
      name: 未使用防护用品
      definition: 未佩戴或未系挂个人防护用品。
    Unsafe position:
      name: 站位不安全
      definition: 有人站在或伸入危险可及之处。
    Loss of footing or grip:
      name: 失足或脱手
      definition: 有人滑倒、绊倒、失去平衡或脱手。
    Defective equipment:
      name: 设备缺陷
      definition: 机械、工具或部件有缺陷、发生故障或缺乏维护。
    Missing guard or safety device:
      name: 缺少防护或安全装置
      definition: 防护罩、栏杆、盖板、支护或安全装置缺失或停用。
    Unstable ground, structure or load:
      name: 地层、结构或荷载不稳
      definition: 地层、结构、支撑或荷载松动、薄弱或未固定。
    Poor surroundings or weather:
      name: 环境或天气不良
      definition: 作业场所湿滑、杂乱、昏暗或狭窄，或天气恶劣。
    Hazardous atmosphere:
      name: 危险气体环境
      definition: 气体、粉尘或蒸气积聚，或通风不足。
