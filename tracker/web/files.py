"""Replies that the browser saves."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(name: str, content: str, media: str, ending: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{slugify(name) or 'staffwork'}-{ending}")}
    return HttpResponse(content, f"{media}; charset=utf-8", headers=headers)
