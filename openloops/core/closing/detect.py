"""Which language each sentence of a reply is in, judged by its script and its small words."""

from collections import Counter
from functools import cache
from itertools import groupby

from openloops.core.closing.sentences import ITEM, Sentence
from openloops.core.text import regex, word_set

ENGLISH, UNKNOWN = "english", ""

_ENGLISH = word_set("""
    the and that it with this are not you now have from which be when but if or were does they
    there what its both each into only done fixed added updated passes passed removed committed
    pushed created your should would been can ran succeeded checks pass shall
""")
# English shares these with its neighbours, so they prove nothing.
_SHARED = word_set("a i in on no is to an as was so for of at all by has will")
# Common words that are neither English nor usual in code, under the name of their table in
# `cues/`. A word may stand under several languages.
_SMALL_WORDS = {
    "spanish": """
        el la los las un una unos del al de en es está están con por para pero que qué se y ya hay
        más muy sin como cuando si sí lo su sus tu este esta esto estos ahora aún todavía también
        todo todos todas falta faltan debes puedes quieres necesitas he ha han fue son listo hecho
        cambios archivo archivos pruebas pasan corregido añadido agregado actualizado pendiente
        pendientes próximos siguientes pasos queda quedan nada sigue puedo solo hacer después antes
        le les ni hasta desde cada otro otra ese esa eso aquí así porque donde dónde cuál cómo bien
        tiene tienes tienen puede debe hace quiere usted tus mi gracias aunque entonces
        línea nuevo nueva prueba página botón función funciona falla fallan estoy voy dime avísame
        arreglado eliminado creado cambiado completado ejecuta ejecutar rama clave subido
    """,
    "portuguese": """
        os um uma uns da dos das na nas nos ao aos de em é está estão com por para mas que se e já
        há mais muito sem como quando não sim seu sua este esta isso isto agora ainda também tudo
        todos todas falta faltam você precisa pode quer foi foram são pronto feito alterações
        arquivo arquivos testes passam passaram corrigido corrigi adicionado adicionei atualizado
        pendente pendentes próximos passos nada posso só fazer depois antes pelo pela ou concluído
        à às numa nem até cada outro outra esse essa aqui assim porque onde qual bem tem têm
        deve vou estou eu seus suas meu então linha novo nova teste página botão função funciona
        falha falham criei atualizei removi removido criado alterado rode rodar chave ficou fica
        enviado executado continua falhando funcionando
    """,
    "french": """
        le la les un une des du de au aux en est sont et pas ne vous tu dans avec sur que qui je il
        elle nous ce cette ces pour par mais ou où été être encore reste faut tout tous toutes très
        c'est j'ai n'est n'ai qu'il d'un d'une maintenant déjà aussi votre vos ton ta sans fait si
        terminé terminée corrigé ajouté fichier fichiers passent prochaines étapes voici rien à ça
        aucun aucune veux peux dois doit après avant se
        ont sera était peut pouvez devez voulez moi toi leur cela donc puis comme quand bien
        désormais toujours depuis chaque quel quelle voilà merci ligne nouveau nouvelle bouton
        étape mis mise jour supprimé modifié créé échoue fonctionne clé vais suis besoin vers
        créée ajoutée corrigée poussé
    """,
    "german": """
        der die das den dem des und ist sind nicht ich du sie wir es noch mit für auf ein eine einen
        einem einer wurde wurden wird werden bitte muss musst müssen aber zu zum zur im von vom bei
        nach wenn dass oder auch jetzt alle alles kein keine habe hat haben kann kannst soll sich
        fertig erledigt behoben hinzugefügt geändert datei änderungen nächste schritte offen nur
        läuft laufen nichts über aus
        dich mir mich dein deine ihr ihre ihnen diese dieser dieses als wie weil damit dann
        schon mehr sehr ohne vor durch unter wieder nun hier gibt steht bleibt fehlt fehlen sollte
        möchtest willst können werde wäre neu neue zeile fehler grün funktioniert schlägt fehl
        aktualisiert entfernt erstellt angepasst umbenannt korrigiert erfolgreich
        abgeschlossen umgesetzt implementiert implementierung ergänzt eingebaut gepusht ausführen
    """,
    # Neighbours that have no table. Knowing them keeps them from being read with the wrong one.
    "italian": """
        il lo la le gli un una di del della delle dei nel nella alla che non sono è e ho ancora devi
        per con ma più anche questo questa tutto tutti fatto ora stato stata da si se manca può
        al dal sul sulla degli mi già quando dopo prima hai ha deve bisogna vuoi
    """,
    "catalan": "el la els les un una de del amb per però que és són ja més encara cal això fet",
    "galician": "unha non xa máis aínda cun coa polo pola tamén ficheiro feito que de e os está",
    "romanian": "și în este sunt nu pentru cu să de la un că mai trebuie încă fost toate dar pe",
    "dutch": """
        het de een en niet zijn nog ik je van moet maar voor met op dat die er nu ook alle wordt heb
        naar klaar
    """,
    "nordic": "och att är inte det ikke og jeg jag på en er har til med som men du den alle av nu",
    "slavic": "nie się jest jeszcze że na w z ale oraz już jsem není ještě je se jsou pro nije još",
    "turkish": "bir ve için bu değil ile ama henüz tüm gerekiyor olarak daha",
    "indonesian": "yang dan sudah belum untuk tidak ini di ke dengan saya anda perlu semua",
    "vietnamese": "và của không đã chưa được các cho tôi bạn cần là có",
}
_HAN, _KANA, _HANGUL, _CYRILLIC = "[㐀-鿿]", "[ぁ-ヿ]", "[가-힣]", "[а-яё]"
# Letters and words of Ukrainian, Belarusian, Serbian, Macedonian, Kazakh and Bulgarian.
_NOT_RUSSIAN = r"[іїєґўђјљњћџѓќѕәғқңөұүһ]|ъ[^еёюя]|\b(?:ще|че|са|това|трябва|всички|още|се)\b"
# These add a vote to a language that has one. Alone they could be those of a name or a neighbour.
_OWN_LETTERS = {
    "spanish": "ñáéíóú",
    "portuguese": "ãõçêôáéíóú",
    "french": "éèêçôûîœ",
    "german": "äöüß",
}
_WITHOUT_ACCENTS = str.maketrans(
    dict(zip("áàâãçéèêíîñóôõúû", "aaaaceeeiinooouu", strict=True))
    | {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}
)
# English seldom goes this many words without one of its small ones.
_LONG_CLAUSE = 9
_TELLTALE = 6  # In letters.


