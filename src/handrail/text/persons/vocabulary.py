"""Words that tell a person's name from other words, all in lower case.

The lists here are model-written. scripts/make_ordinary_words.py writes ordinary_words.txt.
"""

from pathlib import Path


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Left out: those that are as often words or places, such as Mark, Will, May and Virginia.
GIVEN_NAMES = _set("""
aaron abdul abel abraham adam adrian ahmad ahmed aisha alan albert alberto alejandro alex alexander
alexis alfonso alfred alfredo ali alice alicia allan allen alvin amanda amit amy ana andre andrea
andres andrew andrzej andy angela anil anita ann anna anne anthony antonio armando arnold arthur
arturo ashley barbara barry ben benjamin bernard beth betty beverly billy blake bobby bonnie brad
bradley brandon brenda brendan brent brett brian brittany bruce bryan bryce caleb calvin cameron
carl carla carlos carmen carol caroline carolyn casey catherine cathy cecil cesar chad charles
charlie cheryl chris christian christina christine christopher cindy claire clarence claude claudia
clayton clifford clint clyde cody colin connie connor corey cory craig curtis cynthia dale damian
dan dana daniel danielle danny darrell darren darryl daryl dave david debbie deborah debra denise
dennis derek diana diane diego dmitri dominic donald donna donnie doris dorothy doug douglas duane
dustin dwayne dwight dylan earl eddie edgar eduardo edward edwin elaine elena elizabeth ellen elmer
emily emma enrique eric erica erik erin ernest ernesto ethan eugene eva evan evelyn fatima felipe
felix fernando floyd frances francis francisco fred freddie frederick gabriel gareth gary geoffrey
george gerald gerardo gilbert giovanni giuseppe glen glenn gloria gordon graham greg gregory
guillermo gustavo hannah hans harold harry harvey hassan heather hector helen henry herbert herman
howard hugh hugo ian ibrahim ignacio irene isaac ivan jacob jacqueline jaime jake james jamie jan
jane janet janice jared jason javier jay jean jeff jeffery jeffrey jennifer jenny jeremiah jeremy
jerome jerry jesse jessica jesus jill jim jimmy joan joanne joe joel joey john johnny jon jonathan
jorge jose joseph josh joshua joyce juan judith judy julia julian julie julio justin karen karl kate
katherine kathleen kathryn kathy katie keith kelly ken kenneth kenny kevin kim kimberly kirk
krzysztof kurt kyle larry laura lauren lawrence leo leon leonard leroy leslie lester lewis liam
linda lisa lloyd lois lonnie lori louis lucas lucy luis luke lynn malcolm manuel marc marco marcos
marcus marek margaret maria marie marilyn mario martha martin marvin mary mathew matthew maurice
megan melissa melvin michael michelle miguel mike milton mitchell mohamed mohammad mohammed monica
muhammad nancy natalie nathan nathaniel neil nicholas nicole nigel noah norman olga oliver olivia
omar oscar owen pablo pamela patricia patrick paul paula pawel pedro pete peter phil philip phillip
pierre piotr priya rachel rafael rahul raj rajesh ralph ramon randall randy raul ravi raymond
rebecca reginald rene ricardo richard rick rickey ricky rita robert roberto rodney rodolfo roger
roland ronald ronnie rosa ross roy ruben russell ruth ryan salvador sam samantha samuel sandra
sanjay sara sarah scott sean sergei sergio seth shane shannon sharon shaun shawn sheila shirley
simon sophie stacy stanley stefan stephanie stephen steve steven stuart sunil susan suzanne sylvia
tammy ted teresa terrance terrence terry theodore theresa thomas tiffany tim timothy tina toby todd
tom tomasz tommy tony tracy travis trevor troy tyler tyrone valerie vanessa vernon veronica victor
vincent virgil vladimir walter wanda warren wayne wendy wesley william willie yolanda yusuf zachary
""")

