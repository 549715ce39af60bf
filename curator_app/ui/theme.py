"""Light and dark colours. The three aspects take Okabe and Ito's colour-blind-safe hues."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from curator_app.domain.term import Aspect

ASPECT_NAMES = {Aspect.FUNCTION: "Function", Aspect.PROCESS: "Process", Aspect.COMPONENT: "Component"}


class Theme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    page: str
    text: str
    muted: str
    line: str
    accent: str
    selected: str
    good: str
    warning: str
    error: str
    aspects: dict[Aspect, str]

    def tint(self, colour: str, strength: float) -> QColor:
        """An opaque wash of a colour over the page, so that overlapping highlights do not darken."""
        return _blend(colour, self.page, strength)


@cache
def _blend(ink: str, page: str, strength: float) -> QColor:
    channels = zip(bytes.fromhex(ink[1:]), bytes.fromhex(page[1:]), strict=True)
    red, green, blue = (round(under + (over - under) * strength) for over, under in channels)
    return QColor(red, green, blue)


_LIGHT = Colours(
    window="#f3f4f6",
    page="#ffffff",
    text="#1c2024",
    muted="#5f6670",
    line="#d3d7dd",
    accent="#1f5fbf",
    selected="#dce8fa",
    good="#00734f",
    warning="#8a5a00",
    error="#b3261e",
    aspects={Aspect.FUNCTION: "#d98a00", Aspect.PROCESS: "#0072b2", Aspect.COMPONENT: "#c2609a"},
)
_DARK = Colours(
    window="#26292e",
    page="#1b1d21",
    text="#e4e6ea",
    muted="#a0a7b1",
    line="#41464e",
    accent="#7db1ff",
    selected="#2b3f5e",
    good="#4fd1a1",
    warning="#f0bd55",
    error="#ff8a80",
    aspects={Aspect.FUNCTION: "#e69f00", Aspect.PROCESS: "#56b4e9", Aspect.COMPONENT: "#dd8ab8"},
)


def colours() -> Colours:
    """Those of the theme in force."""
    return _DARK if QGuiApplication.palette().base().color().lightnessF() < 0.5 else _LIGHT


def apply_theme(theme: Theme) -> None:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = _DARK if theme is Theme.DARK or (theme is Theme.SYSTEM and system_is_dark) else _LIGHT
    palette = QPalette(QColor(chosen.window), QColor(chosen.window))
    role = QPalette.ColorRole
    inks = (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (inks, chosen.text),
        ((role.Base, role.ToolTipBase, role.HighlightedText), chosen.page),
        ((role.Highlight, role.Link, role.Accent), chosen.accent),
        ((role.PlaceholderText,), chosen.muted),
        ((role.Mid,), chosen.line),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, chosen.tint(chosen.muted, 0.65))
    QApplication.setStyle("Fusion")
    QApplication.setPalette(palette)
    # Fusion's outline is lost on a dark ground, so the box itself must stand out.
    palette.setColor(role.Base, chosen.tint(chosen.muted, 0.4) if chosen is _DARK else QColor(chosen.page))
    QApplication.setPalette(palette, "QCheckBox")  # type: ignore[arg-type]  # The stub asks for bytes, which Qt refuses.
