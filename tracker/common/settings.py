"""A game's settings page, built from its settings dataclass."""

from functools import cache
from typing import Any

from rules.settings import described
from rules.text import T, Text, Value
from tracker.engine.board import Viewpoint
from tracker.engine.kinds import COMMON, Context, GameKind, of
from tracker.engine.play import Play
from tracker.forms.fields import Field, Flag, Form, Whole, form_of
from tracker.models import SettingValue


class SettingsForm(Form):
    def clean(self) -> dict[str, Any]:
        """Only what was sent changes, so two people can edit different settings at once."""
        return {name: value for name, value in self.cleaned_data.items() if name in self.data}


@cache
def settings_form(kind: GameKind) -> type[Form]:
    controls: dict[str, Field] = {}
    for name, about in described(kind.defaults).items():
        default, label = getattr(kind.defaults, name), about.label.marked(about.standing)
        if isinstance(default, bool):
            controls[name] = Flag(label, default, help=about.help)
        else:
            controls[name] = Whole(label, about.low, about.high, default, help=about.help)
    return form_of(SettingsForm, **controls)


def shown(value: int | None, default: object) -> Value:
    if isinstance(default, bool):
        return T("yes") if value else T("no")
    return T("blank") if value is None else value


@COMMON.action(settings_form)
def save_settings(play: Play, **values: int | None) -> None:
    before, about = play.settings(play.kind.defaults), described(play.kind.defaults)
    for name, value in values.items():
        if value != getattr(before, name):
            row = play.first(SettingValue, name=name) or play.add(SettingValue(name=name))
            row.value = None if value is None else int(value)
            new = shown(value, getattr(play.kind.defaults, name))
            play.say(T("Setting “{name}”: {value}", name=about[name].label, value=new))
    of(play.game).check_settings(play)


@COMMON.panel("panels/settings.html", SettingValue)
def settings(view: Viewpoint) -> Context:
    about, current = described(view.kind.defaults), view.settings(view.kind.defaults)
    form = settings_form(of(view.game))(initial={name: getattr(current, name) for name in about}, auto_id="set-%s")
    groups: dict[Text, list[Any]] = {}
    for field in form:
        groups.setdefault(about[field.name].group, []).append(field)
    return {"groups": list(groups.items())}
