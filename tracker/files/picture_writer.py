"""This program takes a picture on its input, and writes it again with a thumbnail. `pictures.py` runs it.

Only the pixels and their colour profile are carried over, so no location, camera or hidden thumbnail is.
"""

import io
import sys
from typing import Any

import msgspec
import pillow_heif
from PIL import Image, ImageOps

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF")
THUMBNAIL_SIZE, JPEG_QUALITY = (400, 400), 85
# A picture that this program wrote has no other entries in its `info`.
PLAIN_INFO = {"icc_profile", "transparency", "jfif", "jfif_version", "jfif_unit", "jfif_density"}


def encoded(picture: Image.Image, format_name: str) -> bytes:
    profile, file = picture.info.get("icc_profile"), io.BytesIO()
    picture.save(file, format_name, quality=JPEG_QUALITY, compress_level=4, icc_profile=profile)
    return file.getvalue()


def thumbnail_of(picture: Image.Image) -> bytes:
    """It shrinks the picture itself, which spares a copy of it."""
    if picture.mode not in ("RGB", "RGBA", "L"):
        picture = picture.convert("RGBA")
    picture.thumbnail(THUMBNAIL_SIZE)
    on_white = Image.new("RGBA", picture.size, "white")
    return encoded(Image.alpha_composite(on_white, picture.convert("RGBA")).convert("RGB"), "JPEG")


def rewrite(data: bytes, max_pixels: int, keep_if_plain: bool) -> dict[str, Any]:
    picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    if picture.width * picture.height > max_pixels:
        return {"problem": "pixels"}
    picture.load()
    format_name = "PNG" if picture.format == "PNG" or picture.has_transparency_data else "JPEG"
    if keep_if_plain and picture.format == format_name and picture.info.keys() <= PLAIN_INFO:
        return {"picture": data, "thumbnail": thumbnail_of(picture)}
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda grey: grey / 256).convert("L")
    elif picture.mode == "CMYK":
        picture = picture.convert("RGB")
        picture.info.clear()
    picture.info = {name: value for name, value in picture.info.items() if name in PLAIN_INFO}
    return {"picture": encoded(picture, format_name), "thumbnail": thumbnail_of(picture)}


def rewrite_or_explain(data: bytes, max_pixels: int, keep_if_plain: bool) -> dict[str, Any]:
    try:
        return rewrite(data, max_pixels, keep_if_plain)
    except MemoryError:
        return {"problem": "memory"}
    # Each format's decoder has errors of its own.
    except Exception:
        return {"problem": "damaged"}


if __name__ == "__main__":
    pillow_heif.register_heif_opener()
    # Our own limit stands in for the library's.
    Image.MAX_IMAGE_PIXELS = None
    answer = rewrite_or_explain(sys.stdin.buffer.read(), int(sys.argv[1]), sys.argv[2] == "keep")
    sys.stdout.buffer.write(msgspec.msgpack.encode(answer))
