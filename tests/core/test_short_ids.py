from hypothesis import given
from hypothesis import strategies as st

from openloops.core.ids import alias, named_by, short_id, short_ids

OPENCODE = "ses_d28d34984ffeabb4OztlZ00yPJ"
CLINE = "1798906765324_xj4si"
UUID_7 = "019d3f2a-1b2c-7d3e-8f40-5a6b7c8d9e0f"
UUID_4 = "3c480084-0bec-4ee3-a530-e96a1170273a"


def test_an_alias_never_changes():
    assert [short_id(one, "any") for one in (OPENCODE, CLINE, UUID_7)] == [
        "2365f3f3",
        "1704595b",
        "0b788798",
    ]


def test_the_ids_of_claude_code_and_codex_are_shown_by_their_start():
    twin = UUID_7.replace("1b2c", "1f00")
    agents = {UUID_4: "claude", UUID_7: "codex", twin: "codex"}
    assert set(short_ids(agents, agents).values()) == {"3c480084", "019d3f2a-1b", "019d3f2a-1f"}


def test_a_short_id_stays_as_sessions_begin_in_the_same_second():
    for first, agent in ((OPENCODE, "opencode"), (CLINE, "cline"), (UUID_7, "pi")):
        agents = dict.fromkeys((first, *(f"{first[:-3]}{n:03}" for n in range(1000))), agent)
        shorts = short_ids(agents, agents)
        assert shorts[first] == short_id(first, agent)
        assert {len(short) for short in shorts.values()} == {8}


def test_an_alias_grows_where_it_meets_another_name():
    other = alias(OPENCODE)[:8] + UUID_4[8:]
    assert [len(short) for short in short_ids([OPENCODE, other]).values()] == [9, 9]


@given(
    st.sets(st.from_regex(r"ses_d28d34984ffe[ab]{1,4}|17989067653[0-9]{2}_[xy]", fullmatch=True))
)
def test_each_short_id_names_its_own_session_alone(sessions):
    for session, short in short_ids(sessions).items():
        assert named_by(short, sessions) == [session]
