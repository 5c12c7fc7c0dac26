"""French sentences that tell of work that remains, is under way or has failed."""

UNFINISHED = {
    "security": r"""
        (<secret>) ... (toujours|encore|reste~) .. (historique|en clair|exposé~|visibles?|valides?)
        <secret> ... (a fuité|ont fuité|compromise?s?|(est|sont|été) (exposé|commité|committé)~|(est
            sont) .. en (clair|dur))
        > La clé est toujours dans l'historique git.
        (est|sont|reste|restent) .. (vulnérables?|sans authentification)
        n'(est|sont) (toujours )?pas (encore )?(protégé|authentifié|sécurisé|chiffré)~
        n'importe qui peut
        (accessible|ouvert|exposé)e?s? (sans (mot de passe|auth~|connexion)|à tous|publiquement)
        > La route admin reste accessible sans authentification.
        (authentification|vérification|csrf|rls|ssl|tls) .. (est|reste) (\w+ )?désactivée?
        mot de passe .. (toujours|encore) .. par défaut
        > La vérification SSL reste désactivée.
        <secret> .. (apparaît|apparaissent|figure|traîne|est visible) .. (logs?|journaux|historique
            dépôt|bundle)
        > Le jeton apparaît dans les logs.
    """,
    "not-built": r"""
        (pas|non)( encore)?( été)? (implémenté|branché|câblé|développé|codé|raccordé|géré)e?s?
        pas (encore )?prise?s? en charge|(pas eu le temps)|(laissé|mis)e?s? .. de côté
        (est|sont|reste|restent|encore) .. (un stub|mockée?s?|simulée?s?|un placeholder)
        en dur pour (l'instant|le moment)|pour (l'instant|le moment) ... (en dur|mock~|factices?)
        > Je n'ai pas encore implémenté l'export PDF.
        (laissé|reste|encore|marqué) .. (todo|fixme)s?
        > J'ai laissé un TODO pour la TVA.
        à (réactiver|rétablir|retirer|remettre)
        (désactivé|ignoré|commenté) (temporairement|provisoirement)|temporairement désactivée?s?
        > J'ai désactivé temporairement ce test.
    """,
    "leftovers": r"""
        il (me |nous )?(reste|restera|manque)|ce qui (reste|manque)
        rest(e|ent|era) (encore |donc )?(à|en suspens)|<start>(reste|restent|manque)
        (encore|toujours) à \w+(er|ir|re)|(travail|tâches?|points?|erreurs?|étapes?) restante?s?
        subsiste(nt)?|non coché~
        > Il reste à brancher le formulaire.
    """,
    "next-steps": r"""
        (prochaine étape|étape suivante|la suite) (est|sera|serait|consiste~|logique)
        on (peut|pourra) (maintenant |ensuite )?passer à
        prêt~ (à|pour) (passer|commencer|continuer|la (phase|suite)|l'étape)
        > La prochaine étape est de brancher l'API.
    """,
    "not-done": r"""
        n'(ai|avons) pas (pu|réussi|su|fait|traité|corrigé|terminé|fini|trouvé|appliqué)
        ne (peux|parviens) pas|n'arrive pas
        (ne sont|n'est|n'ont|n'a) pas( été)? (corrigé|traité|terminé|résolu|fait|fini)e?s?
        laissée?s? de côté|impossible (pour moi|d'ici)|n'ai pas (accès|les droits)
        > Je n'ai pas pu reproduire le plantage.
    """,
    "untested": r"""
        n'ai pas (encore |pu )?(test(é|er)|vérifi(é|er)|(re)?(lanc|exécut)(é|er) .. <check>)
        <check> ... (non|pas|pas été|pas pu être) (re)?(lancé|exécuté)e?s?
        (non|pas|pas été|pas encore) testée?s?|aucun test .. (lancé|exécuté)
        > Tests non exécutés.
    """,
    "not-shipped": r"""
        (pas|rien|non) .. (committ?é|poussé|pushé|mergé|fusionné|déployé)e?s?
        (aucun|pas fait de) (commit|push)
        > Rien n'a été poussé.
    """,
    "not-yet": r"""
        (n'\w+ |ne \w+ )?(pas encore|toujours pas)
        n'(a|ont) pas été (appliqu|exécut|lanc|configur|révoqu)ée?s?
        n'(est|sont) pas (configuré|défini|appliqué)e?s?
        (rien|aucune?) ... pour (l'instant|le moment)
        > Le cache n'est pas encore vidé.
    """,
    "requirement": r"""
        il (faut|faudra|va falloir)|(doit|doivent|devra|devront) (encore |aussi |donc )?être
        (est|sont|sera|reste) (nécessaires?|requise?s?|indispensables?)|nécessite(ra|nt)?
        à (faire|corriger|vérifier|confirmer|valider|tester|compléter|configurer|appliquer|lancer
            exécuter|renseigner|définir|révoquer|régénérer|prévoir|revoir|implémenter|traiter)
        > Il faudra un second passage.
    """,
    "follow-up": r"""
        plus tard|ultérieurement|dans un second temps
        (pr|ticket|session|itération) (séparée?|suivante|dédiée?)
        prochaine (session|pr|itération|fois)|hors (périmètre|scope)|à terme
        > Le nettoyage peut se faire plus tard.
    """,
    "findings": r"""
        (trouvé|identifié|relevé|détecté|repéré) (\d+|deux|trois|quatre|cinq|plusieurs|quelques
            une?) (\w+ )?(problème|bug|faille|erreur|anomalie|incohérence|régression|point|écart)s?
        > J'ai trouvé trois problèmes dans le diff.
    """,
    "unfixed": r"""
        (solution|correctif|correction|fix) (est|serait|consiste~|la plus simple|le plus simple)
        pour (le |la |les )?(corriger|résoudre|réparer)|il suffi(t|rait)|je (te |vous )?propose
        voici (le|mon|un) plan
        > La solution serait de trier la liste.
    """,
    "advice": r"""
        je (te |vous )?(le |la )?(recommande|conseille|suggère)|il (faudrait|vaudrait|vaut) \w+
        (serait|est) (bon|utile|préférable|prudent|judicieux|recommandé|conseillé)
        (on|tu|vous) pourr(ait|ais|iez)|mériterai(t|ent)|à (envisager|surveiller)
        (tu devrais|vous devriez)(?! (maintenant |désormais )?(voir|avoir|pouvoir))
        > Je recommande d'ajouter un index.
    """,
    "waiting": r"""
        j'attends|(suis|est|sont|reste|toujours) en attente|<start>en attente
        (est|sont|toujours|encore) en (cours|train)|en cours(?=\W*$)
        tourne(nt)? (encore|toujours|en (arrière-plan|tâche de fond))
        lancée?s? .. en (arrière-plan|tâche de fond)
        > L'import est toujours en cours.
    """,
    "promise": r"""
        (je vais|nous allons|on va)|(laisse|laissez)[- ]moi
        je (te |vous )?(reviens|préviens|tiens au courant|m'en occupe|commence|continue|passe (à|au
            maintenant))
        (je |j')(\w\w |l')?\w+(e|i|d)rai
        <start>(maintenant,? )?(je |j')(lance|relance|vérifie|regarde|corrige|cherche|ajoute|crée
            modifie|analyse|examine)
        <start>(vérifions|regardons|commençons|passons|voyons)
        > Je vais maintenant lancer les tests.
    """,
    "failed-step": r"""
        arrêt obligatoire|<start>(\w+ )?échouée?
        (push|déploiement|commit|merge|migration|installation|publication) .. (a échoué|(a été
            est) (refusé|rejeté|bloqué)e?|n'a pas abouti)
        > Le push a été refusé.
    """,
    "failing": r"""
        (échoue|plante|crashe|casse|bloque)(nt)? (toujours|encore)
        (toujours|encore) (en échec|en erreur|cassée?s?|(au )?rouges?|bloquée?s?)
        ne (fonctionne|marche|passe|compile|démarre)(nt)? toujours pas
        (problème|erreur|bug) (persiste|est toujours)|je suis bloqué
        > Le build échoue toujours.
    """,
    "failed-check": r"""
        échou(e|ent)|(a|ont) échoué|en échec
        ne (fonctionne|marche|passe|compile|démarre|répond)(nt)? (pas|plus)
        (est|sont) (cassée?s?|rouges?|ko)|[1-9]\d* (échecs?|failed)
        > Deux tests échouent.
    """,
    "falls-short": r"""
        (ne |n')(?!\w+ pas (besoin|nécessaire|changé|touché|modifié|affecté|impacté|été))(?!change
            hésite|touche)\w+ (\w+ )?(pas|qu'|que)
        > C'est fait. Le tri ne tient pas compte des accents.
    """,
    "looks-ahead": r"""
        <start>(le reste|les autres|les (deux|trois) (autres|derni~))|attendr(a|ont)|viendr(a|ont)
        suivr(a|ont)|demain|la semaine prochaine
        > Les autres écrans viendront avec l'API.
    """,
    "hedge": r"""
        devrai(t|ent) (\w+ )?(corriger|résoudre|régler|fonctionner|marcher|suffire|passer
            disparaître|être)
        j'espère que (ça|cela) (corrige|règle|résout)|normalement(?=,)|en principe|pas (sûr|certain)
        probablement|peut-être
        > Cela devrait corriger le scintillement.
    """,
    "caveat": r"""
        <start>(attention|important)|(note[zr]?|sache[zs]?) qu~|garde[z]? (en tête|à l'esprit)
        limitations? connues?|pour (l'instant|le moment)|provisoire~|temporairement|contournement
        partiellement|en partie|seul bémol|malheureusement
        > Pour l'instant, la liste est limitée à cent lignes.
    """,
    "contrast": r"""
        (mais|cependant|toutefois|par contre|en revanche) ... (pas|encore|toujours|reste|sans
            aucune?)
        sauf|à part|tant que
        > C'est plus rapide, mais pas sur mobile.
    """,
    "trouble": r"""
        erreurs?|bugs?|problèmes?|plante|échec|impossible|manquante?s?|introuvables?|la cause
        vient d[eu]
        > Le problème vient du cache.
    """,
}
