"""Small builders for the window's parts. Labels made here never read their text as markup."""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFocusFrame,
    QFormLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QWidget,
)

REST_MILLISECONDS = 120
"""How long counts and summaries wait for a slider, or a run of decisions, to come to rest."""

Part = QWidget | QLayout | None
"""None stands for stretchable space."""


def label(text: str = "", *, muted: bool = False, wrap: bool = False, bold: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if muted:
        made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    if bold:
        font = made.font()
        font.setBold(True)
        made.setFont(font)
    return made


def tip(text: str) -> str:
    """Text for a tool tip, which would otherwise guess whether it is markup."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>"


def literal(text: str) -> str:
    """Text for a button or menu item, where an ampersand would otherwise mark a key."""
    return text.replace("&", "&&")


def button(text: str, on_click: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: on_click())
    if hint:
        made.setToolTip(tip(hint))
    return made


def line_edit(name: str, placeholder: str = "", text: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder)
    return made


def _box(direction: QBoxLayout.Direction, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, spacing)


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def deferred(parent: QObject, milliseconds: int, then: Callable[[], object]) -> Callable[..., None]:
    """A slot that calls ``then`` once, when it has itself not been called for so long."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(then)
    return lambda *_: timer.start()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Dialog(QDialog):
    """Shown with ``open()``, never ``exec()``: no event loop is nested, and it deletes itself on closing."""

    def __init__(self, parent: QWidget, title: str, width: int, height: int = 0) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(width, height)
        # When two dialogs close together, some window managers give the keyboard to no window at all.
        self.finished.connect(parent.activateWindow)

    def lay_out(self, *parts: Part, confirm: str = "", extra: tuple[QWidget, ...] = ()) -> None:
        """Put the parts above a row of buttons. Enter presses the one named ``confirm``."""
        buttons = QDialogButtonBox()
        buttons.addButton("Cancel" if confirm else "Close", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(
            False
        )
        if confirm:
            self.confirm = buttons.addButton(confirm, QDialogButtonBox.ButtonRole.AcceptRole)
            self.confirm.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(*parts, row(*extra, None, buttons), margin=12, spacing=8))


def message_box(parent: QWidget | None, text: str, *, problem: bool = True) -> QMessageBox:
    """Not yet shown, so that the caller can add buttons."""
    box = QMessageBox(parent)
    box.setWindowTitle("GO Curator")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setIcon(QMessageBox.Icon.Warning if problem else QMessageBox.Icon.Information)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(text)
    return box


class FocusRing(QFocusFrame):
    """Rings whichever button or list box within a widget has the focus, which Qt's own style hardly shows."""

    def __init__(self, within: QWidget) -> None:
        super().__init__(within)
        self._within = within
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def _follow(self, _: QWidget | None, now: QWidget | None) -> None:
        ringed = isinstance(now, QPushButton | QComboBox) and now.parentWidget() is self._within
        if now and ringed:
            self.setWidget(now)
        self.setVisible(ringed)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().highlight())
            painter.drawRoundedRect(self.rect(), 4, 4)


class Elided(QLabel):
    """Plain text in a fixed number of lines and whatever width there is. Its tool tip has all of it."""

    def __init__(self, lines: int = 1, *, muted: bool = False) -> None:
        super().__init__()
        self._lines = lines
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 2)
        self.setForegroundRole(QPalette.ColorRole.PlaceholderText if muted else QPalette.ColorRole.WindowText)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tip(text) if text else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self._lines * self.width() - 70 * (self._lines - 1)  # Less a word that may be wrapped at each break.
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            painter.drawText(
                self.rect(), Qt.TextFlag.TextWordWrap if self._lines > 1 else Qt.TextFlag.TextSingleLine, text
            )


class Chooser(QPushButton):
    """A button that shows what was chosen, cut to the room it has, and opens the search that changes it."""

    def __init__(self, name: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        self._choice = ""
        self.setAccessibleName(name)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: on_click())

    def show_choice(self, choice: str) -> None:
        self._choice = choice
        self.setToolTip(tip(choice))
        self.setAccessibleDescription(choice)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        room = self.rect().adjusted(6, 0, -6, 0)
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self._choice, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)


def form(*fields: QWidget) -> QFormLayout:
    """Each field beside its accessible name."""
    layout = QFormLayout()
    for field in fields:
        layout.addRow(field.accessibleName(), field)
    return layout


def combo(name: str, items: Iterable[str] = ()) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.addItems(list(items))
    return made
