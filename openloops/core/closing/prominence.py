"""How much each sentence of a reply stands out."""

from openloops.core.closing.cues.cue import ANYWHERE, AT_END, IN_BODY, IN_BRIEF, IN_PROSE
from openloops.core.closing.sentences import HEADING, PROSE, Sentence
from openloops.core.text import word_set

# In sentences: a reply that is all ending, and how far back its ending reaches otherwise.
_TERSE, _NEAR = 3, 6
_SPEAKERS = word_set("i you your")
_NOTES = word_set("""
    note notes caveat caveats important warning heads limitations however but concerns observations
    status verification validation testing
""")
# Headings over steps that describe the product and ask nothing.
_MANUALS = word_set("usage use works flow example examples features behavior behaviour")


def prominences_of(sentences: list[Sentence]) -> list[int]:
    """For each sentence, one of the levels that `cues.py` names."""
    spoken = [sentence for sentence in sentences if sentence.words]
    if len(spoken) <= _TERSE:
        return [IN_BRIEF] * len(sentences)
    at_end = IN_BRIEF if len(spoken) <= _NEAR else AT_END
    near_end = spoken[-_NEAR:][0].line
    levels, noted, manual = [], False, False
    for sentence in sentences:
        late, last = sentence.line >= near_end, sentence.block == spoken[-1].block
        personal = not _SPEAKERS.isdisjoint(sentence.words)
        if sentence.role in (PROSE, HEADING):
            noted = not _NOTES.isdisjoint(sentence.words[:3])
            manual = sentence.role == HEADING and not _MANUALS.isdisjoint(sentence.words[:5])
            if late and (last or noted):
                levels.append(at_end)
            else:
                early = sentence.line == spoken[0].line
                levels.append(IN_PROSE if late or early or noted or personal else IN_BODY)
        elif manual:
            levels.append(ANYWHERE)
        elif noted or personal:
            levels.append(at_end if noted and last else IN_PROSE)
        else:
            levels.append(IN_BODY if late else ANYWHERE)
    return levels
