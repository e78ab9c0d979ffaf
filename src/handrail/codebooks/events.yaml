# Copy this file to adapt it. docs/codebooks.md explains the cues.
format: 2
name: events
description: >-
  How an accident happened, in any workplace: the event, where a fall was from, what was involved
  and what was being done. The classes draw on OIICS, ESAW and GB 6441.
  All definitions and cues are model-written, so check the quotes on your reports.

dimensions:
  event: Event
  fell from: Where the fall was from
  involved: What was involved
  activity: Activity
one_of: [event, fell from, involved, activity]
needs: {fell from: Fall from height, involved: event}

factors:
  Fall from height:
    dimension: event
    kind: event
    definition: A person fell to a lower level.
    hazards:
      - fall/fell ... from
      - 坠落

  Fall on the level:
    dimension: event
    kind: event
    definition: A person slipped, tripped or fell on the surface where they stood.
    hazards:
      - slip/trip
      - 滑倒

  Struck by:
    dimension: event
    kind: event
    definition: A falling, flying, swinging or hand-held object hit or cut a person.
    hazards:
      - =struck by
      - 砸伤

  Struck against:
    dimension: event
    kind: event
    definition: A person bumped, stepped or was jolted against something.
    hazards:
      - bump
      - 碰伤

  Caught in or between:
    dimension: event
    kind: event
    definition: A person was pinched or crushed between things, or drawn into a machine.
    hazards:
      - pinch/crush
      - 卷入

  Collapse:
    dimension: event
    kind: event
    definition: Ground, rock, a mine roof or a structure came down.
    hazards:
      - collapse
      - 冒顶

  Vehicle:
    dimension: event
    kind: event
    definition: A vehicle or mobile machine crashed, overturned, or hit or ran over a person.
    hazards:
      - run over
      - 跑车

  Electric shock:
    dimension: event
    kind: event
    definition: Current or an electric arc harmed a person.
    hazards:
      - electrocute
      - 触电

  Fire or explosion:
    dimension: event
    kind: event
    definition: Something caught fire, exploded or burst, or a blast did harm.
    hazards:
      - explode
      - 爆炸

  Harmful substance:
    dimension: event
    kind: event
    definition: A gas, chemical or dust escaped or did harm, or oxygen was lacking.
    hazards:
      - inhale
      - 中毒

  Heat or cold:
    dimension: event
    kind: event
    definition: A hot thing burned a person, or heat or cold made them ill.
    hazards:
      - scald
      - 烫伤

  Overexertion:
    dimension: event
    kind: event
    definition: Lifting, pulling, twisting or repeated movement strained the body.
    hazards:
      - strain
      - 扭伤

  Flood or drowning:
    dimension: event
    kind: event
    definition: Water or slurry broke in, or a person drowned.
    hazards:
      - drown
      - 透水

  Illness:
    dimension: event
    kind: event
    definition: A heart attack, stroke or other illness came on at work.
    hazards:
      - heart attack
      - 突发疾病

  Fell from ladder:
    dimension: fell from
    kind: setting
    definition: The fall was from a ladder.
    hazards:
      - from ... ladder
      - 梯子

  Fell from scaffold:
    dimension: fell from
    kind: setting
    definition: The fall was from a scaffold, staging or a suspended platform.
    hazards:
      - from ... scaffold
      - 脚手架

  Fell from roof:
    dimension: fell from
    kind: setting
    definition: The fall was from the edge or slope of a roof.
    hazards:
      - from ... roof
      - 屋面

  Fell through skylight or fragile surface:
    dimension: fell from
    kind: setting
    definition: The fall was through a skylight, roof panel, ceiling or decking that broke.
    hazards:
      - through ... skylight
      - 采光板

  Fell through opening:
    dimension: fell from
    kind: setting
    definition: The fall was through a hole, shaft or stairwell.
    hazards:
      - through ... opening
      - 洞口

  Fell from frame:
    dimension: fell from
    kind: setting
    definition: The fall was from a beam, joist, truss, wall top, formwork, tower or pole.
    hazards:
      - from ... beam/truss
      - 钢梁

  Fell from floor edge:
    dimension: fell from
    kind: setting
    definition: The fall was from the open side of a floor, balcony, deck, bridge or stairs.
    hazards:
      - from ... balcony/floor
      - 临边

  Fell from lift:
    dimension: fell from
    kind: setting
    definition: The fall was from an aerial or scissor lift, a bucket, a basket or a forklift.
    hazards:
      - from ... lift
      - 升降平台

  Fell from vehicle:
    dimension: fell from
    kind: setting
    definition: The fall was from a truck, trailer or mobile machine.
    hazards:
      - from ... truck
      - 车上

  Hand tool:
    dimension: involved
    kind: setting
    definition: A knife, hammer, bar, wrench or other tool without power.
    hazards:
      - knife/hammer
      - 扳手

  Power tool:
    dimension: involved
    kind: setting
    definition: A saw, grinder, drill, nail gun or torch.
    hazards:
      - grinder
      - 电锯

  Machine or conveyor:
    dimension: involved
    kind: setting
    definition: A fixed machine, a conveyor, or a mining or drilling machine.
    hazards:
      - conveyor
      - 输送机

  Crane or hoist:
    dimension: involved
    kind: setting
    definition: A crane, hoist, winch or elevator, or its rigging.
    hazards:
      - crane
      - 绞车

  Mobile plant:
    dimension: involved
    kind: setting
    definition: An excavator, loader, dozer, forklift, roller or aerial lift.
    hazards:
      - excavator
      - 装载机

  Road or rail vehicle:
    dimension: involved
    kind: setting
    definition: A truck, car, trailer, locomotive or mine car.
    hazards:
      - truck
      - 矿车

  Rock or soil:
    dimension: involved
    kind: setting
    definition: Rock, coal, ore or earth, in place or loose.
    hazards:
      - rock
      - 矸石

  Material or load:
    dimension: involved
    kind: setting
    definition: A beam, board, panel, block, container or other thing that is built in or carried.
    hazards:
      - beam/plank
      - 钢管

  Pipe or pressure vessel:
    dimension: involved
    kind: setting
    definition: A pipeline, hose, valve, tank or cylinder.
    hazards:
      - valve
      - 管道

  Power line or wiring:
    dimension: involved
    kind: setting
    definition: A power line, cable, switchgear or other live part.
    hazards:
      - power line
      - 电缆

  Gas or fuel:
    dimension: involved
    kind: setting
    definition: A gas, vapour, fuel or explosive.
    hazards:
      - gasoline
      - 瓦斯

  Chemical or dust:
    dimension: involved
    kind: setting
    definition: An acid, alkali, solvent, dust or other harmful liquid or solid.
    hazards:
      - acid
      - 硫酸

  Tree or animal:
    dimension: involved
    kind: setting
    definition: A tree, limb, plant, insect or other animal.
    hazards:
      - tree
      - 树木

  Handling materials:
    dimension: activity
    kind: setting
    definition: Lifting, carrying, loading or moving things.
    hazards:
      - =carrying
      - 搬运

  Building or installing:
    dimension: activity
    kind: setting
    definition: Erecting, framing, fixing or laying something new.
    hazards:
      - =installing
      - 安装

  Roofing:
    dimension: activity
    kind: setting
    definition: Laying, stripping or mending a roof.
    hazards:
      - =roofing
      - 屋面防水

  Painting or finishing:
    dimension: activity
    kind: setting
    definition: Painting, plastering, caulking or sanding.
    hazards:
      - =painting
      - 粉刷

  Dismantling:
    dimension: activity
    kind: setting
    definition: Demolishing, taking down or withdrawing something.
    hazards:
      - =dismantling
      - 拆除

  Maintenance or repair:
    dimension: activity
    kind: setting
    definition: Servicing, mending, adjusting or replacing equipment.
    hazards:
      - =repairing
      - 检修

  Cleaning:
    dimension: activity
    kind: setting
    definition: Washing, sweeping, shovelling or clearing a blockage.
    hazards:
      - =cleaning
      - 清理

  Cutting or welding:
    dimension: activity
    kind: setting
    definition: Sawing, grinding, cutting or welding.
    hazards:
      - =welding
      - 焊接

  Digging or mining:
    dimension: activity
    kind: setting
    definition: Excavating, drilling, blasting, winning ore or supporting the ground.
    hazards:
      - =digging
      - 掘进

  Driving or operating:
    dimension: activity
    kind: setting
    definition: Driving or riding a vehicle, or running a machine.
    hazards:
      - =driving
      - 驾驶

  Inspecting or directing:
    dimension: activity
    kind: setting
    definition: Inspecting, measuring, testing or directing work or traffic.
    hazards:
      - =inspecting
      - 巡查

  Walking or climbing:
    dimension: activity
    kind: setting
    definition: Going from one place to another, or getting on or off something.
    hazards:
      - =walking
      - 行走

