"""R2: the people that a text introduces, and what is no person. The sentences are model-written."""

import pytest

from handrail.text.masking import Masker, Replacement, spliced
from handrail.text.persons.details import PATTERNS
from handrail.text.persons.mentions import People, names_in


def hidden(text, names=None, reach="own report"):
    people = People(names_in(text) if names is None else names)
    return spliced(text, [Replacement(*place, "#") for place in people.places(text, reach)])[0]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Mr. Zelnick fell. Zelnick's rope broke.", "Mr. # fell. #'s rope broke."),
        ("Mrs Okonjo-Pell and Dr. Vasht came.", "Mrs # and Dr. # came."),
        ("mr. zelnick fell and zelnick died", "mr. # fell and # died"),
        ("Quorvath Zelnick, a 48-year-old roofer, fell.", "#, a 48-year-old roofer, fell."),
        ("On May 3, Idris T. Plank Jr., age 48, fell.", "On May 3, # Jr., age 48, fell."),
        ("Ysolde van der Brannoch (48) was there.", "# (48) was there."),
        ("Zelnick, 48, was on the roof.", "#, 48, was on the roof."),
        ("They called Tavish Wood, Foreman, at six.", "They called #, Foreman, at six."),
        ('Tavish "Red" O\'Vasht, lead roofer, left.', "#, lead roofer, left."),
        ("The foreman Zelnick gave the order.", "The foreman # gave the order."),
        ("The victim, José Ñáñez, was alone.", "The victim, #, was alone."),
        ("Name: Zelnick, Quorvath\nThen Quorvath was alone.", "Name: #, #\nThen # was alone."),
        ("Injured person: Quorvath Zelnick\nSite: Vexmoor", "Injured person: #\nSite: Vexmoor"),
        ("Workers Pell Okonjo, Idris Vasht and Zelnick were up.", "Workers #, # and # were up."),
        ("Quorvath\nZelnick, age 48, fell. Zel-\nnick died.", "#, age 48, fell. # died."),
        (
            "48-year-old Idris Vasht and crane operator Zelnick",
            "48-year-old # and crane operator #",
        ),
        ("Witnesses: Pell Okonjo, Vo Van Zel and Bo Li", "Witnesses: #, # and #"),
        ("According to Idris Vasht, it broke.", "According to #, it broke."),
        ("Mr. Houston fell in Houston.", "Mr. # fell in Houston."),
        ("电工老刘未断电，李女士触电。", "电工#未断电，#触电。"),
        ("Mr. Idris Plank and Pell Gravel, Foreman, left.", "Mr. # and #, Foreman, left."),
        ("副队长孙金刚未到岗。", "副队长#未到岗。"),
        ("TrainingPeter Zelnick had none.", "Training# had none."),
        ("MR. ZELNICK SMELLED GAS. ZELNICK LEFT.", "MR. # SMELLED GAS. # LEFT."),
        ("TECHNICIAN IDRIS VASHT CLOSED THE VALVE.", "TECHNICIAN # CLOSED THE VALVE."),
        ("CONTACT IDRIS VO AT (415) 555-0132.", "CONTACT # AT (415) 555-0132."),
        ("PETER WOOD SAW THE WOOD FENCE BURN.", "# SAW THE WOOD FENCE BURN."),
        (
            "Mr. Fall slipped. Fall protection was absent, and Fall did not fall far.",
            "Mr. # slipped. Fall protection was absent, and # did not fall far.",
        ),
        (
            "Mark Young, age 19, was a young worker. Young had no training.",
            "#, age 19, was a young worker. # had no training.",
        ),
        ("班长王某某安排张某军作业。", "班长#安排#作业。"),
        ("死者李建国未系安全带，建国从架上坠落。", "死者#未系安全带，#从架上坠落。"),
        ("张三（男，45岁）坠落，张三死亡。", "#（男，45岁）坠落，#死亡。"),
        ("工人赵铁柱、钱小明和欧阳锻在现场。", "工人#、#和#在现场。"),
        ("死者李\n建 国违章作业，老李未戴帽，李师傅坠落。", "死者#违章作业，#未戴帽，#坠落。"),
        ("傷者劉國強從高處墜落。", "傷者#從高處墜落。"),
        ("安全员王安全未进行安全检查。", "安全员#未进行安全检查。"),
        ("伤者高峰在高处作业，高度5米。", "伤者#在高处作业，高度5米。"),
        ("姓名：阿力木·买买提，男，30岁", "姓名：#，男，30岁"),
    ],
)
def test_a_person_whom_the_text_introduces_is_hidden_wherever_it_names_them(text, shown):
    assert hidden(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "In Vexmoor, Texas, a 48-year-old roofer fell.",
        "On Monday, a 48-year-old roofer for Plinthco, a roofing contractor, fell.",
        "Employee #1 drove a John Deere loader in San Diego, CA, to Peter Vasht Memorial Hospital.",
        "Employee Falls From Roof And Is Killed; Worker Dies",
        "Suddenly, the foreman, who had called OSHA, fell. The Bobcat fell too.",
        "Mine name: Vexmoor Deep",
        "THE TECHNICIAN ARRIVED AT 12 DAVID STREET. OPERATOR ERROR WAS RULED OUT BY MISS UTILITY.",
        "工人高处坠落，班长安全意识淡薄，作业人员周围无防护，要杜绝瓦斯超限。",
        "李家沟煤矿向某公司租用马达，工作人员严格执行班前会制度。",
    ],
)
def test_places_firms_and_ordinary_words_are_nobody(text):
    assert names_in(text) == []


