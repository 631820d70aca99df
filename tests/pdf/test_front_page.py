"""Front pages of papers, theses, reports and slides, in the manners of many publishers."""

import random
import string

import pytest
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfdoc import PDFStream
from reportlab.pdfbase.pdfmetrics import stringWidth

from ingest.errors import Unreadable
from tests.pdf.making import JAPANESE, drawn, passage, read

TITLE = "Counting Snails in Tide Pools"
ABSTRACT = (
    "We counted the snails in forty pools at low tide, and found that the deeper pools hold more "
    "of them in winter than the shallow ones do. The difference is gone by the middle of June, and "
    "we offer a reason for that."
)
JAPANESE_ABSTRACT = (
    "干潮のたびに潮だまりの巻貝を数え、その数を帳面に記録した。深い潮だまりには冬に多くの巻貝が"
    "集まるが、その差は六月の半ばには見られなくなる。本稿ではその理由を考察する。"
)
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"


class Sheet:
    """Writes down a page. In a text, ^ raises what follows it, up to the next ^."""

    def __init__(self, width=A4[0], height=A4[1]):
        self.width, self.height, self.y, self.marks = width, height, height - 60, []

    def __call__(self, canvas):
        canvas.setPageSize((self.width, self.height))
        for x, y, text, font, size in self.marks:
            canvas.setFont(font, size)
            canvas.drawString(x, y, text)

    def line(self, *cells, size=10, font=ROMAN, gap=0, left=None):
        self.y -= gap + 1.2 * size
        for place, cell in enumerate(cells):
            face = JAPANESE if any(letter > "\u3000" for letter in cell) else font
            runs = [(run, size * (0.7 if n % 2 else 1)) for n, run in enumerate(cell.split("^"))]
            middle = 60 + (self.width - 120) * (place + 0.5) / len(cells)
            x = left or middle - sum(stringWidth(run, face, small) for run, small in runs) / 2
            for run, small in runs:
                self.marks.append((x, self.y + 1.3 * (size - small), run, face, small))
                x += stringWidth(run, face, small)
        return self

    def title(self, text=TITLE, **style):
        return self.line(text, **{"size": 17, "font": BOLD, "gap": 24, **style})

    def text(self, text, size=10, left=60, gap=8):
        room = self.width - 2 * left
        if text.isascii():
            rows = simpleSplit(text, ROMAN, size, room)
        else:
            count = int(room // size)
            rows = [text[start : start + count] for start in range(0, len(text), count)]
        for place, row in enumerate(rows):
            self.line(row, size=size, left=left, gap=0 if place else gap)
        return self

    def abstract(self):
        return self.line("Abstract", font=BOLD, gap=14).text(ABSTRACT, size=9, left=90, gap=4)

    def body(self):
        self.line("1 Introduction", size=12, font=BOLD, gap=14, left=60)
        return self.text(passage(1, 3)).text(passage(2, 3))

    def foot(self, *lines):
        self.y = 50 + 10 * len(lines)
        for line in lines:
            self.line(line, size=8, left=60)
        return self


def front(*pages, **options):
    return read(drawn(*pages, **options)).document


def values(inferred):
    return [each.value for each in inferred]


def paper(*byline, masthead=(), foot=()):
    sheet = Sheet()
    for line in masthead:
        sheet.line(line, size=8, left=60)
    sheet.title().y -= 10
    for cells, size in byline or [(["Ann Lee"], 11), (["University of Northmere"], 9)]:
        sheet.line(*cells, size=size, gap=2)
    return front(sheet.abstract().body().foot(*foot))


PLACE = ["^1^University of Northmere, Northmere, Norway"], 9


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        (["Oyelaran Adebisi^1,2^, Xiadani Quispe^2*^ and Tuan Vo^1^"], None),
        (["Oyelaran Adebisi^a^ · Xiadani Quispe^b^ · Tuan Vo^a^"], None),
        (["Oyelaran Adebisi, MD, PhD; Xiadani Quispe, MSc; Tuan Vo, MPH"], None),
        (["Oyelaran Adebisi, Member, IEEE, Xiadani Quispe, and Tuan Vo, Fellow, IEEE"], None),
        (["Oyelaran Adebisi, Xiadani", "Quispe, and Tuan Vo"], None),
        (["Oyelaran Adebisi,^1,^ a) Xiadani Quispe,^1^", "and Tuan Vo^1^"], None),
        (["Oyelaran Adebisi", "Xiadani Quispe", "Tuan Vo"], None),
        (["Ann Lee^1^, Suparman^2^, Jan van der Wal^1^"], "Ann Lee; Suparman; Jan van der Wal"),
        (["Lee, A., Quispe, X., & Vo, T."], "A. Lee; X. Quispe; T. Vo"),
        (["Ann Lee, Tuan Vo, et al."], ""),
        (["Ann Lee, Tuan Vo, the tide watchers of old, Bo Ek"], ""),
    ],
)
def test_a_list_of_authors_is_whole_or_absent(byline, names):
    found = paper(*(([line], 11) for line in byline), PLACE)
    wanted = "Oyelaran Adebisi; Xiadani Quispe; Tuan Vo" if names is None else names
    assert "; ".join(values(found.creators)) == wanted
    assert found.title.value == TITLE


