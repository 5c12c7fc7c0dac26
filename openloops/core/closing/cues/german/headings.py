"""German headings whose items are loops."""

HEADINGS = {
    "optional-work": r"""
        optional~
        (mögliche|zukünftige|künftige|weitere|empfohlene) (verbesserungen|erweiterungen
            optimierungen)
        \w*vorschläge|<start>(ideen|ausblick)|(wenn|falls) (du|sie) <want>|bei bedarf
        > Mögliche Verbesserungen
    """,
    "decisions": r"""
        <start>((einige|zwei|drei|\d) )?(rück)?fragen?<end>|offene (fragen?|entscheidung~)
        fragen? (an|vorab)|entscheidung(en)? (nötig|erforderlich|für dich)|(deine|ihre) entscheidung
        (?<!\()zu (klären|entscheiden)|klärungsbedarf
        > Offene Fragen
    """,
    "before-shipping": r"""
        vor (dem|der) (deploy~|merge~|release|veröffentlich~|go-live|livegang)
        bevor (du|sie) .. (deploy|merg)~
        > Vor dem Deployment
    """,
    "untested": r"""
        <start>((noch )?nicht (getestet|geprüft|verifiziert|ausgeführt)|ungetestet)
        > Nicht getestet
    """,
    "try-it": r"""
        <start>(zum|zur) (testen|ausprobieren|prüfen|überprüfung|kontrolle)
        so (testest|prüfst|kannst) du .. (testen|es|das)|manuelle[rs]? tests?
        (bitte|jetzt) (testen|prüfen)
        > Zum Testen
    """,
    "your-steps": r"""
        (manuelle|erforderliche|notwendige|nötige)[rs]? (schritte?|aktion(en)?|konfiguration
            einrichtung)
        (aktion|einrichtung) (erforderlich|nötig)|handlungsbedarf|musst|sie .. müssen|müssen sie
        (deine|ihre) (aufgaben|schritte|to-?dos)|(deiner|ihrer) seite
        > Was du noch tun musst
        <start>(zum|zur) (aktivier~|abschließen|inbetriebnahme|einricht~)
        damit (es|das) (funktioniert|läuft)
        > Zum Aktivieren
    """,
    "blocked": r"""
        <start>(blockiert|blocker|blockaden?|weiterhin (rot|fehlerhaft))<end>
        > Blockiert
    """,
    "remaining": r"""
        <start>((noch|weiterhin) )?(offen|ausstehend|übrig|zu (tun|erledigen))
        offene (punkte|aufgaben|themen|arbeiten|probleme)|(verbleibend|ausstehend)~|restarbeiten
        was .. (fehlt|bleibt|offen)|fehlt noch|es (fehlt|fehlen)
        > Noch offen
    """,
    "not-done": r"""
        <start>(noch )?nicht (umgesetzt|implementiert|enthalten|erledigt|abgedeckt|gemacht)
        was ich nicht
        > Nicht umgesetzt
    """,
    "findings": r"""
        (kritische|gefundene|schwere|identifizierte)[rs]? (probleme?|fehler|bugs?|punkte
            schwachstellen)
        <start>(befunde|findings|kritisch|hohe priorität)<end>
        > Kritische Probleme
    """,
    "next-steps": r"""
        nächste[rn]? (schritte?|phase|aufgaben?)|weiteres vorgehen
        <start>(als nächstes|wie geht es weiter)<end>|(umsetzungs|aktions|implementierungs)plan
        vorgeschlagener plan
        > Nächste Schritte
    """,
    "waiting": r"""
        <start>(in (arbeit|bearbeitung)|läuft noch)<end>
        > In Arbeit
    """,
    "steps": r"""
        <start>((vorgeschlagene|empfohlene|mögliche)r? )?(lösung(en)?|lösungsvorschlag|fix|behebung
            abhilfe|schritte)<end>
        > Vorgeschlagene Lösung
    """,
    "advice": r"""
        empfehlung(en)?|<start>(tipps?|empfohlen)
        > Empfehlung
    """,
    "title": r"""
        bekannte (einschränkung~|probleme)
        <start>(risiken|risiko|einschränkung(en)?|vorbehalte?)<end>|zu beachten|roadmap
        > Bekannte Einschränkungen
    """,
}