@pytest.mark.parametrize(
    "mention", ["Jan Kowalski", "J. Kowalski", "KOWALSKI", "Kowalski, Jan", "kowalski", "Jan"]
)
def test_a_known_name_is_hidden_in_any_order_or_part(mention):
    assert hidden(f"Then {mention} slipped.", ["Kowalski, Jan"]) == "Then # slipped."


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Wood, Tavish", "Wood planks broke, and the wood was wet."),
        ("Idris Fall", "FALL PROTECTION WAS NOT USED, SO HE DID FALL FROM THE ROOF."),
        ("Price, Pell", "The price of a harness is low."),
        ("Hall, Jan", "On Jan 5 he crossed the hall."),
        ("高", "高处坠落，安全意识不高。"),
        ("安全", "未系安全带，工人安全意识差。"),
    ],
)
def test_a_name_that_is_a_word_leaves_that_word_in_its_own_report(name, text):
    assert hidden(text, [name]) == text


def test_a_chinese_name_that_is_a_word_is_hidden_where_it_acts():
    assert hidden("用电高峰时未制止高峰违章作业。", ["高峰"]) == "用电高峰时未制止#违章作业。"


def test_another_report_loses_only_what_is_surely_the_person():
    names = ["Wood, Tavish", "Houston, Pell", "Zelnick, Idris"]
    text = "Wood was stacked in Houston by Tavish Wood and Zelnick."
    assert hidden(text, names, "other reports") == "Wood was stacked in Houston by # and #."


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("NI QQ123456C is no number, but AB 12 34 56 C is.", "AB 12 34 56 C"),
        ("Ring 07700 900123 today.", "07700 900123"),
        ("Ring 415-555\n0132 today.", "415-555\n0132"),
        ("His badge no. 20431 was found.", "20431"),
        ("He was born on March 4, 1971, and fell on May 2, 2020.", "March 4, 1971"),
        ("He lives at 4 Elm Row and fell at 9 Oak Road.", "4 Elm Row"),
        ("1971年3月4日出生，2020年5月2日坠落。", "1971年3月4日"),
        ("家住东风路四号，在西山路坠落。", "东风路四号"),
    ],
)
def test_details_are_known_by_their_form_or_label(text, secret):
    spans = Masker({}, PATTERNS, b"key").spans(text)
    assert [text[one.start : one.end] for one in spans] == [secret]


def test_standards_serial_numbers_and_case_numbers_are_no_phones():
    text = "OAR 437-003-1501; 0242302506; serial number 13912345678; case 415-555-0132"
    assert Masker({}, PATTERNS, b"key").mask(text) == text


@pytest.mark.parametrize(
    ("listed", "short"),
    [
        ("Acme Roofing Inc.", "Acme Roofing"),
        ("Vexmoor Co., Ltd.", "VEXMOOR"),
        ("鑫垚建设有限责任公司", "鑫垚建设"),
        ("Kowalski, Jan", "Jan Kowalski"),
    ],
)
def test_a_listed_name_hides_its_usual_other_form(listed, short):
    masker = Masker({listed: "masked name", "Roofing LLC": "masked name"}, [], b"key")
    assert masker.mask(f"{short} did roofing") == f"{masker.mask(listed)} did roofing"
