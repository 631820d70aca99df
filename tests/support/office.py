"""Small office files of every format."""

import io
import struct
from html import escape

import docx
import openpyxl
import pptx
import xlwt
from pptx.util import Inches

from tests.support.containers import zip_of
from tests.support.outlook import compound_file

_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_NAMESPACES = " ".join(
    f'xmlns:{prefix}="{_ODF}:{prefix}:1.0"'
    for prefix in ("office", "text", "table", "draw", "presentation", "style", "fo", "meta")
)


def saved(file):
    file.save(stream := io.BytesIO())
    return stream.getvalue()


def compound(streams):
    return compound_file({name: data.ljust(4096, b"\0") for name, data in streams.items()})


def summary(title, author):
    """The properties of a compound file, as Japanese Windows writes them."""
    values = [struct.pack("<II", 2, 932)]
    for text in (title, author):
        data = text.encode("cp932") + b"\0"
        values.append(struct.pack("<II", 30, len(data)) + data + bytes(-len(data) % 4))
    places = [32 + sum(map(len, values[:n])) for n in range(4)]
    section = struct.pack("<8I", places[3], 3, 1, places[0], 2, places[1], 4, places[2])
    kind = bytes.fromhex("e0859ff2f94f6810ab9108002b27b3d9")
    header = struct.pack("<HH20xI16sI", 0xFFFE, 0, 1, kind, 48)
    return {"\x05SummaryInformation": header + section + b"".join(values)}


def doc(paragraphs, streams=None, encrypted=False):
    text = "".join(f"{paragraph}\r" for paragraph in paragraphs)
    pieces = struct.pack("<BIIIHIH", 2, 16, 0, len(text), 0, 1024, 0)
    header = bytearray(1024)
    struct.pack_into("<HH6xH", header, 0, 0xA5EC, 0xC1, 0x1204 | 0x100 * encrypted)
    for offset, value in {32: 14, 62: 22, 76: len(text), 152: 93, 422: len(pieces)}.items():
        struct.pack_into("<H", header, offset, value)
    main = bytes(header) + text.encode("utf-16-le")
    return compound({"WordDocument": main, "1Table": pieces, **(streams or {})})


def ppt(slides):
    def record(kind, data, version=0):
        return struct.pack("<HHI", version, kind, len(data)) + data

    def text(role, words):
        return record(3999, struct.pack("<I", role)) + record(4000, words.encode("utf-16-le"))

    texts = b"".join(
        record(1011, struct.pack("<5I", n + 2, 0, 2, n + 256, 0)) + text(0, title) + text(1, body)
        for n, (title, body) in enumerate(slides)
    )
    return compound({"PowerPoint Document": record(1000, record(4080, texts, 15), 15)})


def word(paragraphs):
    file = docx.Document()
    for paragraph in paragraphs:
        file.add_paragraph(paragraph)
    return saved(file)


def rtf(paragraphs):
    text = "".join(f"{paragraph}\\par\n" for paragraph in paragraphs)
    letters = (c if c.isascii() else f"\\u{ord(c)}?" for c in text)
    return ("{\\rtf1\\ansi " + "".join(letters) + "}").encode()


def presentation(slides, notes="", table=(), **properties):
    """The notes and the table are on the last slide."""
    file = pptx.Presentation()
    for number, (title, body) in enumerate(slides):
        slide = file.slides.add_slide(file.slide_layouts[min(number, 1)])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    if notes:
        slide.notes_slide.notes_text_frame.text = notes
    if table:
        shape = slide.shapes.add_table(len(table), len(table[0]), *[Inches(4)] * 4)
        for y, row in enumerate(table):
            for x, text in enumerate(row):
                shape.table.cell(y, x).text = text
    for name, value in {"title": "", **properties}.items():
        setattr(file.core_properties, name, value)
    return saved(file)


def workbook(sheets, merges=()):
    """A merge is (top, bottom, left, right), from 0, on the last sheet."""
    file = openpyxl.Workbook()
    file.remove(file.active)
    file.properties.creator = None
    for name, rows in sheets.items():
        sheet = file.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for top, bottom, left, right in merges:
        sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    return file


def xlsx(sheets, merges=()):
    return saved(workbook(sheets, merges))


def xls(sheets, merges=()):
    file, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="D/M/YY")
    for name, rows in sheets.items():
        sheet = file.add_sheet(name, cell_overwrite_ok=True)
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                sheet.write(y, x, value, *[day] * hasattr(value, "year"))
    for merge in merges:
        sheet.merge(*merge)
    return saved(file)


def opendocument(kind, body, styles="", meta="", manifest="<manifest/>"):
    def part(xml):
        dc = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
        return f"<office:document {_NAMESPACES} {dc}>{xml}</office:document>"

    return zip_of(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "content.xml": part(
                f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
            ),
            "styles.xml": part(styles),
            "meta.xml": part(meta),
            "META-INF/manifest.xml": manifest,
        }
    )


def _paragraphs(texts):
    return "".join(f"<text:p>{escape(str(text))}</text:p>" for text in texts)


def odt(paragraphs):
    return opendocument("text", _paragraphs(paragraphs))


def odp(slides, notes="", table=()):
    def frame(role, text):
        box = f"<draw:text-box>{_paragraphs(text.splitlines())}</draw:text-box>"
        return f'<draw:frame presentation:class="{role}">{box}</draw:frame>'

    pages = [frame("title", title) + frame("outline", body) for title, body in slides]
    pages[-1] += f"<draw:frame>{_table('', table)}</draw:frame>"
    pages[-1] += f"<presentation:notes>{frame('notes', notes)}</presentation:notes>"
    return opendocument("presentation", "".join(f"<draw:page>{p}</draw:page>" for p in pages))


def ods(sheets, merges=()):
    return opendocument("spreadsheet", "".join(_table(*each, merges) for each in sheets.items()))


def _table(name, rows, merges=()):
    spans = {(top, left): (end - top + 1, right - left + 1) for top, end, left, right in merges}

    def cell(y, x, value):
        said = 'table:number-rows-spanned="{}" table:number-columns-spanned="{}"'
        said = said.format(*spans.get((y, x), (1, 1)))
        if hasattr(value, "year"):
            said, value = f'{said} office:date-value="{value}"', f"{value:%d.%m.%y}"
        return f"<table:table-cell {said}>{_paragraphs([value or ''])}</table:table-cell>"

    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    cells = ("".join(cell(y, *each) for each in enumerate(row)) for y, row in enumerate(rows))
    xml = "".join(f"<table:table-row>{row}{padding}</table:table-row>" for row in cells)
    xml += f'<table:table-row table:number-rows-repeated="1000000">{padding}</table:table-row>'
    return f'<table:table table:name="{name}">{xml}</table:table>'
