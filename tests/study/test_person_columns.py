"""R2: which columns say who someone is. All names and numbers are invented."""

import pandas as pd
import pytest

from handrail.formats.tables import read_table
from handrail.study.tables.persons import is_personal, names_of, personal_kind

NAMES = ["Zelnick, Quorvath", "Brannoch, Ysolde", "Wood, Tavish", "Okonjo, Pell", "Fall, Idris"]
KNOWN = ["Peter Zelnick", "Maria Brannoch", "J. Okonjo", "Tavish Wood", "Susan Fall"]
CHINESE = ["王建国", "李秀英", "张伟", "欧阳锻", "刘某某"]
DATES = ["1971-03-04", "1985-11-30", "1990-01-17"]
JOBS = ["Foreman", "Site manager", "Roofer", "Shift supervisor", "Laborer"]
KINDS = {
    "name": [
        *((heading, NAMES) for heading in ("Injured person", "Victim", "Employee name", "Name")),
        *((heading, NAMES) for heading in ("Witness 2", "Reported by", "SUPERVISOR", "empName")),
        *((heading, CHINESE) for heading in ("姓名", "伤者", "傷者姓名", "班组长", "报告人", "C")),
        ("Name of injured worker", NAMES),
        ("Surname", ["Wood", "Hall", "Young"]),
        ("Witnesses", ["Ysolde Brannoch; Pell Okonjo", "Tavish Wood (roofer)", "None"]),
        ("Column 3", KNOWN),
        ("Operator", KNOWN),
    ],
    "birth": [
        (name, DATES) for name in ("DOB", "D.O.B.", "Date of birth", "BirthDate", "出生日期")
    ],
    "number": [
        *((name, ["20431", "20977"]) for name in ("Employee no.", "Badge #", "工号", "Employee")),
        ("Social Security Number", ["219099999", "078051120"]),
        ("NI number", ["QQ123456C", "QQ654321A"]),
        ("身份证号", ["11010519491231002X"]),
        ("Ref", ["219-09-9999", "078-05-1120"]),
    ],
    "contact": [
        ("Phone", ["555 0132", "555 0177"]),
        ("联系电话", ["13912345678"]),
        ("Home address", ["4 Elm Row, Vexmoor"]),
        ("家庭住址", ["某市东风路四号"]),
        ("Sent from", ["a@b.example", "c@d.example"]),
    ],
    None: [
        ("Mine name", ["Jim Walter", "Peter Creek", "Robert Deep"]),
        ("Person 1 Human Factors", ["Fatigue", "Distraction", "Time Pressure", "Workload"]),
        ("Worker (nationality)", ["Polish", "Mexican", "British", "Indian"]),
        ("Observation card no", ["1234", "2345", "3456"]),
        ("Equipment", ["John Deere 310", "John Deere 450", "Genie 1930"]),
        ("Victim age", ["48", "23", "61"]),
        ("Injured body part", ["Wrist", "Neck", "Hip", "Toe"]),
        ("Body part injured", ["Wrist", "Neck", "Hip", "Toe"]),
        ("Employee type", ["Casual", "Agency", "Direct"]),
        ("Number of persons injured", ["1", "2", "0"]),
        ("Injured", ["1", "2", "0"]),
        ("Supervisor", ["Yes", "No"]),
        ("Supervisor", JOBS),
        ("Injured person", ["Employee", "Contractor", "Member of public", "Visitor"]),
        ("Operator", ["Vexmoor Gas", "Plinthco", "Northern Pipelines", "Brannoch"]),
        ("Operator ID", ["15007", "22182"]),
        ("Mobile phone in use", ["Yes", "No"]),
        ("Caused by", ["Wind", "Ice", "Corrosion", "Vibration"]),
        ("Accident date", DATES),
        ("Case number", ["2021-0001", "2021-0002"]),
        ("死亡人数", ["1", "3"]),
        ("伤者", ["电工", "架子工", "安全员", "班长"]),
        ("事故类型", ["高处坠落", "顶板", "水害", "瓦斯", "车辆伤害"]),
        ("Witness", [None, None]),
    ],
}


@pytest.mark.parametrize(
    ("heading", "values", "kind"), [(*case, kind) for kind in KINDS for case in KINDS[kind]]
)
def test_a_column_is_known_by_its_heading_or_its_values(heading, values, kind):
    assert personal_kind(pd.Series(values * 10, name=heading, dtype="str")) == kind


@pytest.mark.parametrize("file", ["asrs_export.csv", "msha_coded.csv", "zh_coal_cases.csv"])
def test_public_tables_have_no_person_column(shared, file):
    table = read_table(shared / "data" / file)
    assert [name for name in table if is_personal(table[name])] == []


@pytest.mark.parametrize(
    ("heading", "form", "names"),
    [
        ("伤者", "{}，男，45岁", CHINESE),
        ("伤亡人员", "{}，架子工", CHINESE),
        ("Employee (last, first)", "{}", NAMES),
        ("Injured person", "20431 - {}", NAMES),
        ("Injured person", "{} - Roofer", NAMES),
        ("Injured person", "{}, roofer, 45", KNOWN),
    ],
)
def test_a_name_with_a_job_an_age_or_a_number_beside_it(heading, form, names):
    cells = pd.Series([form.format(name) for name in names], name=heading)
    assert personal_kind(cells) == "name"
    assert [names_of(cell) for cell in cells] == [[name] for name in names]
