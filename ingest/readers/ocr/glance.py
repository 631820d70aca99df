"""Whether a picture may be a page, told without the networks, in a few milliseconds."""

import cv2
import numpy as np
from PIL.Image import Image

from ingest.readers.ocr.networks import Pixels
from ingest.readers.ocr.strips import resized

GLANCE = 1000
"""The longer side, in pixels, at which a picture is looked at."""
_FEWEST_RUNS = 4
_LEAST_SHARE = 0.2


def may_be_a_page(page: Image) -> bool:
    """Print is small dark marks on an even ground, and much of it joins up into thin runs."""
    cv2.setNumThreads(0)
    scale = min(1, GLANCE / max(page.size))
    picture = resized(np.asarray(page), *(max(1, round(side * scale)) for side in page.size))
    ground = cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))
    ink = (picture < 0.8 * ground - 5).astype(np.uint8)
    return _has_runs(ink) or _has_runs(np.ascontiguousarray(ink.T))


def _has_runs(ink: Pixels) -> bool:
    across = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, 41), np.uint8))
    rules = np.maximum(across, cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((41, 1), np.uint8)))
    joined = cv2.morphologyEx(ink - rules, cv2.MORPH_CLOSE, np.ones((1, 11), np.uint8))
    _, _, width, height, area = cv2.connectedComponentsWithStats(joined)[2][1:].T
    runs = (height >= 4) & (width >= 3 * height) & (area > 0.25 * width * height) & (height <= 60)
    return bool(runs.sum() >= _FEWEST_RUNS and area[runs].sum() > _LEAST_SHARE * area.sum())