# Names that are ordinary words too.
WORD_NAMES = _set("""
april archer art august autumn baker ball banks barber barker bass beach beam bean bell berry best
bill bird bishop black block blue bob bond booth branch brewer bridges brook brooks brown buck bud
burns bush butcher butler carpenter carter castle chance chase chip chuck church clay cliff cole
cook cooper crane cross daisy dawn day dean derrick dick don drew duke early english faith fall
farmer field fields fish fisher flood flowers ford forest foster fox frank french frost gardener
gates gene glass gold golden good grace grant graves gray green grey guy hall ham hand hardy hart
hatch head heath hill hills holder holly hood hook hope horn house hunt hunter ivy jack joy judge
june key king knight lake lamb lance lane law light little lock long lord love lucky lynch mann
march mark marks marsh marshall mason max may meadows miles miller mills moody moon moss nick noble
north pace page park parks pat penny pierce pike pool pope porter post potter powers price prince
rain ray read reed rice rich rivers rob rock rod rose rush rusty sanders sandy savage sharp shepherd
short shorter singer small snow south sparks spring steel stone storm story strong sue summer
summers swift tanner turner wade walker wall walls ward waters watts weaver weeks wells west wheeler
white wild will winter winters wise wolf wood woods young
""")
ORDINARY_WORDS = WORD_NAMES | _set(
    Path(__file__).with_name("ordinary_words.txt").read_text("ascii")
)

# Names of places, times and makers that may stand where a person's would.
NO_PERSONS = _set("""
africa african alabama alaska america american apr arizona arkansas asian aug bobcat california
canada carolina caterpillar caucasian china chinese colorado connecticut dakota dec december deere
delaware england feb february florida friday genie georgia hampshire hawaii hispanic idaho illinois
indiana iowa january jersey jul july jun kansas kentucky komatsu latino louisiana maine mar maryland
massachusetts mexican mexico michigan minnesota mississippi missouri monday montana msha nebraska
nevada nov november ntsb oct october ohio oklahoma oregon osha pennsylvania phmsa saturday sep sept
september spanish sunday tennessee texas thursday tuesday utah vermont wednesday wisconsin wyoming
""")

# The last word of a job, or of a part that someone has in an accident.
ROLES = _set("""
administrator agent analyst apprentice assembler assistant attendant blaster boilermaker bolter boss
bricklayer brother bystander captain carpenter casualty ceo chairman chief claimant cleaner clerk
colleague conductor consultant contractor controller coordinator coroner coworker crewman crewmember
customer daughter deceased decedent deputy detective director dispatcher doctor driller driver
electrician employee emt engineer erector examiner eyewitness father finisher firefighter fireman
fitter flagger foreman foreperson forewoman framer friend geologist glazier groundman handyman
helper homeowner husband hygienist inspector installer instructor intern investigator ironworker
janitor journeyman laborer labourer landlord lead leader leadman lieutenant lineman machinist
manager marshal mason mechanic medic millwright miner mother motorman neighbor neighbour nephew
nurse occupant officer oiler operative operator owner painter paramedic partner passenger
pathologist patient pedestrian physician pilot pipefitter planner plasterer plumber president
repairman representative resident responder rigger roofer scaffolder secretary sergeant serviceman
sheriff sister son specialist spotter storeman student subcontractor superintendent supervisor
surveyor tech technician tenant trainee trainer trooper trucker victim visitor volunteer watchman
welder wife witness worker
""")

# The last word of a firm, an office or a place.
BODIES = _set("""
administration agency airport ambulance associates association authority ave avenue blvd board
boulevard branch bridge builders building bureau center centre church city clinic co college
commission company construction contracting contractors corp corporation council county court creek
department dept district division dr drive electric energy engineering enterprises equipment factory
gas gmbh group highway holdings hospital hwy inc incorporated industries institute island limited
llc llp lp ltd manufacturing materials memorial mill mine mines mining ministry office parish
parkway pit plant plaza plc police power products project quarry railroad railway rd refinery
resources river road roofing school service services shaft shop solutions st station street supply
systems terminal township transport trucking union university utilities valley village warehouse
works
""")

