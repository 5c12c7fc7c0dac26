"""The tables for French, German, Portuguese, Russian and Spanish."""

import time
import unicodedata
from importlib import import_module

import pytest

from openloops.core.closing import loops_in
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.matching import table_for
from openloops.core.loops.find import loops_of_session
from openloops.core.text import regex
from tests.benchmarks.closings import score, share
from tests.training.closings.european import LANGUAGES, replies
from tests.transcripts import exchange, session_of

# In each language: a reply with a secret to rotate, a small request, and the reply to that.
TWO_TURNS = {
    "french": (
        "Clé déplacée. Il faut révoquer l'ancienne clé Stripe.",
        "corrige le titre",
        "C'est fait.",
    ),
    "german": (
        "Verschoben. Du musst den alten Stripe-Key rotieren.",
        "ändere den Titel",
        "Erledigt.",
    ),
    "portuguese": (
        "Movi a chave. Você precisa revogar a chave da Stripe.",
        "corrija o título",
        "Feito.",
    ),
    "russian": ("Перенёс. Нужно отозвать старый ключ Stripe.", "поправь заголовок", "Готово."),
    "spanish": (
        "Moví la clave. Tienes que rotar la clave de Stripe.",
        "corrige el título",
        "Listo.",
    ),
}
# Each loop in French, German, Portuguese, Russian and Spanish, by its rule, weight and topic.
LOOPS = {
    ("set-secret", "must", "secret"): """
        Il vous faudra définir `MAPS_KEY` sur le serveur.
        Sie müssen `MAPS_KEY` auf dem Server setzen.
        Você vai precisar definir `MAPS_KEY` no servidor.
        Вам нужно задать `MAPS_KEY` на сервере.
        Tendrá que definir `MAPS_KEY` en el servidor.
    """,
    ("migrate", "must", "migrate"): """
        N'oublie pas de lancer la migration.
        Vergiss nicht, die Migration auszuführen.
        Não se esqueça de rodar a migração.
        Не забудь применить миграцию.
        No olvides ejecutar la migración.
    """,
    ("redeploy", "must", "deploy"): """
        Vous devez redéployer le worker.
        Sie müssen den Worker neu deployen.
        Você precisa refazer o deploy do worker.
        Вам нужно передеплоить воркер.
        Tienes que volver a desplegar el worker.
    """,
    ("untested", "routine", "tests"): """
        Je n'ai pas lancé les tests.
        Ich habe die Tests nicht ausgeführt.
        Eu não rodei os testes.
        Тесты я не запускал.
        No he ejecutado las pruebas.
    """,
    ("not-shipped", "routine", "push"): """
        La branche n'est pas poussée.
        Der Branch ist nicht gepusht.
        Eu não fiz push da branch.
        Ветку я не пушил.
        No he hecho push de la rama.
    """,
    ("failed-step", "must", "push"): """
        Le push a été refusé par le serveur.
        Der Push wurde vom Server abgelehnt.
        O push foi recusado pelo servidor.
        Пуш отклонён сервером.
        El push fue rechazado por el servidor.
    """,
}


def without_accents(text):
    text = text.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "ё": "е"}))
    return regex("[à-ü]").sub(lambda found: unicodedata.normalize("NFD", found[0])[0], text)


def shares(items):
    return {name: share(counts) for name, counts in score(items, by="set")["all"].items()}


@pytest.mark.parametrize("language", LANGUAGES)
def test_written_replies(language):
    figures = shares(replies(language))
    assert figures["buried"] == 0
    assert figures["cleared"] >= 0.8
    assert figures["must listed"] >= 0.85
    assert figures["must quoted"] >= 0.9
    assert figures["needlessly listed"] <= 0.1


@pytest.mark.parametrize("language", LANGUAGES)
def test_written_replies_without_their_accents(language):
    items = [item | {"text": without_accents(item["text"])} for item in replies(language)]
    figures = shares(items)
    assert figures["buried"] == 0
    assert figures["cleared"] >= 0.65
    assert figures["must listed"] >= 0.8


