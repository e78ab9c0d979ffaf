"""Slips of filling in a form, which are refused in the form's own terms, such as per cent."""

from operator import ge, gt, le, lt

from handrail.authoring.settings.short_forms import ends_of, in_percent, number_in
from handrail.authoring.settings.values import Value
from handrail.formats.setting_marks import Mark
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t

_COMPARE = {"gt": gt, "ge": ge, "lt": lt, "le": le}


def check_filled(whole: Value) -> None:
    for value in whole.walk():
        try:
            if value.stray is None:
                _check(value)
        except HandrailError as error:
            error.keys = value.path
            raise


def _check(value: Value) -> None:
    setting, text = value.setting, value.typed
    needed = setting.required or (setting.is_single and not setting.key)
    if needed and setting.kind != "block" and not value.is_given:
        raise HandrailError("This is still empty.", "Fill it in.")
    if value.name and value.parent and [x.key for x in value.parent.parts].count(value.key) > 1:
        raise HandrailError(msg("“{name}” is there twice.", name=value.key), "Keep one of them.")
    if text and setting.kind == "arc" and not all(ends_of(text)):
        raise HandrailError("This arc has only one end.", "Choose the other.")
    if text and setting.kind in ("number", "whole"):
        _check_number(value)


def _check_number(value: Value) -> None:
    setting, text = value.setting, value.typed
    if (number := number_in(text)) is None:
        raise HandrailError(
            msg("“{text}” is not a number.", text=text),
            "Write decimals with a point, and thousands with no comma.",
        )
    if setting.kind == "whole" and number != number.to_integral_value():
        raise HandrailError(msg("{text} is not a whole number.", text=text))
    is_share = Mark.SHARE in setting.marks
    bounds = {x: getattr(mark, x) for x in _COMPARE for mark in setting.marks if hasattr(mark, x)}
    if is_share and not bounds:
        bounds = {"ge": 0, "le": 1}

    def shown(number: object) -> str:
        return f"{in_percent(str(number))}%" if is_share else str(number)

    if not all(_COMPARE[side](float(number), bound) for side, bound in bounds.items()):
        limits = [
            {
                "gt": t("above {limit}", limit=shown(bound)),
                "ge": t("at least {limit}", limit=shown(bound)),
                "lt": t("below {limit}", limit=shown(bound)),
                "le": t("at most {limit}", limit=shown(bound)),
            }[side]
            for side, bound in bounds.items()
        ]
        raise HandrailError(
            msg("{text} is out of range.", text=shown(text)),
            msg("It must be {limits}.", limits=t(", and ").join(limits)),
        )
