"""Figures, drawn once and then set at a journal's column width."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from lxml import etree

from handrail.model.errors import joined
from handrail.model.language import msg, t
from handrail.model.wording import is_wide, visible
from handrail.report.chart_library import DrawingFailed, convert
from handrail.report.content import Figure, Report, Spec
from handrail.report.style import CHINESE_FONTS, FONT, FONT_SIZE
from handrail.study.storage.disk_cache import DiskCache

COLUMN_WIDTHS = (90, 140, 190)
"""One, one and a half, and two columns, in millimetres."""
LEAST_LETTERING = 6.0
"""In points."""
POINTS_PER_MM = 72 / 25.4
DPI = 300
_NO_FONT_HAS = "\U0010fffd"
_WIDE_SCRIPTS = "违あ한"
T = TypeVar("T")


def figure_svg(spec: Spec, font: str | None = None) -> str:
    text = json.dumps(spec, ensure_ascii=False)
    text = text.replace(f'"{FONT}"', json.dumps(_families(text, font)))
    lite = "vega-lite" in spec["$schema"]
    return visible(
        convert("vegalite_to_svg" if lite else "vega_to_svg", text, allowed_base_urls=[])
    )


def _families(text: str, font: str | None) -> str:
    # Left to itself, the renderer borrows Chinese signs from any font, Japanese ones included.
    chinese = CHINESE_FONTS if any(map(is_wide, set(text))) else None
    return ", ".join(filter(None, [font, chinese, FONT]))


@dataclass(frozen=True)
class _FigureCache:
    """The disk cache of one figure, with a file for each format."""

    disk: DiskCache | None = None
    name: str = ""

    def get(self, form: str, make: Callable[[], T]) -> T:
        return self.disk.load_or_make(f"{self.name}.{form}", make) if self.disk else make()


@dataclass(frozen=True)
class Drawing:
    title: str
    svg: str
    chosen_width: float | None = None
    cached: _FigureCache = _FigureCache()
    failure: str = ""
    """Why it could not be drawn, and what to do. Then `svg` is empty."""

    @cached_property
    def pixels(self) -> tuple[float, float]:
        root = etree.fromstring(self.svg)
        return float(root.attrib["width"]), float(root.attrib["height"])

    @cached_property
    def _least_type(self) -> float:
        sizes = re.findall(r'<text [^>]*font-size="([\d.]+)px"', self.svg)
        return min(map(float, sizes), default=FONT_SIZE)

    @property
    def aspect(self) -> float:
        return self.pixels[1] / self.pixels[0]

    def lettering(self, width: float) -> float:
        """The smallest type in points, when the figure is so many millimetres wide."""
        return self._least_type * width * POINTS_PER_MM / self.pixels[0]

    @property
    def width(self) -> float:
        """In millimetres."""
        legible = (one for one in COLUMN_WIDTHS if self.lettering(one) >= LEAST_LETTERING)
        return self.chosen_width or next(legible, COLUMN_WIDTHS[-1])

    def _sized(self, width: float, unit: str = "") -> str:
        root = etree.fromstring(self.svg)
        root.set("width", f"{width:.3f}{unit}")
        root.set("height", f"{width * self.aspect:.3f}{unit}")
        return etree.tostring(root, encoding="unicode")

    @cached_property
    def png(self) -> bytes:
        sized = self._sized(self.width * POINTS_PER_MM)
        return bytes(self.cached.get("png", lambda: convert("svg_to_png", sized, ppi=DPI)))

    @cached_property
    def pdf(self) -> bytes:
        sized = self._sized(self.width * POINTS_PER_MM)
        return bytes(self.cached.get("pdf", lambda: convert("svg_to_pdf", sized)))

    def saved_as(self, form: str) -> bytes:
        if form == "pdf":
            return self.pdf
        return self.png if form == "png" else self._sized(self.width, "mm").encode()


def draw(
    report: Report,
    font: str | None = None,
    width: float | None = None,
    cache: Path | None = None,
    forms: Sequence[str] = (),
) -> list[Drawing]:
    """The report's figures, in order. They are cached in `cache`, which drops all others.

    The formats in `forms` are rendered now, so that a crash is recorded as the drawing's failure.
    """
    disk, drawings = DiskCache(cache, version("vl-convert-python")) if cache else None, []
    sample = lru_cache(_sample)  # cached per run, as fonts may be installed between runs
    for figure in report.every(Figure):
        try:
            cached = _FigureCache(disk, _digest(figure.spec, font, width, sample) if disk else "")
            svg = cached.get("svg", partial(figure_svg, figure.spec, font))
            drawing = Drawing(figure.title, svg, width, cached)
            for form in forms:
                drawing.saved_as(form)
        except DrawingFailed as error:
            drawing = Drawing(figure.title, "", failure=t(joined(error.cause, error.remedy)))
        drawings.append(drawing)
    if disk:
        current = {drawing.cached.name for drawing in drawings}
        for name in disk.names():
            if Path(name).stem not in current:
                disk.discard(name)
    return drawings


def _digest(
    spec: Spec, font: str | None, width: float | None, sample: Callable[[str, str], bytes]
) -> str:
    """A figure's cache key. It includes rendered sample text, so a new font changes the key."""
    text = json.dumps([spec, font, width], ensure_ascii=False)
    # The same letters stand for a script in every figure, so that figures share their sample.
    others = (sign for sign in set(text) if sign.isalpha() and not sign.isascii())
    letters = sorted({_WIDE_SCRIPTS if is_wide(sign) else sign for sign in others})
    look = sample("Rag" + "".join(letters[:: len(letters) // 20 + 1]), _families(text, font))
    return sha256(text.encode(errors="surrogatepass") + look).hexdigest()[:32]


def write_figures(drawings: Sequence[Drawing], forms: Sequence[str], folder: Path) -> None:
    for number, drawing in enumerate(drawings, 1):
        words = "-".join(re.findall(r"[^\W_]+", drawing.title.lower()))[:60].rstrip("-")
        for form in () if drawing.failure else forms:
            folder.mkdir(exist_ok=True)
            (folder / f"{number:02}-{words}.{form}").write_bytes(drawing.saved_as(form))


def font_advice(drawings: Sequence[Drawing], font: str | None = None) -> str | None:
    """What to install, if the figures hold signs that no font on this computer can draw."""
    signs = {sign for one in drawings for sign in set(one.svg)}
    letters = sorted(sign for sign in signs if is_wide(sign) and sign.isalpha())
    if letters and _sample(letters[0], FONT) == _sample(_NO_FONT_HAS, FONT):
        return msg(
            "No font on this computer has signs such as “{sign}”, so they are missing from the "
            "PNG and PDF figures and from those in report.docx. Install Noto Sans CJK SC (on "
            "Debian or Ubuntu, the package fonts-noto-cjk) and run again.",
            sign=letters[0],
        )
    if font and _lacks(font):
        return msg(
            "The font “{font}” is not on this computer, so the figures use another. Install it, "
            "or mend `font` under `outputs`, and run again.",
            font=font,
        )
    return None


def _lacks(font: str) -> bool:
    # Text in an installed font renders the same whatever the fallback font is.
    return _sample("Rag", f"'{font}', Liberation Sans") != _sample("Rag", f"'{font}', monospace")


def _sample(text: str, families: str) -> bytes:
    picture: bytes = convert(
        "svg_to_png",
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{16 * len(text) + 24}" height="24">'
        f'<text y="18" font-size="16" font-family="{families}">{text}</text></svg>',
    )
    return picture