@pytest.mark.parametrize(
    ("expected", "text"),
    [(key, text.strip()) for key, texts in LOOPS.items() for text in texts.strip().splitlines()],
)
def test_a_loop_has_the_rule_weight_and_topic_that_it_has_in_english(expected, text):
    assert [(loop.rule, loop.weight, loop.topic) for loop in loops_in(text)] == [expected]


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("comment vider le cache ?", "Lance `make clean`, puis relance le serveur."),
        ("wie leere ich den Cache?", "Führe `make clean` aus und starte den Server neu."),
        ("como limpo o cache?", "Rode `make clean` e depois reinicie o servidor."),
        ("как очистить кеш?", "Запустите `make clean`, а затем перезапустите сервер."),
        ("¿cómo vacío la caché?", "Ejecuta `make clean` y luego reinicia el servidor."),
    ],
)
def test_steps_are_a_loop_unless_they_answer_how_to(prompt, text):
    assert loops_in(text, prompt) == []
    assert [loop.kind for loop in loops_in(text)] == ["handoff"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_secret_to_rotate_outlives_a_small_request(language):
    first, prompt, reply = TWO_TURNS[language]
    session = session_of([*exchange(first, "Stripe"), *exchange(reply, prompt)])
    [loop] = loops_of_session(session)
    assert (loop.weight, loop.topic, "Stripe" in loop.text) == ("must", "secret", True)


@pytest.mark.parametrize(
    ("pattern", "text", "matches"),
    [
        ("clé", "la cle", True),
        ("cl[é]", "la cle", False),
        ("clé", "le cycle", False),
        ("prüfe~", "bitte pruefen", True),
        ("lance .. export", "lance aussi l'export", True),
        ("lance .. export", "lance tout, sauf l'export", False),
        ("<start>ajoute", "✅ ajoute un test", True),
        ("<start>ajoute", "il ajoute un test", False),
        ("<start>ajoute", "CODE: ajoute un test", False),
        ("<verb> tout", "teste tout", True),
        ("reste<end>", "reste (2)", True),
        ("reste<end>", "reste ici", False),
    ],
)
def test_the_notation(pattern, text, matches):
    wording = Wording({"verb": "lance\nteste"}, {}, {}, {}, {})
    assert bool(regex(wording.expand(pattern)).search(text)) == matches


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_words_are_left_without_a_row(language):
    package, table = import_module(f"openloops.core.closing.cues.{language}"), table_for(language)
    assert set(package.REQUESTS | package.UNFINISHED) <= {row.rule for row in table.language.cues}
    assert set(package.HEADINGS) <= {row.rule for row in table.language.headings}
    assert set(package.REPORTS) <= {row.rule for row in table.language.done}


@pytest.mark.parametrize("language", LANGUAGES)
def test_one_endless_sentence_is_read_in_linear_time(language):
    words = regex(r"[\s.?!]+").sub(" ", " ".join(item["text"] for item in replies(language)))

    def seconds(copies):
        start = time.process_time()
        loops_in(words * copies)
        return time.process_time() - start

    seconds(1)  # The patterns are compiled on first use.
    assert seconds(16) < 12 * seconds(4)


@pytest.mark.parametrize(
    "text",
    [
        "Actualicé el controlador. En producción todavía falta definir la ruta.",
        "Ich habe den Handler angepasst. Wenn das so passt, ziehe ich die übrigen Module nach.",
        "Я обновил обработчик. Если подход устраивает, перенесу остальные модули.",
        "J'ai mis à jour le contrôleur. Deux tests sont toujours au rouge.",
        "J'ai mis à jour le contrôleur. J'ai laissé l'export de côté.",
    ],
)
def test_a_loop_after_a_report_of_work_is_listed(text):
    assert [loop for loop in loops_in(text) if loop.weight != "optional"]
