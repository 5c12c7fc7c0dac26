"""Classes of German words, and the words that say what a loop is about."""

LEXICON = {
    "not": r"nicht|nichts|kein(e[mnrs]?)?|ohne|nie|null|weder",
    "not-after": r"nichts|kein(e[mnrs]?)?|nicht(?! (nur|vergessen))",
    "supposing": r"""
        wenn|falls|sobald|sofern|ob|bis(?! auf\b)|damit(?! (ist|sind))|solange|im falle?|verhinder~
        vermeid~
    """,
    "not-real": r"fast|teilweise|halb|muss|müssen|soll|sollten?|wird|werden",
    "bygone": r"vorher|zuvor|bisher|früher|ursprünglich|anfangs|war|waren|ursache(?=:)",
    "excused": r"""
        (schon|bereits) (vorher|zuvor|vor)|vorbestehend~|unabhängig von|nichts .. zu tun
        wie (erwartet|gewünscht|besprochen|vereinbart)|absichtlich|bewusst
        (ist|so) (normal|gewollt|beabsichtigt)
    """,
    "repaired": r"behoben|korrigiert|gefixt|repariert|gelöst|(deshalb|daher) habe ich",
    "settled": r"""
        (behoben|korrigiert|gelöst|erledigt|umgesetzt|durchgeführt|getroffen|abgeschlossen
            implementiert|vorgenommen|ausgeführt)(e[nr]?)?
    """,
    "secret": r"""
        (?!primär|fremd)\w*schlüssels?|keys?|secrets?|\w*tokens?|\w*passw(ort|örter)|zugangsdaten
        credentials|umgebungsvariablen?
    """,
    "no-code": r"nur .. (doku~|docs|text~|kommentar~)|reine doku~",
    "how-to": r"<start>wie (?!viel|funktioniert)\w+|wie (kann|mache) (ich|man)|welche[rm] befehl",
    "enquiry": r"<start>(warum|wieso|weshalb|was|welche~|wo|wofür|wozu|wie)|erklär~|unterschied",
    "optional": r"""
        optional~|(wenn|falls) (du|sie) (\w+ )?(möchtest|möchten|willst|wollen|magst)|bei bedarf
        (wenn|falls) (gewünscht|nötig)|nicht (dringend|kritisch|zwingend|blockierend)|eilt nicht
        (wenn|falls) .. (weiterhin|wieder|erneut)
    """,
    "personal": r"""
        ich|mir|du|dir|dich|dein~|ihnen|wir|bitte|(möchten|wollen|müssen|können|sollten) sie
    """,
    "nothing": r"(keine?|nichts)( \w+){0,3}",
    "notes": r"""
        hinweise?|anmerkung(en)?|wichtig~|achtung|warnung|einschränkung(en)?|allerdings|aber|jedoch
        verifikation|prüfung|status
    """,
    "manuals": r"""
        verwendung|nutzung|benutzung|funktionsweise|funktioniert|beispiele?|funktionen|verhalten
        ablauf
    """,
    "choice": r"welche[mnrs]?|option(en)?|wähl~|bevorzug~|varianten?|ansatz|ansätze|alternativen?",
    "answer": r"(ja|nein)(?=[,.:!])|weil",
    "dangling": r"der|die|das|den|dem|eine|und|aber|für|dass|mit",
    "status-column": r"stand|zustand|ergebnis|fortschritt",
    "open-status": r"""
        offen|ausstehend|todo|in (arbeit|bearbeitung)|läuft noch|wartet|blockiert|nicht|noch
        fehl(t|er|geschlagen)|teilweise
    """,
    "owed": r"""
        restlich~|verbleibend~|übrig~|fehlschlagend~|nächste~ (phase|aufgabe|schritt)|beheben|behebe
        weitermach~
    """,
    "groundwork": r"\w*plan .. (erstellt|geschrieben|fertig)|analyse .. abgeschlossen|analysiert",
    "urging": r"""
        wichtig|unbedingt|dringend|sofort|zeitnah|sicherheitshalber|vorsichtshalber|am besten
    """,
    "purpose": r"zum|beim|nach dem",
    "unchanged": r"unverändert|gleich|unberührt|wie (bisher|vorher|gehabt)|grün|bereits|schon",
    "out-of": r"von",
    "grave": r"kritisch|hoch|schwer|mittel",
    "no-fault": r"""
        mehr|nur|nötig|notwendig|erforderlich|betroffen|verändert|geändert|angefasst|berührt
    """,
    "looked": r"geprüft|gesucht|gesehen|geschaut|gefunden|gelesen|gestartet|gemerkt",
    "you-can": r"du kannst|kannst du|sie können|können sie",
    "tell-me": r"""
        (sage?|sagen sie|gib|geben sie|schreib|schreiben sie) (mir|einfach|kurz|bitte|gerne?
            bescheid)( (einfach|kurz|bitte|gerne?|bescheid)){0,3}
        (lass|lassen sie) (es )?mich wissen|(melde?|melden sie) (dich|sich)
    """,
    "want": r"möchtest|möchten|willst|wollen|magst|wünschst|wünschen",
    "order": r"""
        führe?|starte|lade?|teste|prüfe?|überprüfe|öffne|füge?|trage?|setze?|installiere
        konfiguriere|kopiere|ersetze|lösche?|entferne|leere(?= den)|aktiviere|erstelle|widerrufe
        rotiere|erneuere|ändere|pushe|merge(?= den)|deploye|probiere?|versuche?|bestätige|klicke?
        drücke?|mach|wirf|guck|schau|geh|gehe|hinterlege|aktualisiere|wende|spiele?(?= die)|lege?
        stelle? sicher
    """,
    "did": r"""
        hinzugefügt|eingefügt|ergänzt|erstellt|angelegt|geändert|entfernt|gelöscht|ersetzt|umbenannt
        verschoben|umgesetzt|eingebaut|eingerichtet|umgestellt|überarbeitet|bereinigt|aufgeräumt
        vereinfacht|angepasst|verbessert|erweitert|committet|gepusht|gemergt|deployt|veröffentlicht
        wiederhergestellt|erhöht|geschrieben|ausgelagert|übersetzt|gespeichert|gesetzt|durchgeführt
        \w{4,}iert(?<!funktioniert)(?<!existiert)(?<!passiert)(?<!blockiert)
    """,
    "check": r"\w*tests?|build|lint|linter|ci|pipeline|typecheck|\w*suite|checks",
}

