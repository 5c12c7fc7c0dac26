"""French words that report finished work, give an answer, or are only polite."""

REPORTS = {
    "withdrawn": r"""
        (oublie|oubliez) (ça|ma question)|laisse[z]? tomber|je l'ai fait moi-même
        > Oublie ça.
    """,
    "signed-off": r"""
        <you-can> (fermer|clore) (la|cette) (session|conversation)|il ne reste (plus )?rien à faire
        > Tu peux fermer la session.
    """,
    "fixed": r"""
        (corrig|r[ée]par|r[ée]gl)[é]e?s?|(ai|est|sont|été) (corrigé|réparé|réglé)e?s?|résolue?s?
        (corrections?|correctifs?|solution) (appliqué|apporté)e?s?
        > J'ai corrigé le tri.
    """,
    "passing": r"""
        <check> ... (passe(nt)?|réussie?s?|réussissent|(au )?verte?s?|ok)
        tout (passe|fonctionne|marche|compile)
        (fonctionne|marche|compile)(nt)? (maintenant|désormais|correctement|bien|à nouveau|sans)
        > Tous les tests passent.
    """,
    "done": r"""
        c'est (fait|bon|prêt|terminé|en place)|<start>(fait|fini|voilà(?=[,.! ]*$))|termin[é]e?s?
        (est|sont) (terminé|fini|fait)e?s?|(ai|avons) (\w+ )?(<did>|fait|terminé|fini|refait)
        (a|ont) (\w+ )?été <did>e?s?|avec succès
        > C'est fait.
        > J'ai ajoute le bouton.
        <start>(\S+ ){0,3}<did>(?<!e)e?s?(?=\W*$|[:,]| (dans|sur|avec|et|en|pour)\b)
        (modifications|changements) (effectué|apporté|réalisé)e?s
        > README mis à jour.
    """,
    "in-place": r"""
        (est|sont) (maintenant |désormais |bien )?(en place|prête?s?|à jour|en ligne|opérationnel~
            <did>e?s?)
        > Le cache est en place.
    """,
    "changed": r"""
        (ai|avons) (\w+ )?(?!<looked>)(\w+[é]|mis|repris|revu|rendu|sorti|inclus)
        > J'ai centré le logo.
        désormais|dorénavant|\w+(e|ent|est|sont|peux|pouvez) maintenant|ne \w+ plus|correctement
        > Le bouton affiche maintenant le total.
    """,
    "all-clear": r"""
        aucune? (problème|erreur|anomalie|régression|modification nécessaire|action)
        rien à (signaler|faire|changer|corriger|committ?er)|tout est (bon|correct|en ordre|ok)
        > Rien à signaler.
    """,
    "answered": r"""
        <start>(voici|voilà)(?! (ce qui|pourquoi))|<start>(oui|non|exactement)(?=[,.:!])
        en (bref|résumé)|réponse courte|se trouve(nt)? dans|<start>(de rien|avec plaisir)
        > Oui, les deux sont équivalents.
    """,
    "courtesy": r"""
        n'hésite[sz]? pas(?! à (re)?(lancer|tester|me dire (si (ça|le)|quel)))
        (<tell-me> )?si (tu as|vous avez) (besoin d'autre chose|d'autres (questions|besoins)
            des questions|la moindre)
        (y a-t-il|besoin d'|(veux|voulez|souhaites|souhaitez)-(tu|vous)) ?autre chose
        <start>autre chose|(comment|en quoi) puis-je (t'|vous )aider|(à|a) (ta|votre) disposition
        > N'hésite pas si tu as des questions.
    """,
}
