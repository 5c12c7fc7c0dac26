"""What can lie between a name and its value, and how surely that makes the value a literal."""

from openloops.core.scrub.ordinary_words import is_ordinary
from openloops.core.scrub.values import Syntax, Value, read_value
from openloops.core.text import regex

_CLOSERS = r"""(?:\\{0,3}["'`]|[*\]]){0,4}"""
_MARKUP = r"(?:\*{1,2} +|\*\*(?!\*))?(?:\*\*(?!\*))?"
_BLANKS = r"[ \t]{0,40}"
_ASIDE = r" (?:for|of|on|to|from|I|we|you|they|has(?! been))(?: [^\s:]{1,40}){1,7}?"
_TYPED = (
    r"""(?:["'/\])} ]|i(?=[),])){1,8}(?:\s{0,20}\.(?:fill|type|send_?[kK]eys|setValue|typeText"""
    r"""|pressSequentially)\(|, with: )(?=["'])"""
)
# Code gives a variable a default, compares it, or passes a string on to it.
_LATER_STRING = (
    r"""(?:["'\])]{0,3}(?: \?: | or | !==? | \{ |, default ?= ?|\.unwrap_or\(|\.equals\("""
    r"""|\.to(?:Be|Equal)\(|(?:\.clear\(\))?\.(?:type|typeText)\()|: str = Field\((?:default=)?"""
    r"""|, setPassword\] = useState\(| As String = )(?=["'])"""
)
_ALONE = r"(?=\S+(?<!:)(?:\r?\n|$))"

# The links are tried in order. Each row has text that must be near for the link to match (which
# mostly saves compiling it), the link's pattern, and the syntax that it makes.
_LINKS = (
    # A shell gives a variable a default, or code gives it a fallback.
    (":-", r":-", Syntax.SETTING),
    (":=", r":=(?=[^\s}]{1,80}\})", Syntax.SETTING),
    ("|| ", r"""["'\])]{0,3} \|\| (?=["'])""", Syntax.ASSIGNED),
    ("?? ", r"""["'\])]{0,3} \?\? (?=["'])""", Syntax.ASSIGNED),
    ("", _LATER_STRING, Syntax.ASSIGNED),
    # Test code types the value into a field that it finds by the name.
    ("", _TYPED, Syntax.ASSIGNED),
    # The value is a field of its own, as in Kubernetes, XML, Terraform and CloudFormation.
    ("alue", r"""\\?["']?,?(?:\s|\\n){0,40}\\?["']?[Vv]alue\\?["']? ?[:=] ?""", Syntax.SETTING),
    ("</name>", r"</name>\s{0,40}<value>", Syntax.SETTING),
    (":value=", r"""\" \w{1,12}:value=""", Syntax.SETTING),
    ('": {', r"""\": \{[^{}]{0,80}?"(?:value|defaultValue|default)": ?""", Syntax.ASSIGNED),
    ('" {', r"""\" \{[^{}]{0,180}?\bdefault {1,12}= """, Syntax.ASSIGNED),
    ("</key>", r"</key>\s{0,40}<string>", Syntax.SETTING),
    ("Type:", r":\r?\n(?: +\w+: .{1,60}\n){1,3} +Default: ", Syntax.ASSIGNED),
    (
        ">",
        r"""(?: \w{1,12}="[^"]{0,40}"|["'])?>(?:<!\[CDATA\[)?(?=[^<\n]{1,160}(?:</|$))""",
        Syntax.SETTING,
    ),
    # The name is that of an array of characters.
    ("] = ", r"\[\d{0,3}\] = ", Syntax.ASSIGNED),
    # A type comes first.
    (" = ", r"(?:\??:)? &?[A-Za-z][\w.\[\]| ]{1,24} = (?=[bfr]?[\"'])", Syntax.ASSIGNED),
    # The value is a YAML block.
    ("\n", r": [|>][+-]?\r?\n[ \t]{1,40}", Syntax.SETTING),
    # The value is in a fence or on the next line.
    (
        "\n",
        r"(?:[*`]{0,2}(?: is)?:\*{0,2}|\*\*)\r?\n\s{0,40}(?:```\w{0,9}\n)?" + _ALONE,
        Syntax.BESIDE,
    ),
    (
        "",
        rf"{_CLOSERS}(?: \([\w ]{{1,20}}\)\**)?{_BLANKS}(?::=|=>|={{1,3}}|[:：](?![:?])(?:__)?)"
        + _BLANKS
        + _MARKUP,
        Syntax.ASSIGNED,
    ),
    (" │ ", r" {1,40}│ {1,40}", Syntax.TOLD),
    (" | ", _CLOSERS + r" {1,40}\| {1,40}" + _MARKUP, Syntax.BESIDE),
    # The value is the next argument of a call.
    ("", r"""(?:\\?["'], ?|\()(?=\\?["'])""", Syntax.BESIDE),
    (
        "",
        _CLOSERS + rf"(?:'s(?! [a-z]+\b)|(?:{_ASIDE})?"
        r"(?: (?:is|was|(?:has been|is|was) (?:now|still|just|(?:set|reset|changed) to)):?)) "
        r"(?!(?:now|still|just|set|reset|changed) )" + _MARKUP,
        Syntax.TOLD,
    ),
    (
        "",
        _CLOSERS + r"(?: (?:(?:set |reset |changed )?to|->|→|—|-):?"
        rf"|{_ASIDE}(?::| to))?[ \t]{{1,40}}{_MARKUP}",
        Syntax.BESIDE,
    ),
)
_SIGN_WITHIN = 48
_LONGEST_LINK = 240