TOPICS = {
    "commit": r"committ?(en|e|et)|(kein|keinen|einen) commit",
    "push": r"push(en|e)|gepusht|(kein|keinen) push|push .. (abgelehnt|fehlgeschlagen)",
    "pull-request": r"""
        (pr|pull.request|mr) .. (öffnen|erstellen|aufmachen|anlegen|erstelle|öffne)
        (öffne|erstelle) .. (pr|pull.request)
    """,
    "merge": r"""
        mergen|gemerg(t|ed)|merge (den|ihn)|(zum|für den|fürs|für das) (review|merge)
        pr .. (reviewen|freigeben)
    """,
    "ci": r"(ci|pipeline|checks) (läuft|laufen) noch|(warte~|sobald) .. (ci|pipeline|checks)",
    "tests": r"""
        <check> ... (ausführen|ausgeführt|laufen lassen|fehl|fehlgeschlagen|rot)|führe~ .. <check>
        nicht .. getestet|ungetestet
    """,
    "try": r"""
        neu ?(zu ?)?(starten|laden|bauen)|(starte|lade?|laden)~ ... neu|neustart|testen|teste
        (aus)?probier(e|en)?|(über)?prüf(e|en)?|anschauen|ansehen|schau
    """,
    "secret": r"""
        (<secret>|\w+_(key|token|secret|password)) ... (setzen|eintragen|hinterlegen|konfigurieren
            ein)
        (setze|trage?|hinterlege)~ .. (<secret>|\w+_(key|token|secret))
    """,
    "other": r"""
        (implementier|beheb|korrigier|hinzufüg|entfern|lösch|umbenenn|ersetz|änder|installier
            konfigurier|dokumentier|aufräum|ergänz|anpass|umsetz|einbau|schreib)(en|e)
        nicht .. (implementiert|behoben|umgesetzt)
    """,
}
