"""French headings whose items are loops."""

HEADINGS = {
    "optional-work": r"""
        optionnel~|facultati~
        (améliorations?|évolutions?|pistes?|optimisations?) (\w+ )?(possibles?|futures?
            d'amélioration|suggérées?|envisageables?)
        <start>(suggestions?|idées?)|pour aller plus loin
        si (tu|vous) (le )?(veux|voulez|souhaite[sz])
        > Améliorations possibles
    """,
    "decisions": r"""
        <start>((mes|quelques|deux|trois|\d) )?questions?<end>
        questions? (ouvertes?|pour|en suspens|de clarification|avant)
        décisions? (à prendre|requises?|nécessaires?|attendues?)
        (?<!\()à (trancher|décider|clarifier|confirmer|arbitrer)
        > Questions ouvertes
    """,
    "before-shipping": r"""
        avant (de |le |la )?(déploy~|déploiement|merger?|fusion~|publi~|livr~|mise en prod~
            mettre en prod~)
        > Avant de déployer
    """,
    "untested": r"""
        <start>(non|pas) (testé|vérifié|exécuté)e?s?
        > Non testé
    """,
    "try-it": r"""
        <start>(pour|à|comment) (le |la )?(tester|vérifier|essayer|valider)
        tests? (manuels?|à (faire|effectuer)|recommandés?)|<start>teste[zr]?(?= maintenant|\W*$)
        > Pour tester
    """,
    "your-steps": r"""
        (actions?|configuration|étapes?|interventions?) (\w+ )?(requises?|nécessaires?|manuelles?)
        (de|à) (ton|votre|ta) (côté|charge)|(tu dois|vous devez)|à (toi|vous) de
        > Action requise
        <start>pour (l'|le |la )?(activer|finaliser|terminer|mettre en (service|prod~)|que (ça
            cela) (marche|fonctionne))
        > Pour activer la fonctionnalité
    """,
    "blocked": r"""
        <start>(bloquée?s?|blocages?|points? bloquants?|bloquants?|(toujours |tests )?en échec)<end>
        > Points bloquants
    """,
    "remaining": r"""
        rest(e|ent) à|(?<!temps )restante?s?|ce qu('il|i) (\w+ )?(reste|manque)|il reste
        <start>(reste|à (faire|corriger|compléter|implémenter|finaliser|traiter))|en suspens
        points? ouverts?|<start>(\w+ )?manquante?s?<end>
        > Reste à faire
    """,
    "not-done": r"""
        <start>(non|pas) (encore )?(fait|traité|implémenté|inclus|couvert|terminé)~
        ce qu~ .. n'(ai|est|a) pas
        > Ce que je n'ai pas fait
    """,
    "findings": r"""
        (problèmes?|bugs?|erreurs?|anomalies?|failles?|points?) (\w+ )?(critiques?|majeure?s?
            identifiée?s|détectée?s|trouvée?s|faibles)
        <start>(constats|findings|critiques?|priorité (haute|\d)|haute priorité)<end>
        > Problèmes critiques
    """,
    "next-steps": r"""
        prochaines? (étapes?|actions?|phases?|tâches?)|(étapes?|phases?|actions?) suivantes?
        <start>((pour )?la suite|suite|ensuite|et maintenant|à venir)<end>
        plan (d'action|proposé|d'implémentation|de correction)
        > Prochaines étapes
    """,
    "waiting": r"""
        <start>(toujours )?en (cours|attente)<end>
        > En cours
    """,
    "steps": r"""
        <start>(solutions?|correctifs?|corrections?)( (proposée?|recommandée?|possible
            nécessaire)s?)?<end>
        <start>(étapes|marche à suivre|pour corriger)
        > Solution proposée
    """,
    "advice": r"""
        recommandations?|<start>conseils?|recommandée?s?
        > Recommandations
    """,
    "title": r"""
        limit(e|ation)s? (connues?|actuelles?)|points? (d'attention|de vigilance)
        <start>(risques?|limitations?|réserves?)<end>|feuille de route|roadmap|problèmes connus
        > Points d'attention
    """,
}
