"""Claiming and settling the messages in the outbox, and the secrets that sign them."""

import secrets
import time
from base64 import b64encode
from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from core.errors import InputError, NotFoundError
from store.database import Database, upsert
from store.tables.access import TokenRow
from store.tables.messages import DeliveryRow, SigningSecretRow

OPEN = ("waiting", "sending")
SECRET_PREFIX = "whsec_"
# Its time has come, or the worker that was sending it has gone silent.
_IS_DUE = DeliveryRow.state.in_(OPEN) & (DeliveryRow.not_before <= bindparam("now", callable_=time.time))
_ANY_UNDER_WAY = select(DeliveryRow.id).where(_IS_DUE | (DeliveryRow.state == "sending")).limit(1)
_DUE_LONGEST = (
    select(DeliveryRow)
    .where(_IS_DUE, DeliveryRow.owner.not_in(bindparam("busy")))
    .order_by(DeliveryRow.not_before, DeliveryRow.number)
    .limit(1)
)


def any_under_way(session: Session) -> bool:
    """A retry that is not yet due does not count."""
    return session.scalar(_ANY_UNDER_WAY) is not None


def claim(database: Database, seconds: float, busy_owners: Collection[str] = ()) -> DeliveryRow | None:
    busy = {"busy": list(busy_owners)}
    with database.reading() as session:  # so that an idle worker takes no write lock
        if session.scalar(_DUE_LONGEST, busy) is None:
            return None
    with database.writing() as session:
        if row := session.scalar(_DUE_LONGEST.with_for_update(skip_locked=True), busy):
            row.state, row.attempts, row.not_before = "sending", row.attempts + 1, time.time() + seconds
    return row


def settle(session: Session, claimed: DeliveryRow, state: str, outcome: str, wait: float = 0) -> None:
    """The number of the attempt fences it: a worker that was taken over changes nothing."""
    own = update(DeliveryRow).filter_by(id=claimed.id, attempts=claimed.attempts, state="sending")
    session.execute(own.values(state=state, outcome=outcome, not_before=time.time() + wait))


def newest(session: Session, owner: str | None, limit: int, before: int | None = None) -> Sequence[DeliveryRow]:
    """Everyone's, without an `owner`."""
    query = select(DeliveryRow).order_by(DeliveryRow.number.desc()).limit(limit)
    query = query if owner is None else query.filter_by(owner=owner)
    return session.scalars(query if before is None else query.where(DeliveryRow.number < before)).all()


def send_again(session: Session, name: str, owner: str | None) -> DeliveryRow:
    row = session.scalar(select(DeliveryRow).filter_by(id=name).with_for_update())
    if row is None or owner not in (None, row.owner):
        raise NotFoundError("There is no such delivery.")
    if row.state == "sending":
        raise InputError("It is being sent now.")
    row.state, row.not_before = "waiting", time.time()
    return row


def is_revoked(session: Session, owner: str) -> bool:
    token = session.get(TokenRow, owner)
    return token is not None and token.digest is None


def signing_secret(session: Session, owner: str, *, replace: bool = False) -> str:
    """It is made when it is first needed."""
    new = {"secret": SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()}
    row = upsert(session, SigningSecretRow).values(owner=owner, **new)
    session.execute(
        row.on_conflict_do_update(index_elements=["owner"], set_=new) if replace else row.on_conflict_do_nothing()
    )
    return session.scalars(select(SigningSecretRow.secret).filter_by(owner=owner)).one()
