"""Two models change places on the disk, each with its training folder."""

import os
from dataclasses import dataclass
from pathlib import Path

from freshner.errors import InputError
from freshner.io.manifests import real_path
from freshner.io.writing.folders import Folder, replace_folders
from freshner.model.external import is_external
from freshner.model.folder import require_vacant
from freshner.model.layout import training_path
from freshner.model.model import AnyModel, Model, info


@dataclass(frozen=True)
class Swap:
    a: Path
    b: Path

    @classmethod
    def of(cls, a: AnyModel, b: AnyModel) -> "Swap":
        """Refuses at once what could not be swapped."""
        swap = cls(_folder(a), _folder(b))
        if real_path(swap.a) == real_path(swap.b):
            raise InputError("is both models. `swap=True` needs two folders.", str(swap.a))
        return swap

    def make(self, a_name: str, b_name: str) -> None:
        """All four folders or none. The names are those of the models that were tested."""
        folders = []
        for path, name, to in ((self.a, a_name, self.b), (self.b, b_name, self.a)):
            training, tagger = _files(training_path(real_path(path))), _files(real_path(path))
            if info(_folder(path)).name != name:
                raise InputError("was replaced during the test. Run it again.", str(path))
            folders += [
                Folder(real_path(training_path(real_path(to))), training, private=True),
                Folder(real_path(to), tagger),
            ]
        replace_folders(*folders)


def _folder(model: AnyModel) -> Path:
    if isinstance(model, Model) or is_external(os.fspath(model)):
        raise InputError("`swap=True` needs the folders of two freshner models.")
    info(path := Path(model).expanduser())
    require_vacant(path, force=True)
    return path


def _files(folder: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in folder.iterdir()} if folder.exists() else {}
