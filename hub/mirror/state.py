"""Which state of which hub a mirror shows. A ledger cannot tell that another has pushed since."""

import re

from hub.errors import HubError
from hub.mirror.remote import Remote
from hub.store.history import History
from hub.vocabulary import DCTERMS, HUB_IRI

STATE = f"{HUB_IRI}state"
_MARK = re.compile(r'"metahub ([\w ]*:\d+)"')


def claim(remote: Remote, history: History, *, overwrite: bool) -> None:
    """Note the hub's state in the mirror, unless that shows one which the hub never had."""
    response = remote.send("GET", STATE, may_miss=True, headers={"Accept": "text/turtle"})
    marks = _MARK.findall(response.text) if response.is_success else []
    if not (overwrite or all(map(history.includes, marks))):
        raise HubError(
            f"{remote.url} holds the mirror of another hub, or changes that this one lacks; "
            "--overwrite replaces it"
        )
    if marks != [history.mark]:
        triple = f'<{STATE}> {DCTERMS.identifier} "metahub {history.mark}" .\n'
        remote.send("PUT", STATE, content=triple, headers={"Content-Type": "text/turtle"})
