"""Team-mates who join by invitation, and so raise no alarm."""

from django.db.models import QuerySet
from django.utils import timezone

from rules.text import T
from tracker.engine import writing
from tracker.engine.taps import Denied
from tracker.models import EntryKind, Invitation, Seat
from tracker.seats import admission, seating

SPENT = T("This invitation has been used, has expired or was cancelled. Ask your team for another.")


def open_invitations(seat: Seat) -> QuerySet[Invitation]:
    return Invitation.objects.filter(seat=seat, guest="", expires__gt=timezone.now()).order_by("pk")


def usable_invitation(token: str, device: str) -> Invitation:
    """One that is still open, or that this same device has used."""
    found = Invitation.objects.select_related("seat__game").filter(token=token).first()
    if found is None or (found.guest != device and (found.guest or found.expires <= timezone.now())):
        raise Denied(SPENT, 410)
    return found


def accept(token: str, device: str) -> Seat:
    """A device that already has the seat does not use the invitation up."""
    with writing():
        seat = usable_invitation(token, device).seat
        if admission.add_visit(seat, device):
            if not Invitation.objects.filter(token=token, guest="").update(guest=device):
                raise Denied(SPENT, 410)
            seating.announce(
                seat,
                EntryKind.SYSTEM,
                lambda play: T("A team-mate joined {side} by invitation.", side=play.name_of(seat.role)),
            )
    return seat