# After these, `name value` is a setting: a Dockerfile, a .netrc, a command that stores one.
_SETTERS = (
    r"(?:\bENV |#define |\bsetx |\b[Ss]et[Ee]nv |\bfastcgi_param |\bset -g?x "
    r"|\b(?:config|configure) set [\w./:]*|\bmachine \S+\s+(?:login \S+\s+)?|\n\s*login \S+\s+)$"
)
_SETTING_CALLS = (
    r"""(?i:\b(?:set\w*|put|define|getenv|environ\.get))\(\\?["'][\w.]{0,40}$"""
    r"""|\.(?:fill|type)\(["'][^\s,]{0,30}$"""
)
_SQL_USER = r"(?i:\b(?:with|user \S+|role \S+|login|encrypted)) $"
_DIRECTIVES = ("requirepass", "masterauth", "rootpw", "bindpw")
# A plain word follows a flag in a sentence about the flag, too.
_ABOUT_A_FLAG = r"(?:\b(?:[Tt]he|an?|no|[Uu]se|[Pp]ass|and|or|[Aa]dd|[Ii]f|[Ww]hen) |`)$"
# After these, `password word` is as good as "the password is word".
_INTRODUCES_A_PASSWORD = r"(?:\b(?:with|has|using|and)(?: the)? |\(|, |\n(?:\d\.|-) )$"
_AFTER_A_USER = r"(?:[Uu]ser(?:name)?|\bas|[Ll]ogin):? \S+(?:(?:,| and| with| /)? (?:the )?|\n)$"


def linked_value(text: str, before: str, name: str, end: int) -> tuple[Value, Syntax] | None:
    """The value given to `name`, which follows the text `before` and ends at `end`."""
    ahead = text[end : end + _LONGEST_LINK]
    near = ahead[:_SIGN_WITHIN]
    for sign, link, syntax in _LINKS:
        if sign in near and (match := regex(link).match(ahead)):
            value = read_value(text, end + match.end())
            if value is None:
                return None
            if _is_setting(before, name, match[0], value, text[value.end : value.end + 2]):
                return value, Syntax.SETTING
            if syntax is Syntax.BESIDE and _is_told(before, name, match[0], value):
                return value, Syntax.TOLD
            return value, syntax
    return None


def _is_setting(before: str, name: str, link: str, value: Value, after: str) -> bool:
    """Whether the value is surely a literal, as in an env file, and neither code nor prose."""
    if link == "=":
        in_a_call = after.startswith(")") or after.strip() == "," or before.endswith(("(", ", "))
        return name.isupper() or not (in_a_call or before.endswith(("self.", "this.")))
    if link == ": ":
        return name.isupper() and "_" in name and after in (", ", " }") and before.endswith(" ")
    if "|" in link:
        return name.isupper() and value.quote == "`"
    if link == "(":
        return name.startswith(("set", "with", "Set", "With"))
    if link.rstrip().endswith(","):
        return name.startswith("--") or bool(regex(_SETTING_CALLS).search(before))
    if not link.isspace():
        return False
    if name.startswith("-"):
        runs_on = is_ordinary(value.text) and after[:1] == " " and after[1:].islower()
        return not runs_on and not regex(_ABOUT_A_FLAG).search(before[-8:])
    if value.quote == "'" and regex(_SQL_USER).search(before):
        return True
    if name in _DIRECTIVES:
        return not before.endswith(" ") or before.endswith(("  ", "set ", "SET "))
    return bool(regex(_SETTERS).search(before))


def _is_told(before: str, name: str, link: str, value: Value) -> bool:
    """Whether a loose link says as much as "is" does: "I set the password to X"."""
    if link == " to ":
        return bool(regex(r"\b(?i:set|reset|changed) [\w `]{0,24}$").search(before))
    if link.endswith("to "):
        return True
    if link != " ":
        return False
    if value.is_string and name.lower().endswith(("password", "psk")):
        return True
    if name.lower() == "password" and regex(_INTRODUCES_A_PASSWORD).search(before[-16:]):
        return len(value.text) >= 8 or bool(value.quote)
    return bool(regex(_AFTER_A_USER).search(before))