def test_a_grid_of_authors_is_read_by_rows_and_without_their_employers():
    found = paper(
        (["Oyelaran Adebisi", "Xiadani Quispe", "Tuan Vo"], 12),
        (["Tidal Minds", "Northmere University", "Tidal Minds"], 9),
        (["oa@tide.example", "xq@north.example", "tv@tide.example"], 9),
        (["Ingibjorg Sveins", "Ann Lee"], 12),
        (["Shore Institute", "Tidal Minds"], 9),
        (["Editors: Carl Finch and Dana Wren"], 10),
    )
    assert values(found.creators) == [
        *("Oyelaran Adebisi", "Xiadani Quispe", "Tuan Vo", "Ingibjorg Sveins", "Ann Lee")
    ]


def test_the_abstract_is_the_summary_with_or_without_its_label():
    assert paper().summary.value == ABSTRACT
    sheet = Sheet().title().line("Ann Lee", size=11, gap=10).line("Shore Institute", size=9)
    assert front(sheet.text(ABSTRACT, size=9, left=90, gap=14).body()).summary.value == ABSTRACT
    sheet = Sheet().title().line("Ann Lee", size=11, gap=10)
    assert front(sheet.text(passage(1, 2)).text(passage(2, 2))).summary is None


@pytest.mark.parametrize(
    ("line", "date", "cited"),
    [
        ("Journal of Shore Ecology 12 (2019) 45–67", "2019", "Journal of Shore Ecology|12||45-67"),
        ("Shore Ecol. (2019) 12:45–67", "2019", "Shore Ecol|12||45-67"),
        ("Tides 2019, 12, 345", "2019", "Tides|12||"),
        ("SHORE LETTERS, VOL. 12, NO. 3, MARCH 2019", "2019-03", "SHORE LETTERS|12|3|"),
        ("Shore Notes 12(3): 45-67, 2019", "2019", "Shore Notes|12|3|45-67"),
        ("Workshop on Tides, Bergen, June 3–5, 2019", "2019-06-03", "Workshop on Tides|||"),
        ("海岸学会誌 第12巻 第3号 2019年3月", "2019-03", "海岸学会誌|12|3|"),
        ("© 2019 The Authors", "2019", "|||"),
        ("Received 2 May 2018; accepted 9 June 2018; published 1 July 2018", "2018-07-01", "|||"),
        ("Received 2 May 2018; accepted 9 June 2018", "2018-06-09", "|||"),
        ("Downloaded from shore.example on 2 May 2021", None, "|||"),
        ("An earlier version appeared in the Workshop on Tides, 2015.", None, "|||"),
    ],
)
@pytest.mark.parametrize("where", ["masthead", "foot"])
def test_the_small_print_gives_the_date_and_the_venue(line, date, cited, where):
    found = paper(**{where: [line]})
    assert (found.date and found.date.value) == date
    parts = found.imprint.venue, found.imprint.volume, found.imprint.issue, found.imprint.pages
    assert "|".join(part.value if part else "" for part in parts) == cited
    assert (found.title.value, found.type.value) == (TITLE, "article")


@pytest.mark.parametrize(
    ("foot", "own"),
    [
        (["https://doi.org/10.1234/Shore.2019.7"], ["doi:10.1234/shore.2019.7"]),
        (["DOI: 10.1234/", "shore.2019.7"], ["doi:10.1234/shore.2019.7"]),
        (["Data availability: doi:10.5555/pools.1"], []),
        (["[1] B. Otter. Limpets. doi:10.5555/limpets"], []),
        (["doi:10.5555/limpets", "doi:10.5555/whelks"], []),
    ],
)
def test_only_the_works_own_doi_is_taken(foot, own):
    assert values(paper(foot=foot).imprint.identifiers) == own


