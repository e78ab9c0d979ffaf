"""Words that tell a person's name from other words. Model-written, and all in lower case."""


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
dennis derek derrick diana diane diego dmitri dominic donald donna donnie doris dorothy doug douglas
duane dustin dwayne dwight dylan earl eddie edgar eduardo edward edwin elaine elena elizabeth ellen
elmer emily emma enrique eric erica erik erin ernest ernesto ethan eugene eva evan evelyn fatima
felipe felix fernando floyd frances francis francisco fred freddie frederick gabriel gareth gary
geoffrey george gerald gerardo gilbert giovanni giuseppe glen glenn gloria gordon graham greg
gregory guillermo gustavo hannah hans harold harry harvey hassan heather hector helen henry herbert
herman howard hugh hugo ian ibrahim ignacio irene isaac ivan jacob jacqueline jaime jake james jamie
jan jane janet janice jared jason javier jay jean jeff jeffery jeffrey jennifer jenny jeremiah
jeremy jerome jerry jesse jessica jesus jill jim jimmy joan joanne joe joel joey john johnny jon
jonathan jorge jose joseph josh joshua joyce juan judith judy julia julian julie julio justin karen
karl kate katherine kathleen kathryn kathy katie keith kelly ken kenneth kenny kevin kim kimberly
kirk krzysztof kurt kyle larry laura lauren lawrence leo leon leonard leroy leslie lester lewis liam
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
involved is it its january job just killed knee known lack ladder last later left leg level lift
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
    "欧阳 司马 上官 诸葛 东方 皇甫 尉迟 公孙 慕容 令狐 司徒 夏侯 长孙 宇文 端木 南宫 申屠 呼延 闻人"
)
# The last characters of a job, or of a part that someone has in an accident.
ROLES_ZH = _set("""
死者 伤者 遇难者 受伤者 伤员 当事人 目击者 证人 负责人 责任人 法人 代表人 控制人 投资人 承包人
监护人 报告人 联系人 工人 职工 员工 矿工 民工 工友 司机 司索 师傅 学徒 徒弟 老板 矿主 业主
包工头 经理 主任 书记 主管 主席 总监 监理 工程师 总工 副总 技师 助理 队副 领导 人员 长 员
工
""")
