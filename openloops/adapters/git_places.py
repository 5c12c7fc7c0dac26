"""Finding the repository in which a session worked, also after its worktree was removed."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openloops.adapters.git_files import WorkTree, is_local, with_home, work_tree_of
from openloops.core.loops.git.changes import Edit
from openloops.core.projects import composed, repository_of

_NESTED_WORKTREE = r".*/\.(?:claude/)?worktrees/[^/]+"


class Workplace(NamedTuple):
    top: str  # The top folder of the session's work tree, which may be gone.
    tree: WorkTree  # That work tree or, if it is gone, another one of its repository.
    is_guess: bool = False  # Only a folder's name suggests that this is its repository.

    @property
    def is_gone(self) -> bool:
        return self.top != self.tree.top


class Located(NamedTuple):
    place: Workplace | None
    edits: tuple[Edit, ...]  # Those in that work tree, from its top folder.
    edited_elsewhere: bool
    looked_at: list[str]  # If none of these folders changes, neither does the answer.


class RepositoryFinder:
    """It remembers each folder's work tree, since many sessions share a few folders."""

    def __init__(self, folders_by_project: Mapping[str, Sequence[str]]) -> None:
        self._folders_by_project = folders_by_project
        self._trees: dict[str, WorkTree | None] = {}
        self._looked_at: list[str] = []

    def locate(self, project: str, folders: Sequence[str], edits: Sequence[Edit]) -> Located:
        """`folders` are the session's own as its digest has them, the one it started in first."""
        self._looked_at = []
        folders = [with_home(folder) for folder in folders]
        placed = []
        for edit in edits:
            path = os.path.join(folders[0], with_home(edit.path))
            if is_local(path) and (place := self._place_of_file(path, project, folders)):
                inside = os.path.relpath(os.path.realpath(path), place.top).replace(os.sep, "/")
                if not inside.startswith(("../", ".git/")):
                    placed.append((place, Edit(composed(inside), edit.at)))
        of_folders = (self._place(folder, project) for folder in reversed(folders))
        chosen = placed[-1][0] if placed else next(filter(None, of_folders), None)
        own = tuple(edit for place, edit in placed if place == chosen)
        return Located(chosen, own, len(own) < len(placed), self._looked_at)

    def _place_of_file(self, path: str, project: str, folders: Sequence[str]) -> Workplace | None:
        nested = re.match(_NESTED_WORKTREE, os.path.dirname(path))
        around = [one for one in folders if path.startswith(os.path.join(one, ""))]
        if nested:
            around = [one for one in around if one.startswith(nested[0])] or [nested[0]]
        if around and (place := self._place(max(around, key=len), project)) and place.is_gone:
            return place
        # An agent's plans and memory lie in hidden folders of the home, which some keep in git.
        if not around and path.startswith(os.path.expanduser(os.path.join("~", "."))):
            return None
        tree = self._tree(os.path.dirname(path))
        if tree and (around or not _is_home(tree.top)):
            self._looked_at.append(tree.top)
            return Workplace(tree.top, tree)
        return None

    def _place(self, folder: str, project: str) -> Workplace | None:
        if not is_local(folder):
            return None
        top, tree = os.path.realpath(folder), self._watched_tree(folder)
        main = repository_of(folder)
        if main and (main_tree := self._watched_tree(main)) and tree in (None, main_tree):
            return Workplace(top, main_tree)
        if os.path.isdir(folder):
            return Workplace(tree.top, tree) if tree else None
        if tree and not _is_home(tree.top):
            return Workplace(tree.top, tree)  # Only a subfolder is gone.
        parent, name = os.path.split(folder)
        same_project = map(with_home, self._folders_by_project.get(project, ()))
        # `shop-refunds` is often a worktree of the `shop` beside it.
        beside = [name[: match.start()] for match in re.finditer(r"(?<=\w)[-_.]", name)]
        for other in (*same_project, *(os.path.join(parent, one) for one in (project, *beside))):
            if os.path.isdir(other) and (tree := self._tree(other)) and not _is_home(tree.top):
                self._looked_at.append(other)
                # A project differs from its folder's name only where that folder was a worktree.
                return Workplace(top, tree, is_guess=project == name)
        self._looked_at += [os.path.join(parent, one) for one in (project, *beside)]
        return None

    def _watched_tree(self, folder: str) -> WorkTree | None:
        self._looked_at.append(folder)
        return self._tree(folder)

    def _tree(self, folder: str) -> WorkTree | None:
        if folder not in self._trees:
            self._trees[folder] = work_tree_of(folder)
        return self._trees[folder]


def _is_home(folder: str) -> bool:
    return folder == os.path.realpath(os.path.expanduser("~"))
