"""Ordinary words that follow "password:" or "the password is"."""

from openloops.core.text import word_set

_ORDINARY = word_set("""
    a an the this that these those it its they them you we he she none null nil nul undefined
    true false yes no not on off ok okay and or but if else then when while for from with
    without within in into at by to of as is are was be been has have had do does did can will
    what which where who why how there here now still also just only never always again too
    same different other another one two three both all any each every some something nothing
    anything whatever above below inside outside elsewhere somewhere anywhere everywhere later
    first second last next up down out over back away already anyway instead though enough
    unknown unset set reset sent kept read written shown given taken known gone lost left put
    hidden forgotten stolen broken chosen built made held found bound split cut run done said
    right correct incorrect wrong bad good fine weak strong short long simple complex easy hard
    safe unsafe secure insecure secret private public plain plaintext cleartext clear blank
    empty void absent present valid stale fresh new old current random unique static dynamic
    default custom auto manual mandatory necessary compulsory temporary permanent constant
    ready live dead free open full common similar identical equal irrelevant important
    redundant obsolete legacy standard normal trivial critical confidential ephemeral local
    global remote internal external literal numeric alphanumeric lowercase uppercase
    longer shorter stronger weaker better worse sufficient insufficient consistent
    str string text bytes byte bytearray char varchar int integer number float bool boolean
    object dict list array map tuple type enum option optional unicode binary hex ascii json
    secretstr secretstring securestring anystr interface struct function func def lambda
    await async return yield raise throw var let const self cls nan void
    value val data input output arg args argv param params opts options config cfg conf
    settings env environ field fields form body payload request req response res result
    raw hash digest salt cred creds credential credentials login prompt stdin ask getpass
    answer entry item line row key name email mail username account host server path file url
    buffer buf tmp temp content context ctx state props label title message msg error err
    fail failure success skip pass warn warning info debug verbose sensitive
    bcrypt scrypt argon crypt vault keychain keyring keystore bitwarden lastpass keepass ldap
    oauth saml kerberos basic bearer peer trust ident include omit inherit allow deny require
    write mismatch match change update rotate generate enter confirm see check use choose
    postgres postgresql mysql mariadb redis mongo mongodb rabbitmq guest admin root user
    minio minioadmin elastic grafana airflow keycloak wordpress docker vagrant ubuntu oracle
    demo dev development prod production staging anonymous database
    required expired enabled disabled encrypted hashed missing changed updated stored provided
    configured generated protected unchanged rejected failed passed skipped nullable
    whitespace useless harmless obvious ambiguous previous visible policy rules length strength
    history expiry recovery storage manager support usage notes status overview summary
    auth grant flow protection complexity requirement prompt reuse autofill toggle meter hint
    insensitive irreversible
    fallback redacted policies logic handler helper callback parameter argument attribute
    variable property column header flag checks page screen dialog modal link reveal
    expire garbage candidate attempt guess choice selection nonsense legit
    passwort kennwort senha wachtwoord contraseña hasło
    correcta incorrecta segura insegura nueva vieja corta larga misma otra esta igual opcional
    fuerte debil simple secreta temporal aleatoria ninguna nula mala buena distinta diferente
    correta incorreta errada fraca forte curta longa mesma outra vazia nova antiga nenhuma certa
    requis vide faible fort court faux bon mauvais obligatoire facultatif identique aucun inconnu
    suivant ancien nouveau temporaire optionnel invalide valide perdu
    falsch leer korrekt sicher unsicher schwach stark kurz lang geheim gleich bekannt unbekannt
    abgelaufen vergessen gesetzt gespeichert gehasht pflicht pflichtfeld keins keines folgendes
""")
# Participles, adjectives and abstract nouns end so, in English and then in other languages.
_ENDINGS = tuple(
    word_set("""
        ed ing ly able ible tion sion ment ive ity ical n't
        ada ado ida ido oria orio aria ario mente lich tig dig iert ung
    """)
)


def is_listed(word: str) -> bool:
    """Whether `word` is no password even in quotes: a type, a state or a famous default."""
    word = word.lower()
    return word in _ORDINARY or word.removesuffix("s") in _ORDINARY


def is_ordinary(word: str) -> bool:
    """Whether `word` more likely says something about a password than is one."""
    return is_listed(word) or (len(word) <= 16 and word.removesuffix("s").endswith(_ENDINGS))


def is_phrase(text: str) -> bool:
    """Whether `text`, of several words, is a message or a description, not a passphrase."""
    parts = text.replace("-", " ").replace("_", " ").replace("/", " ").split()
    ordinary = sum(is_ordinary(part.strip(".,:;!?()").lower()) for part in parts)
    return ordinary * 2 >= len(parts) or (len(parts) > 5 and ordinary > 0)
