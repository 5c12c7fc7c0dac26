import subprocess
import sys

import pytest

from openloops.core.closing.detect import languages_of
from openloops.core.closing.matching import NO_TABLE, table_for
from openloops.core.closing.sentences import split_sentences


@pytest.mark.parametrize(
    ("text", "languages"),
    [
        ("Shall I commit?", ["english"]),
        ("Fixed the `de` locale. The title is now 日本語 in Japan.", ["english", "english"]),
        ("Done. Il reste la migration, que vous devez lancer.", ["french", "french"]),
        ("Todo listo. Los cambios están en la rama.", ["spanish", "spanish"]),
        ("Pronto. Os testes não passam ainda.", ["portuguese", "portuguese"]),
        ("Fertig. Die Tests sind grün.", ["german", "german"]),
        ("## 変更内容\n修正しました。", ["japanese", "japanese"]),
        ("修复完成。", ["chinese"]),
        ("수정했습니다.", ["korean"]),
        ("Готово, все тесты проходят.", ["russian"]),
    ],
)
def test_each_sentence_gets_its_language(text, languages):
    assert languages_of(split_sentences(text)) == languages


@pytest.mark.parametrize(
    "text",
    [
        "Ho corretto il bug, ma non ho ancora fatto la migrazione.",
        "Готово, усі тести проходять, і зміни збережено.",
        "Het is klaar, maar je moet nog de sleutel vervangen.",
        "تم الإصلاح",
    ],
)
def test_a_neighbour_is_not_read_with_the_wrong_table(text):
    assert {table_for(name) for name in languages_of(split_sentences(text))} == {NO_TABLE}


def test_a_table_is_imported_only_when_its_language_is_met():
    script = """
import sys
from openloops.core.closing import loops_in
tables = lambda: sorted({m.split(".")[4] for m in sys.modules if ".closing.cues." in m})
print(tables())
loops_in("Fixed the parser. All tests pass.")
print(tables())
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines() == ["[]", "['english']"]
