"""German sentences that ask the user for an answer or a step."""

REQUESTS = {
    "set-secret": r"""
        setz(e|en)?|(ein)?trag(e|en)?|hinterleg(e|en)|konfigurier(e|en)|(hinzu|ein)?füg(e|en)
        erstell(e|en)|anlegen|kopier(e|en)|ersetz(e|en)|einzutragen
        > Trage `STRIPE_KEY` in `.env` ein.
        > Du musst den API-Schlüssel hinterlegen.
        (gesetzt|eingetragen|hinterlegt|konfiguriert) (werden|sein)
        nicht (gesetzt|eingetragen|hinterlegt)
        > `MAPS_KEY` muss auf dem Server gesetzt werden.
    """,
    "rotate-secret": r"""
        widerruf(e|en)|(er|ihn|sie|es) ... (rotiert werden|rotieren)
        <secret> ... ((rotier|erneuer|(aus)?tausch|änder|sperr)en|zu (rotieren|ändern)
            neu (generieren|erzeugen)|(rotiert|erneuert|ausgetauscht|geändert) werden|nicht rotiert)
        (rotiere|erneuere|tausche|ändere)n? .. \S*<secret>|rotiere (ihn|es|sie)
        > Du solltest den alten Token rotieren.
    """,
    "migrate": r"""
        \w*migration(en)? ... (ausführen|auszuführen|einspielen|anwenden|laufen lassen|(ausgeführt
            eingespielt|angewendet) werden|nicht .. (ausgeführt|eingespielt|angewendet))
        (führe?|führen|spiele?|wende) .. \S*migration(en)?
        > Du musst noch die Migration ausführen.
        > Die Migration wurde noch nicht ausgeführt.
    """,
    "redeploy": r"""
        redeploy~|(neu|erneut) (zu )?(deployen|ausrollen|deployt werden|ausgerollt werden)
        (neues|erneutes) deployment|deploye .. (neu|erneut)
        > Du musst den Worker neu deployen.
    """,
    "prerequisite": r"""
        vor (dem|der) (nächsten )?(deploy~|merge~|release|veröffentlich~|go-live|livegang|rollout)
        bevor (du|sie|wir) .. (deploy|merg|veröffentlich)~|sonst|andernfalls|damit .. funktioniert
        > Vor dem Deployment musst du den Port öffnen.
    """,
    "asks": r"""
        <tell-me>,? ?(welche~|was|wie|wo|womit)
        (schick|schicke|schicken sie|nenne?|nennen sie|zeig|zeige) mir
        (ich (brauche|bräuchte|benötige)|(brauche|bräuchte|benötige) ich)(?! (nichts|kein))
        ich muss wissen|(kannst|könntest|können|könnten) (du|sie) (mir|bestätigen)
        > Sag mir, welche Datenbank du nutzt.
        (<clause>|bitte )(wähle?|wählen sie|antworte|antworten sie|entscheide|(gib
            geben sie) ... an)
        > Wähle eine Option.
    """,
    "decisions": r"""
        (deine|ihre) entscheidung|du entscheidest|(liegt|überlasse ich) (bei )?(dir|ihnen)
        zu (entscheiden|klären)|offene fragen?|(eine|zwei|drei|paar) (rück)?fragen?,? (vorab|bevor)
        > Der Name der Tabelle ist noch zu klären.
    """,
    "go-ahead": r"""
        (soll|sollen|darf|kann) (ich|wir) ... (weitermachen|fortfahren|anfangen|loslegen|beginnen
            so umsetzen)(?=.*\?)
        <start>(weiter|fortfahren|einverstanden|passt das)(?=.*\?)
        (dein|ihr)e? (ok|okay|go|freigabe|bestätigung)|<start>wenn (ja|das passt)
        <start>(wenn|falls|sobald) .. (passt|einverstanden|zustimmst|in ordnung) ... ich
        > Soll ich mit Phase 2 weitermachen?
    """,
    "offer": r"""
        soll ich|sollen wir|<want> (du|sie),? dass|<tell-me>,? ?(ob|wenn|falls) ich
        > Soll ich die Sortierung korrigieren?
    """,
    "suggestion": r"""
        (ich kann|kann ich|ich könnte|könnte ich)(?! (bestätigen|sehen))
        (wenn|falls) (du|sie) (das )?<want>|(bei bedarf|auf wunsch) \w+ ich
        > Wenn du möchtest, kann ich einen Filter ergänzen.
    """,
    "needs-user": r"""
        musst|müsstest|müsst|sie müssen|müssen sie|brauchst|benötigst
        (denke?|denken sie) (\w+ )?(daran|dran)|(vergiss|vergessen sie) (bitte )?nicht
        nicht vergessen|(auf|von) (deiner|ihrer) seite|deinerseits|ihrerseits
        (manuell|von hand) \w+ werden
        > Du musst ein Entwicklerkonto anlegen.
        (jemand|ein admin~) ... muss|muss .. (jemand|ein admin~)
        > Das muss ein Administrator freigeben.
    """,
    "instruction": r"""
        nicht (mergen|deployen)|(bis|erst,? wenn) (du|sie)
        (<start>|(dann|danach|anschließend|also) )<order>(?! ich)
        (?<=, )(starte|lade|führe|teste|prüfe|öffne|rotiere)(?! ich)|bitte
        <start>(?!können|haben|möchten|wollen|sehen|beachten)\w+en sie
        > Lade die Seite neu.
        (<start>|einfach |einmal |danach )(\S+ ){0,4}(neu (starten|laden)|ausführen)<end>
        <you-can> ... (testen|ausprobieren|prüfen|mergen|pushen|deployen|committen)
        > Danach den Server neu starten.
        (greift|greifen|wirkt|wirken|gilt|wird|werden|erst) .. nach .. (neustart|deploy~|redeploy
            neuladen|reload)
        > Die Änderung greift nach einem Neustart.
    """,
    "report-back": r"""
        <tell-me>,? ?(ob (es|das|der|die)|(wenn|falls) .. (noch|weiterhin|wieder)|sobald)
        und (sag|gib|melde)
        > Sag mir Bescheid, ob es funktioniert.
    """,
    "ready": r"""
        bereit (zum|zur|für (den |das )?|fürs) ?(merge|review|test|deploy|commit|push|prüf)~
        kann (\w+ )?(gemergt|deployt|gepusht) werden
        > Der Branch ist bereit zum Mergen.
    """,
}
