"""What is drawn on a page, in the PDF's own space: strokes, fills, curves and images."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

Rect = tuple[float, float, float, float]
Colour = tuple[int, int, int]
_Point = tuple[float, float]

_THICKEST_RULE = 3.2
_MOST_SEGMENTS = 4000
"""A path with more is a picture."""
_ROUNDED_CORNER = 12.0


@dataclass
class Drawing:
    strokes: list[Rect] = field(default_factory=list)
    """Horizontal and vertical lines, and the thin rectangles that serve as such."""
    white_strokes: list[Rect] = field(default_factory=list)
    fills: list[tuple[Rect, Colour]] = field(default_factory=list)
    curves: list[Rect] = field(default_factory=list)
    """Around whatever is neither horizontal nor vertical."""
    images: list[Rect] = field(default_factory=list)
    overprints: list[Rect] = field(default_factory=list)
    """Around text that is printed twice to look bold. PDFium's text layer has it once."""


def read_drawing(page: Any) -> Drawing:
    drawing = Drawing()
    last_of_size: dict[tuple[float, float], Rect] = {}
    count = pdfium.FPDFPage_CountObjects(page)
    objects = (pdfium.FPDFPage_GetObject(page, i) for i in range(count))
    for kind, item, matrix in _flattened(objects, PdfMatrix()):
        x0, y0, x1, y1 = rect = _bounds(item, matrix)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            size = round(x1 - x0, 1), round(y1 - y0, 1)
            twin = last_of_size.get(size)
            if twin and abs(twin[0] - x0) + abs(twin[1] - y0) < min(1.5, size[0] / 2):
                drawing.overprints.append(rect)
            last_of_size[size] = rect
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            _add_path(drawing, item, matrix, rect)
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            (drawing.strokes if _is_thin(rect) else drawing.images).append(rect)
    return drawing


def _flattened(objects: Iterator[Any], matrix: PdfMatrix) -> Iterator[tuple[int, Any, PdfMatrix]]:
    for item in objects:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(item)
            parts = [pdfium.FPDFFormObj_GetObject(item, i) for i in range(count)]
            yield from _flattened(iter(parts), _matrix(item).multiply(matrix))
        else:
            yield kind, item, matrix


def _matrix(item: Any) -> PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, raw)
    return PdfMatrix.from_raw(raw)


def _bounds(item: Any, matrix: PdfMatrix) -> Rect:
    x0, y0, x1, y1 = ctypes.c_float(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPageObj_GetBounds(item, x0, y0, x1, y1)
    return _between(matrix.on_point(x0.value, y0.value), matrix.on_point(x1.value, y1.value))


def _between(a: _Point, b: _Point) -> Rect:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])


def _is_thin(rect: Rect) -> bool:
    return min(rect[2] - rect[0], rect[3] - rect[1]) <= _THICKEST_RULE


def _colour(getter: Any, item: Any) -> Colour | None:
    """None if it is transparent."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not getter(item, red, green, blue, alpha):
        return 0, 0, 0
    return (red.value, green.value, blue.value) if alpha.value else None


def _is_white(colour: Colour) -> bool:
    return min(colour) >= 252


def _add_path(drawing: Drawing, path: Any, matrix: PdfMatrix, bounds: Rect) -> None:
    if pdfium.FPDFPath_CountSegments(path) > _MOST_SEGMENTS:
        drawing.curves.append(bounds)
        return
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
    fill = _colour(pdfium.FPDFPageObj_GetFillColor, path) if filled.value else None
    stroke = _colour(pdfium.FPDFPageObj_GetStrokeColor, path) if stroked.value else None
    for points in _outlines(path, _matrix(path).multiply(matrix)):
        xs, ys = zip(*points, strict=True)
        rect = min(xs), min(ys), max(xs), max(ys)
        if _is_thin(rect):
            _add_strokes(drawing, [rect], stroke or fill)
        elif sides := _straight_sides(points):
            _add_strokes(drawing, sides, stroke)
            if fill and not _is_white(fill):
                drawing.fills.append((rect, fill))
        elif stroke or fill:
            drawing.curves.append(rect)


def _add_strokes(drawing: Drawing, rects: list[Rect], colour: Colour | None) -> None:
    if colour:
        (drawing.white_strokes if _is_white(colour) else drawing.strokes).extend(rects)


def _outlines(path: Any, matrix: PdfMatrix) -> list[list[_Point]]:
    outlines: list[list[_Point]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(pdfium.FPDFPath_CountSegments(path)):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not outlines or pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return [points for points in outlines if len(points) > 1]


def _straight_sides(points: list[_Point]) -> list[Rect]:
    """The sides of an outline of horizontals and verticals, round corners allowed; else none."""
    sides: list[Rect] = []
    straight = slanted = 0.0
    for a, b in pairwise(points):
        short, long = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
        if short <= 0.5:
            sides.append(_between(a, b))
            straight += long
        elif long > _ROUNDED_CORNER:
            return []
        else:
            slanted += long
    return sides if slanted < 0.15 * straight else []
