"""Small scans, drawn in Pillow's own font or stroke by stroke: in no font of the machine."""

import io

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader

BODY = ["The tide gauge was moved", "to the northern pier, where", "the water is much calmer."]
STROKES = {
    "日": [(2, 0, 2, 10), (8, 0, 8, 10), (2, 0, 8, 0), (2, 5, 8, 5), (2, 9.5, 8, 9.5)],
    "本": [(0, 2.5, 10, 2.5), (5, 0, 5, 10), (5, 2.5, 0, 8), (5, 2.5, 10, 8), (3, 8, 7, 8)],
    "山": [(5, 0, 5, 9), (1, 3, 1, 9), (9, 3, 9, 10), (1, 9, 9, 9)],
    "中": [(5, 0, 5, 10), (1, 2, 9, 2), (1, 6.5, 9, 6.5), (1, 2, 1, 7), (9, 2, 9, 7)],
}


def page(title="Harbour Survey", body=BODY):
    image = Image.new("L", (460, 340), "white")
    draw = ImageDraw.Draw(image)
    draw.text((230, 50), title, font=ImageFont.load_default(40), anchor="mm")
    for row, line in enumerate(body):
        draw.text((60, 130 + 32 * row), line, font=ImageFont.load_default(22))
    return image


def kanji(lines, vertical):
    image = Image.new("L", (320, 320), "white")
    for row, line in enumerate(lines):
        for place, letter in enumerate(line):
            x, y = (
                (250 - 70 * row, 40 + 38 * place) if vertical else (40 + 38 * place, 40 + 70 * row)
            )
            for a, b, c, d in STROKES[letter]:
                ImageDraw.Draw(image).line((x + 3 * a, y + 3 * b, x + 3 * c, y + 3 * d), width=3)
    return image


def saved(image, format="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return stream.getvalue()


def scanned(image):
    """A page of a PDF."""
    return lambda canvas: canvas.drawImage(
        ImageReader(image), 0, 0, 595, 842, preserveAspectRatio=True
    )


def photograph():
    from sklearn.datasets import load_sample_image

    return Image.fromarray(load_sample_image("china.jpg"))
