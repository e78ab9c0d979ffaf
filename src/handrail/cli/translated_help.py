"""--help in the user's language. The commands' docstrings are the catalogue's keys."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from handrail.model.errors import listed
from handrail.model.language import language, t

if TYPE_CHECKING:
    from cyclopts.help import DefaultFormatter, HelpEntry, HelpPanel
    from rich.console import Console, ConsoleOptions


class TranslatedHelp:
    """A help formatter for cyclopts, which leaves the layout to the default one."""

    def __call__(self, console: Console, options: ConsoleOptions, panel: HelpPanel) -> None:
        if language() != "en":
            entries = [_translated(entry, console) for entry in panel.entries]
            panel = panel.copy(title=t(str(panel.title)), entries=entries)
        _default()(console, options, panel)

    def render_usage(self, console: Console, options: ConsoleOptions, usage: Any) -> None:
        if language() == "en":
            _default().render_usage(console, options, usage)
        else:
            line = str(usage).removeprefix("Usage: ")
            console.out(t("Usage: {line}", line=line), highlight=False)

    def render_description(self, console: Console, options: ConsoleOptions, text: Any) -> None:
        if language() == "en":
            _default().render_description(console, options, text)
        else:
            console.out(f"{t(_plain(text, console))}\n", highlight=False)


def _default() -> DefaultFormatter:
    from cyclopts.help import DefaultFormatter  # it loads rich, which most commands do without

    return DefaultFormatter()


def _translated(entry: HelpEntry, console: Console) -> HelpEntry:
    """cyclopts would add the choices, the default and "required" in English."""
    from rich.text import Text

    parts = [t(_plain(entry.description, console))]
    if entry.choices:
        parts.append(t("[choices: {choices}]", choices=listed(entry.choices, quoting=False)))
    if entry.default not in (None, "False"):
        parts.append(t("[default: {value}]", value=entry.default))
    if entry.required:
        parts.append(t("[required]"))
    return entry.copy(description=Text(" ".join(parts)), choices=None, default=None, required=False)


def _plain(text: Any, console: Console) -> str:
    segments = console.render(text, console.options.update_width(1000))
    return " ".join("".join(segment.text for segment in segments).split())
