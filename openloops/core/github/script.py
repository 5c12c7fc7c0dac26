"""Reads a predicate's shell syntax into a tree, which shows what decides its exit status.

The tree is used only to cast doubt on a result. It is the command's own text that runs.
"""

import re
from collections import deque
from collections.abc import Sequence
from typing import Literal, NamedTuple

from openloops.core import shell_tokens
from openloops.core.text import word_set

_OPERATORS = word_set("&& || | |& ; ;; & ( )") | {"\n"}
_CLOSERS = word_set("then elif else fi do done esac } ) ;;")
_SHELLS = word_set("sh bash zsh dash")
# These only start another program, and it is the other that gives the answer.
_LAUNCHERS = word_set("env timeout xargs nice nohup time exec command")
_LAUNCHER_OPTION = re.compile(r"-.*|\d.*|\{\}")
_ASSIGNMENT = re.compile(r"\w+=")
_REDIRECTION = re.compile(r"[\d&]?(?:>>?|<+)(?!\()(&[\d-]?)?")


class Command(NamedTuple):
    """One call of a program or a builtin."""

    program: str  # As it was typed, with any folder. It is empty for a bare assignment.
    arguments: Sequence[str] = ()  # Without their quotes.
    typed: str = ""  # All of it, with quotes and redirections.
    substitutions: Sequence["Script"] = ()

    @property
    def name(self) -> str:
        return self.program.rpartition("/")[2]


class Block(NamedTuple):
    """Commands in braces, in a subshell, or in an `if`, a `case` or a loop."""

    kind: Literal["braces", "subshell", "if", "case", "loop"]
    # In an `if`, each body but that of `else` has a condition. A `case` has one for its subject.
    conditions: Sequence["Script"]
    bodies: Sequence["Script"]
    has_default: bool = False  # It has an `else`, or the pattern `*`.


class Pipeline(NamedTuple):
    stages: Sequence[Command | Block]
    negated: bool
    then: str  # The operator after it: `&&`, `||`, `&` or `;`.


Script = Sequence[Pipeline]


def parse(text: str) -> Script:
    """Text that is not valid shell is read as far as it makes sense."""
    reader = _Reader(text)
    script = reader.script()
    while reader.take():  # A closing word that closes nothing is skipped.
        script += reader.script()
    return script


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens: deque[str] = deque()
        for token in shell_tokens.tokens(text):
            if token == ";" and self._tokens and self._tokens[-1] == ";":
                self._tokens[-1] = ";;"
            else:
                self._tokens.append(token)

    def peek(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def take(self) -> str:
        return self._tokens.popleft() if self._tokens else ""

    def skip(self, *tokens: str) -> bool:
        """Take the next token if it is one of these."""
        return self.peek() in tokens and bool(self.take())

    def take_through(self, *ends: str) -> list[str]:
        """The tokens before the next of `ends`, which is taken too."""
        taken = []
        while (token := self.take()) and token not in ends:
            taken.append(token)
        return taken

    def script(self) -> list[Pipeline]:
        """The pipelines up to the next closing word, which is left for the caller."""
        pipelines = []
        while self.peek() and self.peek() not in _CLOSERS:
            if not self.skip(";", "\n", "&", "&&", "||"):
                pipelines.append(self._pipeline())
        return pipelines

    def _pipeline(self) -> Pipeline:
        negated = self.skip("!")
        stages = [self._stage()]
        while self.skip("|", "|&"):
            stages.append(self._stage())
        then = self.take() if self.peek() in ("&&", "||", "&") else ";"
        return Pipeline(stages, negated, then)

    def _stage(self) -> Command | Block:
        if self.peek() == "[[":  # Operators inside it belong to the test.
            return _command([*self.take_through("]]"), "]]", *self._words()])
        if block := self._block():
            self._words()  # These are the block's redirections.
            return block
        return _command(self._words())

    def _words(self) -> list[str]:
        words = []
        while self.peek() and self.peek() not in _OPERATORS:
            words.append(self.take())
        return words

    def _body(self, closer: str) -> Script:
        body = self.script()
        self.skip(closer)
        return body

    def _block(self) -> Block | None:
        if self.skip("("):
            return Block("subshell", [], [self._body(")")])
        if self.skip("{"):
            return Block("braces", [], [self._body("}")])
        if self.skip("while", "until"):
            return Block("loop", [self._body("do")], [self._body("done")])
        if self.skip("for"):
            return Block("loop", _substitutions(self.take_through("do")), [self._body("done")])
        if self.skip("if"):
            return self._if()
        if self.skip("case"):
            return self._case()
        return None

    def _if(self) -> Block:
        conditions, bodies = [self._body("then")], [self.script()]
        while self.skip("elif"):
            conditions.append(self._body("then"))
            bodies.append(self.script())
        has_else = self.skip("else")
        if has_else:
            bodies.append(self.script())
        self.skip("fi")
        return Block("if", conditions, bodies, has_else)

    def _case(self) -> Block:
        subject = _substitutions(self.take_through("in"))
        bodies, has_default = [], False
        while self.peek() and not self.skip("esac"):
            has_default |= "*" in self.take_through(")")
            bodies.append(self._body(";;"))
        return Block("case", subject, bodies, has_default)


def _substitutions(words: Sequence[str]) -> list[Script]:
    return [parse(text) for word in words for text in shell_tokens.substitutions(word)]


def _command(tokens: Sequence[str]) -> Command | Block:
    words = [shell_tokens.unquoted(word) for word in _without_redirections(tokens)]
    program, *arguments = _without_launchers(words) or [""]
    command = Command(program, arguments, " ".join(tokens), _substitutions(tokens))
    if command.name in _SHELLS:
        for index, option in enumerate(arguments[:-1]):
            if re.fullmatch(r"-[a-z]*c", option):
                options = " ".join(arguments[: index + 1])
                return Block("subshell", [], [parse(f"set {options}; {arguments[index + 1]}")])
    return command


def _without_redirections(tokens: Sequence[str]) -> list[str]:
    if tokens and tokens[0] == "[[":
        return list(tokens)  # Inside it, < and > compare.
    words, is_target = [], False
    for token in tokens:
        if redirection := _REDIRECTION.fullmatch(token):
            is_target = redirection[1] in (None, "&")  # `2>&1` names its own target.
        elif is_target:
            is_target = False
        else:
            words.append(token)
    return words


def _without_launchers(words: Sequence[str]) -> Sequence[str]:
    """The words from the one that names the program that does the work."""
    launched = False
    for index, word in enumerate(words):
        looks_up = word == "command" and list(words[index + 1 : index + 2]) in (["-v"], ["-V"])
        if word in _LAUNCHERS and not looks_up:
            launched = True
        elif not (_ASSIGNMENT.match(word) or (launched and _LAUNCHER_OPTION.fullmatch(word))):
            return words[index:]
    return []
