"""The original beside the text: the PDF's page for the current sentence, or the figure that it cites."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QKeySequence, QPixmap
from PySide6.QtWidgets import QScrollArea, QWidget

from curator_app.domain.article import PDF_ATTACHMENT
from curator_app.readers.pages import render_page
from curator_app.ui.session import Session
from curator_app.ui.widgets import Dialog, button, label

_PAGE_SCALE = 3.0  # 216 dots an inch: enough to read the lanes of a gel when zoomed in.
_ZOOM_STEP = 1.3
_WIDTHS = (300, 4000)


def show_original(parent: QWidget, session: Session, offset: int) -> None:
    review = session.review
    if review is None:
        return
    project, article = session.workspace.project, review.document.article
    page, figure = article.page_at(offset), review.figure_at(offset)
    if page is not None and (pdf := project.attachment(review.number, PDF_ATTACHMENT)):
        viewer = Viewer(parent, session)
        viewer.leaf_through(pdf, page, max(run.page for run in article.pages))
        viewer.open()
    elif figure and figure.image and (data := project.attachment(review.number, figure.image)):
        viewer = Viewer(parent, session)
        viewer.setWindowTitle(figure.label)
        session.analysis.run(lambda _: QImage.fromData(data), viewer.show_picture, replacing=Viewer.JOB)
        viewer.open()
    elif figure:
        session.said.emit(f"The picture of {figure.label.rstrip('.')} did not come with the article's file.")
    else:
        session.said.emit("This article came with no pages, and this sentence cites no figure.")


class Viewer(Dialog):
    JOB = "original"

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Original", 900, parent.window().height() - 40)
        self._session = session
        self._picture, self._width = QImage(), self.width() - 50
        self._pdf, self.page, self._last_page = b"", 0, 0
        self.canvas = label("Drawing…", muted=True)
        self.canvas.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.canvas.setAccessibleName("The original")
        scroll = QScrollArea()
        scroll.setWidgetResizable(True)
        scroll.setWidget(self.canvas)
        self._turners = (
            button("Previous page", lambda: self._turn(-1), "K"),
            button("Next page", lambda: self._turn(1), "J"),
        )
        zooms = (
            button("Smaller", lambda: self._zoom(1 / _ZOOM_STEP), "-"),
            button("Larger", lambda: self._zoom(_ZOOM_STEP), "+"),
        )
        self.lay_out(scroll, extra=(*zooms, *self._turners))
        for each, key in zip((*self._turners, *zooms), "KJ-+", strict=True):
            each.setShortcut(QKeySequence(key))
        for each in self._turners:
            each.hide()
        self.finished.connect(lambda: session.analysis.cancel(self.JOB))

    def leaf_through(self, pdf: bytes, page: int, last_page: int) -> None:
        self._pdf, self.page, self._last_page = pdf, page, last_page
        for each in self._turners:
            each.show()
        self._turn(0)

    def show_picture(self, picture: QImage) -> None:
        self._picture = picture
        self.canvas.setText("This kind of picture cannot be shown.")
        self._zoom(1)

    def _turn(self, by: int) -> None:
        pdf = self._pdf
        self.page = page = min(max(self.page + by, 0), self._last_page)
        self.setWindowTitle(f"Page {page + 1}")
        self._session.analysis.run(
            lambda _: QImage.fromData(render_page(pdf, page, _PAGE_SCALE)), self.show_picture, replacing=self.JOB
        )

    def _zoom(self, factor: float) -> None:
        self._width = min(max(int(self._width * factor), _WIDTHS[0]), _WIDTHS[1])
        if not self._picture.isNull():
            density = self.devicePixelRatioF()
            scaled = self._picture.scaledToWidth(int(self._width * density), Qt.TransformationMode.SmoothTransformation)
            scaled.setDevicePixelRatio(density)
            self.canvas.setPixmap(QPixmap.fromImage(scaled))
