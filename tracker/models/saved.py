"""Has the base model for whatever a browser or a console saves for its later games, such as a scenario."""

from collections.abc import Sequence
from itertools import count
from typing import Any, ClassVar

from django.db import models
from django.utils import timezone

from tracker.models.games import Console


class SavedItem(models.Model):
    """A subclass adds `item`, a foreign key to what is saved. Removing the row leaves the item and its link working."""

    item: Any
    objects: ClassVar[Any] = models.Manager()
    # A row belongs to one of these two.
    device = models.CharField(max_length=32, blank=True, db_index=True)
    console = models.ForeignKey(Console, null=True, on_delete=models.CASCADE, related_name="+")
    # This is blank unless the item has been renamed, or numbered to tell it from another.
    name = models.CharField(max_length=80, blank=True, default="")
    # This is null for a row that is older than the column.
    saved = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        abstract = True

    @classmethod
    def held_by(cls, device: str, consoles: Sequence[Console] = ()) -> models.QuerySet[Any]:
        """Returns the rows of a browser and of its consoles, the latest first."""
        rows: models.QuerySet[Any] = cls.objects.order_by("-pk")
        return rows.filter(models.Q(device=device) | models.Q(console__in=consoles))

    @classmethod
    def add(cls, item: Any, device: str, console: Console | None = None) -> None:
        """An item that is already saved moves to the front, with the name and the date that it had."""
        row = cls.held_by(device).filter(item=item).first()
        if row is None:
            row = cls.objects.model(item=item, device=device)
            row.name = row.free_name()
        cls.held_by(device, [console] if console else []).filter(item=item).delete()
        cls.objects.create(item=item, device=device, name=row.name, saved=row.saved)
        if console:
            cls.objects.create(item=item, console=console, name=row.name, saved=row.saved)

    @property
    def shown_name(self) -> str:
        return self.name or self.item.name

    def listed_with(self) -> models.QuerySet[Any]:
        """Returns the rows that are offered beside this one."""
        return self.held_by(self.device)

    def free_name(self) -> str:
        """Returns blank if no other row has the item's name, and otherwise a name such as "My rulebook (2)"."""
        name, taken = self.item.name, {row.shown_name for row in self.listed_with().select_related("item")}
        if name not in taken:
            return ""
        return next(numbered for number in count(2) if (numbered := f"{name[:72]} ({number})") not in taken)
