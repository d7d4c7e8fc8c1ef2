"""Files as players send them, made on the spot."""

import io
import struct
import zlib
from random import Random
from zipfile import ZipFile, ZipInfo

import pillow_heif
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from tests.players import soup

RED, BLUE = (200, 30, 30), (30, 30, 200)
PLACE = "Kept at home"
pillow_heif.register_heif_opener()


def named(name, data):
    return SimpleUploadedFile(name, data)


def vassal_log(seed=0, size=3000):
    """A VASSAL log is a ZIP file."""
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(ZipInfo("savedGame"), Random(seed).randbytes(size))
    return file.getvalue()


def picture(format_name="JPEG", size=(60, 40), **options):
    """Its left half is red, and its right half blue."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    image.save(file := io.BytesIO(), format_name, **options)
    return file.getvalue()


def photograph(format_name="JPEG", size=(60, 40)):
    """As a phone takes one upright: on its side, with a tag that says to turn it clockwise, and with its location."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, PLACE
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N", ExifTags.GPS.GPSLatitude: (54.0, 12.0, 0.0)}
    return picture(format_name, size, exif=exif.tobytes(), xmp=f"<x>{PLACE}</x>".encode(), comment=PLACE)


def black_png(width, height):
    """A whole, valid picture, which packs into very little."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    packer, row = zlib.compressobj(1), bytes(1 + -(-width // 8))
    rows = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    head = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def links_to_files(player):
    """The addresses of the files in a seat's whole log, oldest first."""
    return [link["href"] for link in reversed(soup(player.get("log/").text).select("a.sent-file"))]


def files_of(player):
    return [player.client.get(link).content for link in links_to_files(player)]