# Words that are no part of a name, though they may have a capital and stand where one would.
PLAIN_WORDS = _set("""
a about above absent accident according act acting action actions active activity additionally admin
adult after afternoon again against age aged ago agreed all alone along already also although always
am among an and ankle anonymous another any anyone apparently appendix applicable approved
approximately are area arm around arrived as asked assigned at attempted authorized available away
back be because been before began behind being below beside between blank body both but by called
came can cannot case cause causes certified checked child civil closed coal competent complete
completed conclusion confidential confirmed contact contacted continued contract corrective could
crane crew current daily data date dead death december department description determined did died
direct discussion do does doing done down due during duty each early east either electrical else
emergency employed employees employer ems end error evening event eventually every except experience
external eye failed failure false fatal fatality fatigue february federal fell female few field
figure finally finger fire first five floor following foot for former found four friday from front
full further gas gave general given got government had hand has have having he head health heard her
here hers herself high him himself his hospitalized hours how however human i id identified if
immediately in inadequate incident including indicated industrial information informed initial
initially injured injuries injury inside instructed instructions internal into investigation
involved ip is it its january job just killed knee known lack ladder last later left leg level lift
line lines listed local located location low machine made main maintenance major male management
manual manuals many me meanwhile mechanical medical member members men metal might miners minor
minutes missing monday month more morning most multiple must my n na name named names national near
neither never next night nil no nobody non none nor north not note noted notified november now null
number observed occurred october of off on once one only onsite open operating operation operations
or osha other others our out outside over overview own part party pending people per permanent
person personnel persons phone pipe pm possibly ppe present previously prior procedure procedures
process production provided public qualification qualified quality received recommendations redacted
refused regional remained removed report reported required rescue responded returned review right
risk roof root rule rules safe safety said same saturday saw scaffold seat second section security
see self senior september serious several she shift shortly should shoulder signature since site six
so some someone soon south staff started state stated statement states status still subsequently
such summary sunday supervision surface sustained system task tbd team temp temporary than that the
their them then there therefore these they third this those though three through thursday time title
to today told too took total toward trained training truck true tuesday two type unable unavailable
under underground unidentified unit united unknown unnamed unsafe until up upon us used using
various vehicle very via was we wednesday week went were west what when where whether which while
who whom whose why with withheld within without witnesses work worked workers working would year
years yes yet you your
""")

