"""The pages of an image file, in shades of grey and as a viewer shows them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps

from ingest.errors import Unreadable
from ingest.readers.ocr.scan import LONGEST_SIDE

MOST_PIXELS = 80_000_000
_TOO_LARGE = f"the image is over the limit of {MOST_PIXELS // 10**6} million pixels"


@contextmanager
def opened(file: bytes | Path) -> Iterator[Image.Image]:
    stream = io.BytesIO(file) if isinstance(file, bytes) else file
    try:
        with Image.open(stream, formats=("PNG", "JPEG", "TIFF")) as image:
            yield image
    except Image.DecompressionBombError as error:
        raise Unreadable(_TOO_LARGE) from error
    except (OSError, EOFError, SyntaxError, TypeError, ValueError) as error:  # Pillow raises all
        raise Unreadable("the image is damaged or cut short") from error


def page_count(image: Image.Image) -> int:
    """The further frames of a PNG or a JPEG are an animation or previews."""
    return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def render_frame(file: bytes | Path, number: int, side: int = LONGEST_SIDE) -> Image.Image:
    with opened(file) as image:
        image.seek(number - 1)
        scale = min(1, side / max(image.size))
        # A JPEG is decoded at a fraction of its size, in a fraction of the time.
        image.draft("L", (int(scale * image.width) or 1, int(scale * image.height) or 1))
        if image.width * image.height > MOST_PIXELS:
            raise Unreadable(_TOO_LARGE)
        across, down = map(float, image.info.get("dpi", (0, 0)))
        ImageOps.exif_transpose(image, in_place=True)
        page = _grey(image)
    if down and 1.5 < across / down < 2.5:  # a fax has half as many rows to the inch
        page = page.resize((page.width, round(page.height * across / down)))
    page.thumbnail((side, side), Image.Resampling.BOX)
    return page


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        return image.convert("I").point(lambda shade: shade / 256).convert("L")
    if not image.has_transparency_data:
        return image.convert("L")
    paper, ink = Image.new("L", image.size, "white"), image.convert("RGBA")
    paper.paste(ink.convert("L"), mask=ink.getchannel("A"))
    return paper
