import re
from math import isqrt
from pathlib import Path

from PIL import Image

from tests.benchmarks.figures import Figure
from tests.benchmarks.workshop import call_inside, say

SAMPLES = [
    *(("PNG", mode) for mode in ("RGBA", "P", "LA", "I;16")),
    *(("JPEG", "RGB"), ("JPEG", "CMYK"), ("progressive", "CMYK")),
    *(("WEBP", "RGBA"), ("GIF", "P"), ("TIFF", "CMYK"), ("AVIF", "RGBA")),
]


def write_sample(kind, mode):
    """As many pixels as are allowed."""
    from campaign.files.pictures import MOST_PHOTO_PIXELS, MOST_PIXELS

    side, name = isqrt(MOST_PHOTO_PIXELS if kind == "JPEG" else MOST_PIXELS), f"sample.{kind.lower()}"
    options = {
        "progressive": {"format": "JPEG", "progressive": True},
        "TIFF": {"compression": "tiff_lzw"},
        "AVIF": {"speed": 10},
    }
    Image.new(mode, (side, side)).save(name, **options.get(kind, {}))
    return name


def read_megabytes(key):
    return int(re.search(rf"{key}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def weigh_shrinking(name):
    from campaign.files.pictures import shrink_picture

    before = read_megabytes("VmRSS")
    with Path(name).open("rb") as file:
        shrink_picture(file)
    return read_megabytes("VmHWM") - before


def measure(workshop):
    home, added = workshop.install(), {}
    for sample in SAMPLES:
        added[sample] = call_inside(
            home, "pictures.weigh_shrinking", call_inside(home, "pictures.write_sample", *sample)
        )
        say(f"{sample}: {added[sample]:.0f} MB")
    yield Figure(
        "Memory that the costliest picture adds, against the allowance", max(added.values()), 250, "MB", at_most=1
    )
