"""Writes batteries.pdf: a catalogue of made-up products, with its items in columns."""

from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

STYLES = getSampleStyleSheet()
BATTERIES = [
    ["", "Battery A", "Battery B", "Battery C", "Battery D"],
    ["Chemistry", "Alkaline", "NiMH", "Lithium-ion", "Lithium"],
    ["Voltage", "1.5V", "1.2V", "3.7V", "3V"],
    ["Capacity", "600mAh", "800mAh", "2.6Ah", "220mAh"],
    ["Weight (g)", "11", "13", "46", "3"],
    ["Price", "$0.80", "$2.40", "$6.50", "$1.10"],
]
CHARGERS = [
    ["Charger", "Slots", "Current (mA)", "Price"],
    ["Pocket", "2", "250", "$9.00"],
    ["Desk", "4", "500", "$18.00"],
    ["Workshop", "8", "1,000", "$42.00"],
]
BOLD_HEAD = ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")


def main() -> None:
    story = [
        Paragraph("Battery Catalogue", STYLES["Title"]),
        Paragraph("Example Cells Ltd.", STYLES["BodyText"]),
        Paragraph("1 April 2003", STYLES["BodyText"]),
        Paragraph("1. Batteries", STYLES["Heading2"]),
        Paragraph(
            "Four cells cover most portable equipment. Capacities are measured at room "
            "temperature, with a steady load that empties the cell in twenty hours.",
            STYLES["BodyText"],
        ),
        Paragraph("Table 1. Batteries", STYLES["BodyText"]),
        Table(BATTERIES, style=[BOLD_HEAD, ("GRID", (0, 0), (-1, -1), 0.5, "grey")], spaceBefore=6),
        Paragraph("2. Chargers", STYLES["Heading2"]),
        Paragraph(
            "Only batteries B and C can be recharged. Each charger watches every slot on its "
            "own, so cells of different ages can be charged together.",
            STYLES["BodyText"],
        ),
        Paragraph("Table 2. Chargers", STYLES["BodyText"]),
        Table(CHARGERS, style=[BOLD_HEAD, ("ALIGN", (1, 0), (-1, -1), "RIGHT")], spaceBefore=6),
    ]
    path = Path(__file__).with_name("batteries.pdf")
    SimpleDocTemplate(str(path), pagesize=A4, invariant=True).build(story)


if __name__ == "__main__":
    main()
