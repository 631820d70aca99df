"""PDFs made for tests, and their readings."""

import io
import random

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from ingest.content import Content
from ingest.readers.pdf.reader import read_pdf

JAPANESE = "HeiseiMin-W3"
pdfmetrics.registerFont(UnicodeCIDFont(JAPANESE))

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=12, spaceAfter=8)
TITLE = ParagraphStyle("title", BODY, fontName="Times-Bold", fontSize=20, leading=30, alignment=1)
CENTRED = ParagraphStyle("centred", BODY, alignment=1)
HEADING = ParagraphStyle(
    "heading", BODY, fontName="Times-Bold", fontSize=13, leading=16, spaceBefore=10
)
PROSE = (
    "The survey went out to every depot in the spring, and most of them answered within a month. "
    "Where an answer was missing we asked again by telephone, and where that failed we took the "
    "figure of the year before. Nothing in the results suggests that this changed the picture. "
)


def prose(times=1, style=BODY):
    return Paragraph(PROSE * times, style)


def passage(seed, times=1):
    """Like prose, but no two lines are alike, as in a real document."""
    words = PROSE.lower().replace(".", "").split() * times
    random.Random(seed).shuffle(words)
    return f"The {' '.join(words)} end."


def typeset(story, *, columns=1, on_page=lambda canvas, document: None, **properties):
    out = io.BytesIO()
    width = (A4[0] - 100) / columns
    frames = [Frame(50 + width * n, 60, width, A4[1] - 130) for n in range(columns)]
    template = PageTemplate(frames=frames, onPage=on_page)
    BaseDocTemplate(out, pageTemplates=[template], invariant=True, **properties).build(story)
    return out.getvalue()


def drawn(*pages, **options):
    """Each page is a function of the canvas."""
    out = io.BytesIO()
    canvas = Canvas(out, invariant=True, **options)
    for page in pages:
        page(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def write(canvas, lines, *, x=60, y=760, font="Times-Roman", size=10, leading=12):
    canvas.setFont(font, size)
    for number, line in enumerate(lines):
        canvas.drawString(x, y - leading * number, line)


def read(data, **options):
    return read_pdf(Content("file:///made.pdf", data), **options)


def rows_of(data):
    return [[list(row) for row in table.rows] for table in read(data).tables]
