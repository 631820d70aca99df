"""Tables of several kinds, and the ways in which people set them."""

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, Table

from tests.pdf.making import JAPANESE

# Rows, header rows, the widths of the columns in ems, and spans as (column, row) to (column, row).
CONTENTS = {
    "figures": (
        [
            ["Depot", "Parcels", "Weight (kg)", "Share"],
            ["North", "1,204", "310.5", "12%"],
            ["South harbour", "980", "77.0", "9%"],
            ["East", "", "4.2", "1%"],
            ["West", "12,870", "1,950.8", "78%"],
        ],
        1,
        [8, 5, 7, 5],
        [],
    ),
    "spanners": (
        [
            ["Region", "Letters sent", None, "Parcels sent", None],
            [None, "2003", "2004", "2003", "2004"],
            ["Coast", "410", "432", "51", "58"],
            ["Hills", "96", "101", "7", "12"],
            ["Plain", "1,310", "1,288", "240", "251"],
        ],
        2,
        [6, 4.5, 4.5, 4.5, 4.5],
        [((0, 0), (0, 1)), ((1, 0), (2, 0)), ((3, 0), (4, 0))],
    ),
    "wrapped names": (
        [
            ["Expense", "Budget for the year", "Spent so far"],
            ["Fuel", "5,400", "4,950"],
            ["Repairs to vans and to the sorting machines", "12,000", "13,720"],
            ["Rent", "30,000", "30,000"],
            ["Training of new drivers and clerks", "2,500", "900"],
            ["Insurance", "7,100", "7,100"],
        ],
        1,
        [13, 6, 5],
        [],
    ),
    "sections": (
        [
            ["Staff", "Count", "Percent"],
            ["By age", "", ""],
            ["Under 30", "41", "20.5"],
            ["30 or over", "159", "79.5"],
            ["By shift", "", ""],
            ["Day", "150", "75.0"],
            ["Night", "50", "25.0"],
        ],
        1,
        [9, 5, 5],
        [],
    ),
    "sentences": (
        [
            ["Service", "What it covers", "Who pays"],
            ["Standard", "Letters and small parcels that fit through the door", "The sender"],
            [
                "Recorded delivery",
                "Anything for which the sender wants a signature. A card is left if nobody is in",
                "The sender, with a surcharge",
            ],
            ["Return", "Goods that go back to a shop", "The shop, by a monthly account"],
            ["Freight", "Pallets and crates, which are collected by a lorry", "Either party"],
        ],
        1,
        [7, 17, 10],
        [],
    ),
    "japanese": (
        [
            ["品名", "容量", "価格", "備考"],
            ["単三電池", "1,900mAh", "480円", "充電して繰り返し使うことができる"],
            ["単四電池", "750mAh", "420円", "小型の機器向け"],
            ["角形電池", "200mAh", "1,200円", "測定器や楽器などに使われている"],
            ["ボタン電池", "220mAh", "150円", "充電できない"],
        ],
        1,
        [7, 7, 6, 11],
        [],
    ),
}
ALL = (0, 0), (-1, -1)
LOOKS = {
    "grid": lambda head: [("GRID", *ALL, 0.5, "black")],
    "inner grid": lambda head: [("INNERGRID", *ALL, 0.5, "black")],
    "three rules": lambda head: [
        ("LINEABOVE", (0, 0), (-1, 0), 1, "black"),
        ("LINEABOVE", (0, head), (-1, head), 0.5, "black"),
        ("LINEBELOW", (0, -1), (-1, -1), 1, "black"),
    ],
    "rule under head": lambda head: [("LINEABOVE", (0, head), (-1, head), 0.5, "black")],
    "row rules": lambda head: [("LINEBELOW", (0, head - 1), (-1, -1), 0.5, "grey")],
    "column rules": lambda head: [
        ("BOX", *ALL, 0.5, "black"),
        ("LINEBEFORE", *ALL, 0.5, "black"),
        ("LINEABOVE", (0, head), (-1, head), 0.5, "black"),
    ],
    "frame": lambda head: [("BOX", *ALL, 1, "black")],
    "stripes": lambda head: [
        ("BACKGROUND", (0, 0), (-1, head - 1), "lightblue"),
        ("ROWBACKGROUNDS", (0, head), (-1, -1), [None, "lavender"]),
    ],
    "tiles": lambda head: [("BACKGROUND", *ALL, "lavender"), ("GRID", *ALL, 2, "white")],
    "bare": lambda head: [],
}


def design(content, look, chance):
    """The table, with its size, alignment and padding left to chance."""
    rows, head, widths, spans = CONTENTS[content]
    size, padding = chance.choice([8, 9, 10]), chance.choice([1.5, 3, 5])
    numbers, heads = chance.choice([0, 1, 2, 2]), chance.choice([None, 1])

    def cell(text, y, x):
        align = 0 if not x or content in ("sentences", "japanese") else numbers
        if y < head and x:
            align = 1 if spans and not y else heads or align
        font = JAPANESE if content == "japanese" else "Helvetica" + "-Bold" * (y < head)
        wrap = "CJK" if content == "japanese" else None
        style = ParagraphStyle(
            "", fontName=font, fontSize=size, leading=1.2 * size, alignment=align, wordWrap=wrap
        )
        return Paragraph(text or "", style)

    return Table(
        [[cell(text, y, x) for x, text in enumerate(row)] for y, row in enumerate(rows)],
        [width * size + 4 for width in widths],
        style=[
            *LOOKS[look](head),
            *(("SPAN", *span) for span in spans),
            ("VALIGN", *ALL, chance.choice(["TOP", "MIDDLE", "BOTTOM"])),
            ("TOPPADDING", *ALL, padding),
            ("BOTTOMPADDING", *ALL, padding),
        ],
        spaceAfter=12,
    )