def test_a_journal_that_is_named_only_over_the_next_page():
    first = Sheet().title().line("Ann Lee", gap=10).abstract().body()
    found = front(first, Sheet().line("Shore Notes 12(3): 45-67, 2019", size=8).body())
    assert values([found.imprint.venue, found.date]) == ["Shore Notes", "2019"]


def test_the_stamp_of_arxiv_gives_the_number_and_the_date():
    def stamped(canvas):
        Sheet().title().line("Ann Lee", gap=10).abstract().body()(canvas)
        canvas.rotate(90)
        canvas.drawString(300, -30, "arXiv:1907.01234v2  [q-bio.PE]  8 Aug 2019")

    found = front(stamped)
    assert values([*found.imprint.identifiers, found.date]) == ["arxiv:1907.01234", "2019-08-08"]


def test_a_journals_name_in_large_letters_is_not_the_title():
    sheet = Sheet().line("Journal of Shore Ecology", size=26).line("RESEARCH ARTICLE", size=12)
    found = front(sheet.title().line("Ann Lee", size=11, gap=10).abstract().body())
    assert values([found.title, found.imprint.venue]) == [TITLE, "Journal of Shore Ecology"]
    assert found.title.reason.startswith("page 1, ")


def test_nor_is_the_name_of_a_column():
    sheet = Sheet().line("Ebb", size=30, font=BOLD, left=60).title(font=ROMAN)
    assert front(sheet.line("Ann Lee", size=11, gap=10).body()).title.value == TITLE


def test_a_date_in_the_running_header_counts():
    pages = (Sheet().line("2010-07-16", left=470).title().body() for _ in range(2))
    assert front(*pages).date.value == "2010-07-16"


@pytest.mark.parametrize(
    "byline",
    [
        ["架空灯子^1^", "虚構一郎^2^"],
        ["架空 灯子・虚構 一郎"],
        ["架　空　灯　子　　　虚　構　一　郎"],
        ["○架空灯子（海浜大学），虚構一郎（海浜研究所）"],
    ],
)
def test_a_page_in_two_scripts_gives_each_person_once_and_both_titles(byline):
    sheet = Sheet().title("潮だまりにおける巻貝の計数").line(*byline, size=11, gap=10)
    sheet.title(size=14).line("Toko KAKU and Ichiro KYOKO", size=11, gap=8)
    found = front(sheet.text(f"あらまし　{JAPANESE_ABSTRACT}", size=9, left=90).body())
    assert [name.replace(" ", "") for name in values(found.creators)] == ["架空灯子", "虚構一郎"]
    assert values(found.other_names) == ["Toko KAKU", "Ichiro KYOKO"]
    assert values([found.title, *found.other_titles]) == ["潮だまりにおける巻貝の計数", TITLE]
    assert found.summary.value == JAPANESE_ABSTRACT


@pytest.mark.parametrize(
    ("cells", "names", "others"),
    [
        (["架空 灯子　Toko KAKU"], ["架空灯子"], ["Toko KAKU"]),
        (["架空 灯子†", "Toko Kaku"], ["架空灯子"], ["Toko Kaku"]),
        (["架空 灯子†", "John Smith†"], ["架空灯子", "JohnSmith"], []),
    ],
)
def test_two_scripts_in_one_row_are_one_person_only_if_the_name_could_be_japanese(
    cells, names, others
):
    found = paper((cells, 11), PLACE)
    assert [name.replace(" ", "") for name in values(found.creators)] == names
    assert values(found.other_names) == others


def test_authors_over_like_blocks_are_told_from_employers_that_look_like_people():
    sheet = Sheet().title()
    for name, employer in ("Oyelaran Adebisi", "Tidal Minds"), ("Ingibjorg Sveins", "Orla Mudd"):
        sheet.line(name, size=12, gap=14).line(employer, size=12).line("a@tide.example", size=12)
    found = front(sheet.abstract().body())
    assert values(found.creators) == ["Oyelaran Adebisi", "Ingibjorg Sveins"]


def test_the_cover_of_a_thesis_names_its_author_and_not_the_committee():
    cover = Sheet().line("UNIVERSITY OF NORTHMERE", size=17).title(gap=90)
    cover.line("by", gap=20).line("Xiadani Quispe", size=12, gap=10)
    cover.line("A thesis submitted for the degree of Doctor of Philosophy", gap=40)
    cover.line("Thesis committee:", gap=30).line("John Baker", size=12).line("Mary Stone", size=12)
    found = front(cover.line("May 2019", gap=40), Sheet().abstract())
    assert values([found.title, *found.creators, found.date, found.type, found.summary]) == [
        *(TITLE, "Xiadani Quispe", "2019-05", "thesis", ABSTRACT)
    ]


