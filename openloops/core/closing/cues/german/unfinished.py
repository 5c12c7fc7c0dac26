"""German sentences that tell of work that remains, is under way or has failed."""

UNFINISHED = {
    "security": r"""
        <secret> ... (noch|weiterhin) .. (\S*histor(ie|y)|\S*verlauf|klartext|sichtbar|gültig)
        <secret> ... (geleakt|kompromittiert|offengelegt|(steht|stehen|liegt|liegen) .. im klartext)
        > Der Schlüssel steht noch in der Git-Historie.
        (ist|sind|bleibt|bleiben) .. (verwundbar|angreifbar|anfällig|ungeschützt|unverschlüsselt
            ohne (authentifizierung|login|anmeldung))
        jeder kann|kann jeder
        (ohne (passwort|login|anmeldung|auth~)|öffentlich) (erreichbar|zugänglich|abrufbar)
        > Die Admin-Route ist weiterhin ungeschützt.
        (authentifizierung|\w*prüfung|csrf|rls|ssl|tls)\S* (ist|bleibt) .. (deaktiviert|abgeschaltet
            ausgeschaltet)
        noch das standard-?passwort
        > Die Zertifikatsprüfung ist derzeit deaktiviert.
        <secret> (taucht|steht|erscheint|landet) .. \S*(logs?|historie|repo~|bundle)
        > Der Token taucht in den Logs auf.
    """,
    "not-built": r"""
        nicht .. (implementiert|umgesetzt|angebunden|eingebaut|verdrahtet)
        nicht (verarbeitet|behandelt|unterstützt|abgedeckt)|nicht (mehr )?(dazu )?gekommen
        (ist|sind) .. (stub|platzhalter|gemockt|attrappe)
        (vorerst|vorläufig|noch) .. (hartk?codiert|hartkodiert|fest (verdrahtet|codiert)|\w*dummy~
            mock~)
        > Den PDF-Export habe ich noch nicht implementiert.
        (noch|habe) .. (todo|fixme)s?(?! (entfernt|erledigt|umgesetzt))
        > Für die Steuer steht noch ein TODO im Code.
        wieder (aktivieren|einschalten|aktiviert werden)
        (vorübergehend|temporär|vorerst) (deaktiviert|auskommentiert|übersprungen)
        > Ich habe den Test vorübergehend deaktiviert.
    """,
    "leftovers": r"""
        (fehlt|fehlen) (\w+ )?noch|noch (fehlt|fehlen)|es (fehlt|fehlen)
        (noch|bleibt|bleiben|weiterhin) .. (offen|übrig|ausstehend)
        (offen|übrig) (ist|sind|bleibt|bleiben)|(steht|stehen) .. noch aus
        noch zu (tun|erledigen|\w+en)|verbleib(t|en)
        (verbleibende|restliche)n? (arbeit|aufgaben|fehler|schritte|punkte)
        > Es fehlt noch die Anbindung des Formulars.
    """,
    "next-steps": r"""
        nächste[rn]? schritt (ist|wäre)|als nächstes|wir können .. (weitermachen|fortfahren)
        bereit für (phase|den nächsten|die nächste)
        > Der nächste Schritt ist die Anbindung der API.
    """,
    "not-done": r"""
        (ich konnte|konnte ich|ich kann|kann ich)( [^ ,;:]+){0,6} nicht|konnten? .. nicht .. werden
        nicht (behoben|gelöst|fertig|abgeschlossen|erledigt|geschafft|gelungen)
        (habe|ich) .. keinen? (zugriff|berechtigung|rechte)|ausgelassen|weggelassen
        > Ich konnte den Absturz nicht reproduzieren.
    """,
    "untested": r"""
        nicht .. (getestet|testen|verifiziert|verifizieren|geprüft)
        <check> ... nicht .. (ausgeführt|ausführen|gelaufen|laufen lassen)
        keine tests (ausgeführt|laufen lassen)|ungetestet
        > Die Tests habe ich nicht ausgeführt.
    """,
    "not-shipped": r"""
        (nicht|nichts) .. (committet|committed|gepusht|gemergt|deployt|veröffentlicht)
        (kein|keinen) (commit|push)|uncommittet
        (committet|gepusht|gemergt|deployt) (habe ich|ist|wurde) (noch )?nichts?
        > Ich habe nichts gepusht.
    """,
    "not-yet": r"""
        noch (nicht|nichts|kein~)
        nicht (gesetzt|konfiguriert|eingespielt|angewendet|rotiert|widerrufen)
        > Der Cache wurde noch nicht geleert.
    """,
    "requirement": r"""
        muss|müssen|müsste|müssten|nötig|notwendig|erforderlich|erfordert|(braucht|benötigt) noch
        > Dafür ist ein zweiter Durchlauf nötig.
    """,
    "follow-up": r"""
        später|(separaten|eigenen|nächsten) (pr|ticket|sitzung|session|iteration)
        außerhalb des (umfangs|scopes)|in zukunft|langfristig|folgeaufgabe
        > Das Aufräumen kann später passieren.
    """,
    "findings": r"""
        (\d+|zwei|drei|vier|fünf|mehrere|einige) (\w+ )?(probleme|bugs|fehler|schwachstellen
            unstimmigkeiten) .. (gefunden|entdeckt|festgestellt|identifiziert)
        > Ich habe drei Probleme im Diff gefunden.
    """,
    "unfixed": r"""
        (lösung|fix|abhilfe|korrektur) (ist|wäre|besteht)|um (das|es|dies) zu (beheben|lösen)
        zur behebung|ich schlage|schlage ich|mein (vorschlag|plan)|hier ist der plan
        > Die Lösung wäre, die Liste zu sortieren.
    """,
    "advice": r"""
        empfehle|würde ich|ich würde|empfiehlt sich
        (wäre|ist) (es )?(\w+ )?(sinnvoll|ratsam|besser|empfehlenswert)|lohnt( es)? sich
        (man|du|wir) könnte~|könnte~ (man|du|wir)|solltest(?! (du )?(\w+ ){0,4}(sehen|können))
        (sollten (sie|wir)|(sie|wir) sollten)|sollten? ... werden
        > Ich empfehle einen zusätzlichen Index.
    """,
    "waiting": r"""
        ich warte|warte (ich|auf|noch)|(wartet|warten) (noch )?auf
        (läuft|laufen) (\w+ )?(noch|gerade)(?! (genauso|wie|alle))|noch in (arbeit|bearbeitung)
        im hintergrund gestartet
        > Der Import läuft noch.
    """,
    "promise": r"""
        ich werde|werde ich|lass mich(?! wissen)|ich melde mich|melde ich mich
        (jetzt|nun|zuerst|dann) (schaue|prüfe|starte|führe|teste|baue|suche|mache|passe|füge
            erstelle) ich
        ich (schaue|prüfe|starte|führe|teste|beginne|fange|kümmere|suche|analysiere)
        > Ich werde jetzt die Tests ausführen.
    """,
    "failed-step": r"""
        (push|deploy~|commit|merge|migration|installation|veröffentlichung) .. (fehlgeschlagen
            gescheitert|abgelehnt|verweigert|schlug .. fehl)
        > Der Push wurde abgelehnt.
    """,
    "failing": r"""
        (schlägt|schlagen) .. (noch|weiterhin) .. fehl
        (noch|weiterhin) (immer )?(rot|kaputt|defekt|fehlerhaft)
        (scheitert|scheitern|stürzt|hängt) .. (noch|weiterhin)
        (funktioniert|läuft|baut|startet) .. (immer noch|weiterhin) nicht
        (besteht|tritt) .. (weiterhin|immer noch)|komme .. nicht weiter|bin blockiert
        > Der Build schlägt weiterhin fehl.
    """,
    "failed-check": r"""
        (schlägt|schlagen|schlug|schlugen) .. fehl|fehlgeschlagen|scheiter(t|n)
        (ist|sind) (rot|kaputt)|(funktioniert|funktionieren|kompiliert|startet) nicht
        [1-9]\d* (fehlschläge|failed)
        > Zwei Tests schlagen fehl.
    """,
    "falls-short": r"""
        nicht(?! (<no-fault>))|(funktioniert|gilt|geht) nur
        > Erledigt. Die Sortierung beachtet Umlaute nicht.
    """,
    "looks-ahead": r"""
        <start>(der rest|die (anderen|übrigen|restlichen))|folgt|folgen(?= (noch|später|mit|im))
        morgen|nächste woche
        > Die anderen Ansichten hängen von der API ab.
    """,
    "hedge": r"""
        sollten? ... (beheben|lösen|funktionieren|reichen|laufen|verschwinden|sein|klappen)
        hoffentlich|theoretisch|nicht sicher|vermutlich|wahrscheinlich|vielleicht|möglicherweise
        > Das sollte das Flackern beheben.
    """,
    "caveat": r"""
        <start>(achtung|vorsicht|warnung|wichtig|beachte~|bedenke~)|bekannte einschränkung~|vorerst
        vorläufig|fürs erste|provisorisch~|vorübergehend|workaround|teilweise|leider
        > Vorerst ist die Liste auf hundert Zeilen begrenzt.
    """,
    "contrast": r"""
        (aber|allerdings|jedoch) ... (nicht|noch|weiterhin|kein~|ohne)|außer|bis auf|solange
        erst,? (wenn|nach)
        > Es ist schneller, aber nicht auf dem Handy.
    """,
    "trouble": r"""
        fehler|bugs?|probleme?|absturz|unmöglich|fehlt|fehlen|ursache|liegt (an|am|daran)
        > Das Problem kommt vom Cache.
    """,
}
