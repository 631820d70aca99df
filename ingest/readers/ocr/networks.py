"""The two PP-OCR networks in RapidOCR's wheel: one marks text in a picture, one reads a line.

They are run directly, as RapidOCR's own pipeline downloads what it misses, and is slower.
"""

import os
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""Shades of grey, from 0 to 255."""

LINE_HEIGHT = 48
STRIDE = 32
"""The sides of a picture for `text_map` are multiples of it."""
_FINDER, _READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"


class Guess(NamedTuple):
    text: str
    confidence: float


def text_map(picture: Pixels) -> Pixels:
    """For each pixel, the probability that it lies in the core of a line."""
    return _run(_FINDER, picture)[0]  # type: ignore[no-any-return]


def read_line(strip: Pixels) -> Guess:
    """The network gives a letter or a blank for each step; a letter may last several steps."""
    scores = _run(_READER, strip)
    best = scores.argmax(axis=1)
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    text = "".join(_alphabet()[index] for index in best[steps]).strip()
    return Guess(text, float(scores[steps, best[steps]].mean()) if text else 0.0)


def _run(network: str, picture: Pixels) -> Pixels:
    shades = picture.astype(np.float32) / 127.5 - 1
    answer: Pixels = _session(network).run(None, {"x": np.stack([shades] * 3)[None]})[0][0]
    return answer


@cache
def _alphabet() -> list[str]:
    letters = _session(_READER).get_modelmeta().custom_metadata_map["character"]
    return ["", *letters.splitlines(), " "]


@cache
def _session(network: str) -> Any:
    # Unless this is set before it loads, ONNX Runtime reports its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # each core has its worker
    options.enable_cpu_mem_arena = False  # an arena never gives back what the largest page took
    options.log_severity_level = 3
    path = str(files("rapidocr") / "models" / network)
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