zh:
  description: 各类工作场所的事故如何发生：事故类型、坠落部位、致害物和作业活动。分类参考 OIICS、ESAW 和 GB 6441。全部中文名称、定义和线索词均由模型编写，请对照自己的报告核查原文摘录。
  dimensions:
    event: 事故类型
    fell from: 坠落部位
    involved: 致害物
    activity: 作业活动
  factors:
    Fall from height:
      name: 高处坠落
      definition: 人员坠落到较低处。
    Fall on the level:
      name: 平地跌倒
      definition: 人员在所处平面上滑倒、绊倒或跌倒。
    Struck by:
      name: 物体打击
      definition: 坠落、飞出、摆动或手持的物体击中或割伤人员。
    Struck against:
      name: 碰撞物体
      definition: 人员撞上、踩上物体，或受颠簸而碰撞。
    Caught in or between:
      name: 挤压卷入
      definition: 人员被物体挤压，或被卷入机械。
    Collapse:
      name: 坍塌冒落
      definition: 土体、岩石、顶板或结构坍塌、冒落。
    Vehicle:
      name: 车辆伤害
      definition: 车辆或移动机械碰撞、倾覆、跑车，或撞击、碾压人员。
    Electric shock:
      name: 触电
      definition: 电流或电弧伤人。
    Fire or explosion:
      name: 火灾爆炸
      definition: 起火、爆炸、爆裂，或爆破伤人。
    Harmful substance:
      name: 有害物质
      definition: 气体、化学品或粉尘泄出或伤人，或缺氧窒息。
    Heat or cold:
      name: 高温低温
      definition: 高温物体灼烫，或中暑、冻伤。
    Overexertion:
      name: 用力过度
      definition: 搬举、推拉、扭转或重复动作造成损伤。
    Flood or drowning:
      name: 透水淹溺
      definition: 水或泥浆涌入，或人员淹溺。
    Illness:
      name: 疾病
      definition: 工作中突发心脏病、中风或其他疾病。
    Fell from ladder:
      name: 从梯子坠落
      definition: 从梯子上坠落。
    Fell from scaffold:
      name: 从脚手架坠落
      definition: 从脚手架、操作平台或吊篮上坠落。
    Fell from roof:
      name: 从屋面坠落
      definition: 从屋面的边缘或坡面坠落。
    Fell through skylight or fragile surface:
      name: 踩穿天窗或易碎面坠落
      definition: 踩穿天窗、屋面板、吊顶或楼承板而坠落。
    Fell through opening:
      name: 从洞口坠落
      definition: 从洞口、井道或楼梯井坠落。
    Fell from frame:
      name: 从结构构架坠落
      definition: 从梁、桁架、墙顶、模板、塔架或电杆上坠落。
    Fell from floor edge:
      name: 从楼层临边坠落
      definition: 从楼层、阳台、平台、桥梁或楼梯的临边坠落。
    Fell from lift:
      name: 从升降平台坠落
      definition: 从高空作业车、升降平台、吊斗或叉车上坠落。
    Fell from vehicle:
      name: 从车辆坠落
      definition: 从车辆、挂车或移动机械上坠落。
    Hand tool:
      name: 手工工具
      definition: 刀、锤、撬棍、扳手等无动力工具。
    Power tool:
      name: 动力工具
      definition: 电锯、磨光机、手钻、射钉枪或焊割炬。
    Machine or conveyor:
      name: 机械或输送机
      definition: 固定机械、输送机，或采掘、钻孔机械。
    Crane or hoist:
      name: 起重提升设备
      definition: 起重机、提升机、绞车、电梯及其索具。
    Mobile plant:
      name: 工程机械
      definition: 挖掘机、装载机、推土机、叉车、压路机或高空作业车。
    Road or rail vehicle:
      name: 道路或轨道车辆
      definition: 汽车、挂车、机车或矿车。
    Rock or soil:
      name: 岩石或土体
      definition: 原位或松散的岩石、煤、矿石或土体。
    Material or load:
      name: 材料或重物
      definition: 梁、板、砌块、容器等构件或搬运物。
    Pipe or pressure vessel:
      name: 管道或压力容器
      definition: 管道、软管、阀门、储罐或气瓶。
    Power line or wiring:
      name: 电力线路或电气设备
      definition: 电力线、电缆、开关设备或其他带电体。
    Gas or fuel:
      name: 气体或燃料
      definition: 气体、蒸气、燃料或炸药。
    Chemical or dust:
      name: 化学品或粉尘
      definition: 酸、碱、溶剂、粉尘等有害液体或固体。
    Tree or animal:
      name: 树木或动物
      definition: 树木、枝干、植物、昆虫或其他动物。
    Handling materials:
      name: 搬运装卸
      definition: 搬举、运送、装卸或挪动物品。
    Building or installing:
      name: 建造安装
      definition: 搭设、安装或铺设。
    Roofing:
      name: 屋面作业
      definition: 铺设、拆除或维修屋面。
    Painting or finishing:
      name: 涂装饰面
      definition: 油漆、抹灰、嵌缝或打磨。
    Dismantling:
      name: 拆除
      definition: 拆除、拆卸或回撤。
    Maintenance or repair:
      name: 检修维护
      definition: 保养、修理、调整或更换设备。
    Cleaning:
      name: 清理清洁
      definition: 冲洗、清扫、铲除或疏通。
    Cutting or welding:
      name: 切割焊接
      definition: 锯切、打磨、切割或焊接。
    Digging or mining:
      name: 挖掘采掘
      definition: 开挖、钻孔、爆破、采掘或支护。
    Driving or operating:
      name: 驾驶操作
      definition: 驾驶、乘坐车辆，或操作机械。
    Inspecting or directing:
      name: 检查指挥
      definition: 检查、测量、测试，或指挥作业与交通。
    Walking or climbing:
      name: 行走攀爬
      definition: 行走，或上下梯子、车辆等。