def languages_of(sentences: list[Sentence]) -> list[str]:
    """For each sentence, the name of its language, or `UNKNOWN`.

    A sentence is in the reply's main language unless it plainly is not.
    """
    votes = [_votes(sentence) for sentence in sentences]
    if not any(name != ENGLISH for vote in votes for name in vote):
        return [ENGLISH if _could_be_english(sentences) else UNKNOWN] * len(sentences)
    total: Counter[str] = Counter()
    for vote in votes:
        total.update(vote)
    if total["japanese"]:
        total["japanese"] += total.pop("chinese", 0)  # A Japanese heading may have no kana.
    main, count = total.most_common(1)[0]
    if count < 2 and not _ENGLISH.isdisjoint(sentences[0].words + sentences[-1].words):
        main = ENGLISH
    elif count < 2 and sum(sentence.size for sentence in sentences) > 4:
        if ENGLISH not in total and _has_telltale(sentences):
            return [main] * len(sentences)
        main = ENGLISH if _could_be_english(sentences) else UNKNOWN
    return [_own(sentence, vote, main) for sentence, vote in zip(sentences, votes, strict=True)]


def _own(sentence: Sentence, vote: dict[str, int], main: str) -> str:
    name = max(vote, key=vote.__getitem__, default=main)
    if name == main or (name, main) == ("chinese", "japanese"):
        return main
    if main == ENGLISH:
        # An item of an English list is more often a sample of the product's text than a remark.
        plainly = ENGLISH not in vote and vote[name] >= (4 if sentence.role == ITEM else 2)
        return name if plainly else main
    return name if main not in vote and vote[name] >= (2 if name == ENGLISH else 3) else main


