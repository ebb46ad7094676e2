"""Who may do what: roles, and the tokens that carry them."""

import getpass
import hashlib
import json
import secrets
from typing import Literal as Constant
from typing import NamedTuple, TypeAlias

from ..checking.violations import Refused, Violation
from ..errors import refusal
from ..store.interface import Store

Role: TypeAlias = Constant["reader", "writer", "admin"]
ROLES: tuple[Role, ...] = ("reader", "writer", "admin")

_AREA = "tokens"


class Actor(NamedTuple):
    name: str
    role: Role

    def require(self, role: Role, purpose: str) -> None:
        if ROLES.index(self.role) < ROLES.index(role):
            message = f"a {self.role} may not {purpose}"
            hint = f"ask for the role {role}"
            raise Refused([Violation("forbidden", "error", "", None, None, message, hint, "roles")])


def local_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run as a user that has no name.
        return "local"


def _hash(token: str) -> str:
    # A token is 256 random bits, so there is nothing for a slow hash to protect.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Tokens:
    """The store keeps only a hash of each token. A revoked one stays, with no holder."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def _all(self) -> dict[str, Actor | None]:
        with self._store.reading():
            held = self._store.settings(_AREA).items()
        return {key: Actor(*json.loads(holder)) if holder else None for key, holder in held}

    def were_issued(self) -> bool:
        return bool(self._all())

    def holders(self) -> list[Actor]:
        return sorted(actor for actor in self._all().values() if actor)

    def holder(self, token: str) -> Actor | None:
        return self._all().get(_hash(token))

    def issue(self, actor: Actor) -> str:
        token = "ot_" + secrets.token_urlsafe(32)
        with self._store.writing():
            if any(each.name == actor.name for each in self.holders()):
                raise refusal("exists", actor.name, "this name has a token", "revoke it first")
            self._store.set(_AREA, _hash(token), json.dumps(actor))
        return token

    def revoke(self, name: str) -> None:
        with self._store.writing():
            keys = [key for key, actor in self._all().items() if actor and actor.name == name]
            if not keys:
                raise refusal("not-found", name, "this name has no token")
            self._store.set(_AREA, keys[0], "")