def test_the_cover_of_a_japanese_thesis():
    cover = Sheet().line("令和元年度 修士論文", size=24).title("潮だまりの巻貝の計数", gap=60)
    cover.line("指導教員 山田 太郎 教授", size=14, gap=90).line("海浜大学大学院", size=14, gap=60)
    found = front(cover.line("架空灯子", size=14, gap=20).line("令和2年2月3日提出", gap=30))
    assert values([found.title, *found.creators, found.date, found.type]) == [
        *("潮だまりの巻貝の計数", "架空灯子", "2020-02-03", "thesis")
    ]


@pytest.mark.parametrize("agency", ["海浜庁", "Northmere Coastal Agency"])
def test_an_agency_on_a_cover_is_the_creator(agency):
    cover = Sheet().title(gap=150).line("March 2021", size=12, gap=250)
    assert values(front(cover.line(agency, size=14, gap=20)).creators) == [agency]


@pytest.mark.parametrize("subtitle", ["Field Manual", "Winter Counts", "冬季調査"])
def test_a_subtitle_on_a_cover_is_nobody(subtitle):
    assert not front(Sheet().title(gap=150).line(subtitle, size=14, gap=10)).creators


def test_the_paper_counts_and_not_the_sheet_that_a_repository_puts_before_it():
    sheet = Sheet().line("Northmere Open Archive", size=20).title(size=14).line("Ann Lee", gap=9)
    sheet.line("To cite this version, see the record of the archive.", gap=30)
    own = Sheet().title().line("Ann Lee and Tuan Vo", size=11, gap=10).abstract().body()
    found = front(sheet, own)
    assert values([found.title, *found.creators]) == [TITLE, "Ann Lee", "Tuan Vo"]


def test_slides():
    slide = Sheet(720, 405).title(size=32).line("Xiadani Quispe", size=20, gap=30)
    found = front(slide.line("Shore Institute", size=16).line("4 June 2019", size=16, gap=20))
    assert values([found.title, *found.creators, found.date, found.type]) == [
        *(TITLE, "Xiadani Quispe", "2019-06-04", "slides")
    ]


def test_the_numbers_of_a_manuscripts_lines_are_no_part_of_it():
    sheet = Sheet().title().line("Ann Lee and Tuan Vo", size=11, gap=10).abstract().body()
    rows = sorted({y for _, y, *_ in sheet.marks}, reverse=True)
    sheet.marks += [(40, y, str(number), ROMAN, 10) for number, y in enumerate(rows, 1)]
    found = front(sheet)
    assert values([found.title, *found.creators]) == [TITLE, "Ann Lee", "Tuan Vo"]
    assert found.summary.value == ABSTRACT
    assert not any(map(str.isdigit, found.divisions[-1].text))


def test_a_font_whose_codes_only_look_like_ascii_is_reported():
    codes = "".join(random.Random(1).choices(string.printable[:94] + " " * 12, k=1200))
    with pytest.raises(Unreadable, match="fonts do not say which letters"):
        front(Sheet().text(codes))


def test_prism_and_dublin_core_in_xmp_count():
    packet = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
      <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
      <rdf:Description xmlns:p="http://prismstandard.org/namespaces/basic/3.0/" p:volume="12"
          xmlns:dc="http://purl.org/dc/elements/1.1/">
        <p:publicationName>Shore Notes</p:publicationName><p:coverDate>2019-03-04</p:coverDate>
        <p:startingPage>45</p:startingPage><p:endingPage>67</p:endingPage>
        <dc:identifier>doi:10.1234/Shore.7</dc:identifier>
        <dc:description>{ABSTRACT}</dc:description>
      </rdf:Description></rdf:RDF></x:xmpmeta>"""

    def page(canvas):
        Sheet().title().line("Ann Lee", gap=10).body().foot("© 2018 Shore Press")(canvas)
        canvas.setCatalogEntry("Metadata", PDFStream(content=packet))

    found = front(page)
    imprint = found.imprint
    assert values([*imprint.identifiers, imprint.venue, imprint.volume, imprint.pages]) == [
        *("doi:10.1234/shore.7", "Shore Notes", "12", "45-67")
    ]
    assert values([found.date, found.summary]) == ["2019-03-04", ABSTRACT]