def _votes(sentence: Sentence) -> dict[str, int]:
    """How many of the sentence's words speak for each language."""
    words = sentence.words
    english = len(_ENGLISH.intersection(words))
    votes = {ENGLISH: english} if english else {}
    if not sentence.text.isascii() and (script := _script(" ".join(words))):
        return votes | script
    spoken_in = _languages_by_word()
    for word in spoken_in.keys() & words:
        for name in spoken_in[word]:
            votes[name] = votes.get(name, 0) + 1
    if not sentence.text.isascii():
        letters = set("".join(words))
        for name in votes.keys() & _OWN_LETTERS:
            votes[name] += not letters.isdisjoint(_OWN_LETTERS[name])
    return dict(sorted(votes.items(), key=_in_table_order)) if len(votes) > 1 else votes


def _in_table_order(vote: tuple[str, int]) -> int:
    """Ties go to the language that is listed first."""
    return [ENGLISH, *_SMALL_WORDS].index(vote[0])


@cache
def _languages_by_word() -> dict[str, list[str]]:
    languages: dict[str, list[str]] = {}
    for name, words in _SMALL_WORDS.items():
        for word in _spellings(words):
            languages.setdefault(word, []).append(name)
    return languages


def _spellings(words: str) -> set[str]:
    """The words, and the same as they are typed without accents.

    Without its accent, a word of one or two letters could be anything. So could "más" and "até".
    """
    plain = words.translate(_WITHOUT_ACCENTS).split()
    return {
        *words.split(),
        *(word for word in plain if len(word) > 2 and word not in ("mas", "ate")),
    }


def _script(text: str) -> dict[str, int]:
    """The votes of a sentence that is written in a script other than Latin."""
    letters = "".join(letter for letter in text if letter > "ͯ" and letter.isalpha())
    letters = regex("[Ḁ-ỿ]").sub("", letters) if letters else ""  # Vietnamese is Latin.
    if len(letters) < 2:
        return {}
    for name, script in (("japanese", _KANA), ("korean", _HANGUL), ("chinese", _HAN)):
        if any(script[1] <= letter <= script[3] for letter in letters):
            return {name: len(letters) // 2 + 1}
    if regex(_CYRILLIC).search(letters):
        if regex(_NOT_RUSSIAN).search(text):
            return {UNKNOWN: len(letters)}  # This outvotes the sentences that could be Russian.
        return {"russian": len(letters) // 4 + 1}
    return {UNKNOWN: len(letters) // 4 + 1}


def _has_telltale(sentences: list[Sentence]) -> bool:
    """Whether a listed word is too long to be there by chance, as "la" or "die" can be."""
    listed = _languages_by_word().keys()
    return any(len(word) >= _TELLTALE for one in sentences for word in listed & one.words)


def _is_accented(word: str) -> bool:
    return not word.isascii() and any("ß" <= letter <= "ſ" for letter in word)


def _could_be_english(sentences: list[Sentence]) -> bool:
    """False for Latin script that runs on without any of the small words of English."""
    words = [word for sentence in sentences for word in sentence.words]
    english = _ENGLISH.intersection(words)
    if len(english) >= 3:
        return True
    if not english and sum(map(_is_accented, words)) >= 2:
        return False
    for sentence in sentences:
        if _ENGLISH.isdisjoint(sentence.words) and _SHARED.isdisjoint(sentence.words):
            runs = (list(run) for plain, run in groupby(sentence.words, str.isalpha) if plain)
            if max(map(len, runs), default=0) >= _LONG_CLAUSE:
                return False
    return bool(english) or len(words) <= 25 or len(_SHARED.intersection(words)) >= 3
