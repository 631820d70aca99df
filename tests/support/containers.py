"""Zip and tar files, books and notebooks, from {name: text or bytes}."""

import io
import json
import tarfile
import zipfile


def _bytes(body):
    return body.encode() if isinstance(body, str) else body


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return packed.getvalue()


def tar_of(files, compression="", encoding="utf-8"):
    options = {"format": tarfile.GNU_FORMAT, "encoding": encoding}
    with tarfile.open(None, f"w:{compression}", packed := io.BytesIO(), **options) as archive:
        for name, body in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(_bytes(body))
            archive.addfile(entry, io.BytesIO(_bytes(body)))
    return packed.getvalue()


def epub_of(chapters, metadata="", spine=None, others=None):
    items = "".join(
        f'<item id="c{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(chapters)
    )
    items += '<item id="toc" href="toc.xml" properties="nav"/>'
    order = "".join(f'<itemref idref="c{n}"/>' for n in spine or range(len(chapters)))
    package = f"""<package xmlns="http://www.idpf.org/2007/opf"
        xmlns:opf="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <metadata>{metadata}</metadata><manifest>{items}</manifest><spine>{order}</spine></package>"""
    container = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
        <rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>"""
    pages = {
        f"OPS/{name}": f"<html><head><title/><script/></head><body>{body}</body></html>"
        for name, body in chapters.items()
        if body is not None
    }
    fixed = {"mimetype": "application/epub+zip", "META-INF/container.xml": container}
    return zip_of(fixed | {"OPS/book.opf": package} | pages | (others or {}), zipfile.ZIP_STORED)


def notebook_of(*cells, **metadata):
    """A string is a Markdown cell."""
    cells = [{"cell_type": "markdown", "source": c} if isinstance(c, str) else c for c in cells]
    return json.dumps({"nbformat": 4, "metadata": metadata, "cells": cells}).encode()
