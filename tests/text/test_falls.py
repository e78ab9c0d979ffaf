from collections import Counter

import pytest

from handrail.formats.codebooks import read_codebook
from handrail.text.coder import code

EXAMPLES = {
    "A1": ("The roofer was not licensed.", "该公司不具备施工资质"),
    "A2": ("They had no building permit.", "未办理施工许可"),
    "A3": ("The job was illegally subcontracted.", "总包单位违法分包"),
    "B1": ("The foreman was not on site.", "项目经理未认真履行职责"),
    "B2": ("Nobody supervised the crew.", "现场监管不到位"),
    "B3": ("She had received no training.", "未对工人进行安全教育"),
    "B4": ("No lift plan had been developed.", "未进行安全技术交底"),
    "B5": ("The rig had never been inspected.", "隐患排查不彻底"),
    "B6": ("The firm lacked a safety program.", "责任制不落实"),
    "B7": ("The job was behind schedule.", "为赶工期连夜施工"),
    "C1": ("The scaffold suddenly gave way.", "脚手架突然坍塌"),
    "C2": ("The rafters were rotten.", "屋面湿滑"),
    "C3": ("The hoist cable snapped.", "钢丝绳突然断裂"),
    "C4": ("Her ladder slid sideways.", "人字梯侧翻"),
    "D1": ("She wore a harness, but it was not clipped.", "未系安全带"),
    "D2": ("The hatch was not covered.", "临边未设置护栏"),
    "D3": ("Nets had not been erected.", "未张挂安全网"),
    "E1": ("She was distracted.", "注意力不集中"),
    "E2": ("He ignored two warnings.", "安全意识淡薄"),
    "E3": ("She felt dizzy.", "酒后上岗"),
    "E4": ("She lost her footing.", "不慎踩空"),
}


@pytest.fixture(scope="module")
def falls():
    return read_codebook("falls")


def test_defined_factors_in_five_dimensions(falls):
    assert [factor.name[:2] for factor in falls.factors] == list(EXAMPLES)
    assert Counter(factor.dimension for factor in falls.factors) == {
        "permits": 3, "management": 7, "equipment": 4, "protection": 3, "behaviour": 4,
    }  # fmt: skip
    own = [factor.name[:2] for factor in falls.factors if factor.source == "handrail"]
    assert own == ["A3", "B3", "B4", "B5", "B6", "B7", "C2", "C4", "D2", "D3", "E4"]
    assert all(factor.definition for factor in falls.factors)
    assert "model-written" in falls.description


@pytest.mark.parametrize("key", EXAMPLES)
def test_each_factor_alone_in_both_languages(falls, key):
    table = code(falls, EXAMPLES[key]).table
    assert [[name[:2] for name in table if row[name]] for _, row in table.iterrows()] == [[key]] * 2


def test_outcomes_and_look_alikes_are_no_factors(falls):
    texts = [
        "He fell from the roof and was killed. He died of a fatal injury.",
        "The breaker tripped while the wrench slipped.",
        "He jumped off the scaffold and broke his arm.",
        "工人坠落死亡",
    ]
    assert code(falls, texts).quotes.empty
