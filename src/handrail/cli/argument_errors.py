"""Faults in a command's arguments. cyclopts words them in English only."""

from typing import Literal, get_args, get_origin

from cyclopts import (
    CoercionError,
    CycloptsError,
    MissingArgumentError,
    RepeatArgumentError,
    UnknownCommandError,
    UnknownOptionError,
    UnusedCliTokensError,
    ValidationError,
)

from handrail.model.errors import joined, listed, suggest
from handrail.model.language import msg, users_language

_REMEDIES: dict[object, str] = {
    int: "Give a whole number.",
    float: "Give a number, with a point for decimals.",
    bool: "Give true or false.",
}


def argument_fault(error: CycloptsError) -> str:
    if isinstance(error, UnusedCliTokensError):
        return msg(
            "The command has no use for {words}. Put a path or name that has a space in double "
            "quotes. `handrail --help` lists the options.",
            words=listed(error.unused_tokens or ()),
        )
    fault = str(error) if users_language() == "en" else _reworded(error)
    return joined(fault, "`handrail --help` lists the commands and their options.")


def _reworded(error: CycloptsError) -> str:
    option = error.argument.name if error.argument else ""
    match error:
        case UnknownCommandError(unused_tokens=[name, *_], app=app) if app is not None:
            commands = [one for one in app if not one.startswith("-")]
            return joined(msg("There is no command {name!r}.", name=name), suggest(name, commands))
        case UnknownOptionError(token=token, argument_collection=arguments):
            name = token.keyword or token.value
            options = [one.name for one in arguments if one.name.startswith("--")]
            return joined(msg("There is no option {name!r}.", name=name), suggest(name, options))
        case MissingArgumentError():
            return msg("{option} needs a value.", option=option)
        case RepeatArgumentError(token=token):
            return msg("{option} is given more than once.", option=token.keyword)
        case CoercionError(token=token, target_type=kind) if token is not None:
            cause = msg("{option} cannot be {given!r}.", option=option, given=token.value)
            if get_origin(kind) is Literal:
                return joined(cause, suggest(token.value, get_args(kind)))
            return joined(cause, _REMEDIES.get(kind, ""))
        case ValidationError(argument=argument) if argument is not None:
            # Only counts have a validator.
            cause = msg(
                "{option} cannot be {given!r}.", option=option, given=argument.tokens[0].value
            )
            return joined(cause, "Give 1 or more.")
    return msg("The arguments do not fit the command.")
