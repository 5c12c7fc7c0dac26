"""German."""

from openloops.core.loops.carry.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    secrets=r"""
        \w*schlüssel[ns]?|\w*passw(?:ort|örter)|kennwort|zugangsdaten|geheimnis\w*|zertifikate?
        (?:umgebungs)?variablen?|api(?:-| )(?:keys?|schlüssel)
    """,
    rotating=r"(?:rotier|widerruf|erneuer|regenerier|invalidier)\w*|neu (?:generier|erzeug)\w+",
    changing=r"(?:ge)?änder\w+|ersetz\w+|(?:aus)?(?:ge)?tausch\w*|zurück(?:ge)?setz\w+",
    setting=r"""
        (?:ge)?setz\w*|(?:konfigurier|hinterleg|ergänz)\w*|ein(?:ge|zu)?tragen|trage?|hinzu\w*
    """,
    migrations=r"\w*migration(?:en)?|migrier\w+",
    running=r"""
        (?:aus|durch)(?:ge|zu)?führ\w+|führe?|an(?:ge)?wend\w+|ein(?:ge)?spiel\w+|gelaufen
        migrier\w+
    """,
    deploying=r"""
        (?:ge|re)?deploy(?:e|en|t)|aus(?:ge)?roll\w+|veröffentlich\w+|bereit(?:ge)?stell\w+
    """,
    risks=r"""
        sicherheit\w*|unsicher|schwachstelle|(?:ohne|keine) (?:authenti|autoris|anmeld|verschl)\w+
        ungeschützt\w*|unverschlüsselt|klartext|öffentlich (?:erreich|zugäng)\w+|jeder (?:kann|mit)
    """,
    unbuilt=r"""
        nicht(?: \w+){0,2} (?:implementiert|umgesetzt|angebunden|fertig|gebaut)|fehl(?:t|en) noch
        noch offen|platzhalter|fest (?:codiert|verdrahtet)
    """,
    decisions=r"entscheid\w+|fragen?",
    prerequisites=r"musst|müssen|muss|stelle?(?:n sie)? sicher|vergiss nicht|denk\w* daran|manuell",
    deadlines=r"vor dem (?:deploy|release|merge|livegang)\w*",
    trying=r"(?:test|probier|prüf|überprüf|bestätig)\w+|neu (?:lad|start)\w+|bescheid",
    production=r"produktion\w*|produktiv\w*",
    local=r"lokal\w*",
    done=r"""
        \w*ge\w{3,}(?:t|en)|\w+iert|(?:er|hinter|ver|be)\w{3,}t|widerrufen|behoben|jetzt \w+|fertig
    """,
    undone=r"""
        nicht|kein\w*|nie|ohne|noch|(?<!heute )morgen|später|werde|wird|wenn|falls|sobald|muss\w*
        müssen|soll\w*|fehlgeschlagen|erinner\w+|bevor
    """,
    asking=r"^(?:wie|warum|wo|welche[rs]?|wann)",
    requesting=r"kannst du|könntest du|können sie|bitte",
    completing=r"erledigt|gemacht|fertig|gekümmert",
    fixing=r"""
        (?:beheb|behob|korrigier|ergänz|implementier|(?:ab)?(?:ge)?sicher|bau|füg|mach)\w*|erfordert
        verlangt
    """,
    skipping=r"""
        (?:vergiss|ignorier\w*|überspring\w*)(?! nicht)|lass (?:das|es)|egal|unnötig
        nicht (?:mehr )?(?:nötig|notwendig|erforderlich|benötigt)|brauchen wir nicht
    """,
    obsolete=r"nicht mehr(?: nötig| notwendig| erforderlich| benötigt)",
    removing=r"rückgängig|(?:entfern|lösch)\w+|verwirf",
    answers=r"""
        ja|jep|nein|nee|klar|genau|passt|beides?|variante|d(?:ie|er|as) (?:erste|zweite|dritte)
    """,
    proceeding=r"(?:mach )?weiter(?:machen)?|fahre? fort|leg los|mach (?:das|es|den rest)",
    finished=r"(?:(?:ok|ist|schon|bereits|alles|habe?|ich|das|es) )*(?:erledigt|gemacht|fertig)",
    works=r"funktioniert|klappt|läuft",
    fails=r"fehler\w*|immer noch",
    fillers=r"""
        d(?:er|ie|as|en|em)|ein\w{0,2}|es|ihn|sie|ich|du|wir|ist|sind|wurden?|habe?n?|hat
        [md]ein\w{0,2}|schon|bereits|heute(?: morgen)?|gestern|jetzt|gerade|eben|auch|mit|in|im|auf
        aus|an|zu|und|oder|neue?[nrs]?|alte[nr]?|danke|bitte|übrigens|selbst|alles?|mal|kannst|mehr
    """,
    links=r"von|vom|für|des",
    breaks=r"aber|dann|und jetzt",
)