SURNAMES_ZH = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕"
    "丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵万钱"
    "严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚"
    "符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农"
    "司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁"
    "沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼"
    "盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都"
    "普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利於呼居揭"
    "干但尉冶斯元束檀衣信展阴昝智幸奉植衡富尧闭由萧赖洪郗糜蹇訾贠侍郇宇令禄税谯向代"
)
DOUBLE_SURNAMES_ZH = _set(
    "欧阳 司马 上官 诸葛 皇甫 尉迟 公孙 慕容 令狐 司徒 夏侯 宇文 端木 南宫 申屠 呼延"
)
# The last characters of a job, or of a part that someone has in an accident.
ROLES_ZH = _set("""
死者 伤者 安全员 遇难者 受伤者 伤员 当事人 目击者 证人 负责人 责任人 法人 代表人 控制人 投资人
承包人 监护人 报告人 联系人 工人 职工 员工 矿工 民工 工友 司机 司索 师傅 学徒 徒弟 老板 矿主
业主 包工头 经理 主任 书记 主管 主席 总监 监理 工程师 总工 副总 技师 助理 队副 领导 人员 长
员 工
""")
# Surnames that seldom begin any other word, and so need less to show that a name follows.
PLAIN_SURNAMES_ZH = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡杜叶苏魏吕丁沈姚"
    "卢姜崔钟谭陆汪范廖贾夏韦傅邹孟熊秦邱江尹薛闫阎雷侯史陶黎贺顾郝龚邵覃武戴莫汤康牛樊葛邢乔伍庞"
    "倪聂鲁岳翟殷詹耿焦俞柳阮柯裴霍苗翁冉骆辛靳柴鲍喻祁蒲滕饶牟褚娄窦戚岑卜晏瞿佟臧闵苟邬卞姬栾隋"
    "刁寇甄虞敖佘邝匡鞠冀胥鄢谌奚冼蔺仝郜阚晁芮萧赖"
)
GIVEN_CHARACTERS_ZH = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬鹏辉建国文斌宇浩凯健俊帆帅旭宁"
    "龙林欣阳波亮飞峰锋兵海春东南志永金德成福贵生荣富祥庆新忠义仁礼智信清云天山江河松柏民光兴宝发"
    "财顺昌盛长吉瑞喜友良才学武斌胜利安康元世家振正立启宏洪鸿雄威毅坚力栋梁森鑫晶晓小大少亚凤兰梅"
    "菊莲珍珠琴芝花香美淑惠慧巧雪冰月星晨辰曦雨雷霖泽润源泉溪洲川岩石铁钢银锦秋冬夏青彩虹颖婷倩莉"
    "莹琳璐瑶琪琦玮珊娇妹娥媛婉怡悦佳嘉思梦诗雅静洁丹蓉薇蕾菲萌茜芸荷翠素爱玲君臣卿贤圣哲博彦豪航"
    "轩涵睿昊皓晖耀辉炳焕烨煜灿炜坤培基增奎魁彪虎豹骏驹鹤翔腾跃进达远运通连全满有守宗祖孝先继承传"
    "延绍维纪占殿廷朝治政邦泰恒久寿禄恩善厚诚勤俭克刚书章剑锐铭钧镇树根桐楠杨柳枫标权柱广庭宪宽容"
    "应开怀会合和保卫代存升中方万子双三四五六七八九二一奇凡乐欢庚申寅卯勋功希望向前红兵润滨淼渊涌"
    "杏桃景显昆昭晋智旺时来胜高堂佑伦仲伯俭修全其典兆亭京亮任众余儒自科计丰汝拥"
)
# Words that read like a name, or a given name.
ORDINARY_WORDS_ZH = _set("""
安全 平安 安康 安保 保安 保卫 文明 文章 光明 明亮 正常 成功 生产 建设 建立 健全 健康 国家
发生 发明 开发 开展 进开 运行 运力 通风 交通 前进 向前 方向 方正 全国 全面 全力 中心 中国
学会 会合 会同 长期 成长 成立 成全 成方 万元 江山 高峰 高温 高大 高达 高强 高清 高山 高明
高兴 黄金 金石 石英 石方 马达 马力 林立 杜鹃 顺利 胜利 利润 富有 永久 永远 根基 基础 权力
权威 威力 义务 新建 新进 大力 大小 小时 大学 大全 大有 少有 保全 保存 保有 存有 应有 应力
承开 传达 连通 连长 坚守 坚强 坚石 钢铁 钢梁 铁梁 立柱 岩石 山石 雨雪 冰雪 雷雨 东南 南方
东方 前方 上方 双方 一方 三方 中方 一天 三天 一同 一时 二来 前来 开会 会长 高中 中高 升高
增高 增强 增大 增长 强力 强大 广大 远大 宽广 容和 合力 合正 正中 正向 正时 时方 有时 有力
有利 有权 有望 希望 思维 维保 维修 修建 建成 达标 标明 标高 标杆 通宝 政治 治安 民生 人民
生长 先进 先发 奇发 凡有 其中 任一 周一 周二 周三 周四 周五 周六 周全 周长 陈列 许多 罗列
何时 张开 张力 范文 董事 雷达 武力 方可 余力 任前 张紧力 薄基岩 苏生 包保
""")
