"""Who is curating. This belongs to the person, not to any one project."""

import getpass
import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from curator_app.domain.errors import CuratorError
from curator_app.files.atomic import replacing
from curator_app.files.folders import data_folder

_ORCID = re.compile(r"\d{4}-\d{4}-\d{4}-\d{3}[\dX]")
_GROUP = re.compile(r"[A-Za-z][A-Za-z0-9_.-]*")


@dataclass(frozen=True, slots=True)
class Preferences:
    """``curator`` is a name or an ORCID. ``process_relation`` is the group's choice for process terms, if any."""

    curator: str = ""
    group: str = ""
    process_relation: str = ""

    @property
    def contributor(self) -> str:
        """The curator as GPAD names one; empty without an ORCID."""
        orcid = _ORCID.search(self.curator.upper())
        return f"orcid:{orcid.group()}" if orcid else ""

    @property
    def signature(self) -> str:
        """For the history: until the curator gives a name, their login."""
        with suppress(KeyError, OSError):
            return self.curator or getpass.getuser()
        return ""


def check_group(group: str) -> str:
    if not _GROUP.fullmatch(group):
        raise CuratorError(f"“{group}” cannot name a group: give the short name that GO knows, such as MGI or UniProt.")
    return group


def _path() -> Path:
    return data_folder() / "preferences.json"


def load_preferences() -> Preferences:
    with suppress(OSError, ValueError, TypeError):
        return Preferences(**json.loads(_path().read_bytes()))
    return Preferences()


def save_preferences(preferences: Preferences) -> None:
    with replacing(_path()) as stream:
        stream.write(json.dumps(asdict(preferences), indent=2).encode())
