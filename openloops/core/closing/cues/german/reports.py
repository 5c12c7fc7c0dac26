"""German words that report finished work, give an answer, or are only polite."""

REPORTS = {
    "withdrawn": r"""
        vergiss (es|das|die frage)|hat sich erledigt
        > Vergiss die Frage.
    """,
    "signed-off": r"""
        <you-can> (die|diese) (sitzung|session) (jetzt )?(schließen|beenden)
        nichts mehr (offen|zu tun)
        > Du kannst die Sitzung schließen.
    """,
    "fixed": r"""
        (behoben|korrigiert|gefixt|repariert|gelöst)(?! (werden|sein))
        > Ich habe die Sortierung korrigiert.
    """,
    "passing": r"""
        <check> ... (grün|bestanden|bestehen|erfolgreich|durch|ok)|alles? (grün|läuft|funktioniert)
        <check> (läuft|laufen)(?! (noch|gerade|nicht))
        (funktioniert|funktionieren|läuft|laufen|baut|kompiliert) (jetzt|nun|wieder|korrekt
            fehlerfrei|einwandfrei)
        > Alle Tests sind grün.
    """,
    "done": r"""
        erledigt|fertig|(abgeschlossen|fertiggestellt)(?! (werden|sein))
        (habe|hab|haben|wurde|wurden)( (?!nicht|kein)[^ ;:]+){0,12}? <did>(?! (werden|sein))
        <start>((?!nicht|kein|wird|werden|ist|sind)\S+ ){0,5}<did>(?=\W*$|[:,]| und)
        (durchgeführte|vorgenommene) änderungen
        > Erledigt.
        > README aktualisiert.
    """,
    "in-place": r"""
        (ist|sind)( (?!nicht|kein)[^ ,;:]+){0,3} (bereit|aktiv|live|aktuell|einsatzbereit|drin
            <did>)
        > Der Cache ist jetzt aktiv.
    """,
    "changed": r"""
        habe( (?!nicht|kein)[^ ;:]+){0,12}? (?!<looked>)(an|auf|aus|ein|um|zurück|hoch)?ge\w+(t|en)
        > Ich habe das Logo gedreht.
        \w+(t|en|nd) (\S+ )?(jetzt|nun)|ab (jetzt|sofort)|nicht mehr
        > Der Knopf zeigt jetzt die Summe.
    """,
    "all-clear": r"""
        keine (\w+ )?(probleme|fehler|auffälligkeiten|regressionen)
        nichts zu (tun|ändern|beanstanden|committen)|alles (in ordnung|korrekt|sauber|gut)
        sieht gut aus
        > Ich habe keine Probleme gefunden.
    """,
    "answered": r"""
        <start>hier (ist|sind)|<start>(ja|nein|genau|richtig)(?=[,.:!])|kurz gesagt|kurze antwort
        (liegt|steht|befindet sich) in CODE|<start>(gern geschehen|gerne?(?=[.!]))
        > Ja, beide sind gleichwertig.
    """,
    "courtesy": r"""
        (<tell-me>,? ?)?(wenn|falls) (du|sie) (noch |sonst |weitere )*(fragen|etwas|was
            hilfe)( \w+)? (hast|haben|brauchst|brauchen|benötigst|benötigen)
        bei (weiteren )?fragen
        (kann ich (dir |ihnen )?|brauchst du |gibt es )?(sonst )?noch (etwas|was)(?=( \w+){0,3}\?)
        (wie|womit|wobei) kann ich .. helfen
        > Sag Bescheid, wenn du noch etwas brauchst.
    """,
}
