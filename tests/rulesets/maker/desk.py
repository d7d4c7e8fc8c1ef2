"""The maker's page over HTTP, doing what its script does."""

import json
from urllib.parse import urlencode

from django.test import Client

from tests.players import soup, words


class Desk:
    def __init__(self, path="/make/", client=None, redraw="/make/redraw/"):
        self.client, self.redraw = client or Client(), redraw
        reply = self.client.get(path)
        assert reply.status_code == 200
        self.page = soup(reply.text)

    def boxes(self):
        form, found = self.page.find(id="draft"), {}
        for box in form.select("[name]"):
            if box.name == "select":
                found[box["name"]] = (box.find(selected=True) or box.option)["value"]
            elif box.name == "textarea":
                found[box["name"]] = box.text
            elif box.get("type") not in ("radio", "checkbox") or box.has_attr("checked"):
                found[box["name"]] = box.get("value", "on")
        for table in form.select("[data-cells]"):
            rows = ("\t".join(cell["value"] for cell in row.select("input")) for row in table.select("tr"))
            found[table["data-cells"]] = "\n".join(rows)
        return found

    def send(self, boxes=None, trial=None, **more):
        values = {"draft": json.dumps(self.boxes() | (boxes or {})), "trial": urlencode(trial or {})} | more
        reply = self.client.post(self.redraw, values, headers={"HX-Request": "true"})
        assert reply.status_code == 200, reply.text
        self.page = soup(reply.text)
        return self

    def paste(self, text, **boxes):
        return self.send({"paste": text} | boxes, command="paste")

    def answers(self):
        return self.page.select(".asked button")

    def answer(self, said):
        """Taps the first answer whose words hold these."""
        return self.send(command=next(each for each in self.answers() if said in words(each))["data-command"])

    def press(self, name):
        button = self.page.find("button", {"aria-label": name}) or self.page.find(
            lambda tag: tag.name == "button" and words(tag) == name
        )
        return self.send(command=button["data-command"])

    @property
    def cells(self):
        return [[cell["value"] for cell in row.select("input")] for row in self.page.select(".cells tr")]

    def problem(self, section=""):
        return " ".join(words(each) for each in self.page.select(f"#draft {section} .problem"))

    @property
    def source(self):
        return self.page.select_one("#finish [name=source]")["value"]

    def finish(self, **values):
        return self.client.post("/make/finish/", {"source": self.source} | values)
