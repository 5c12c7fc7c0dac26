"""Classes of French words, and the words that say what a loop is about."""

LEXICON = {
    "de": r"de |d'",
    "not": r"""
        ne|n'(?!oubli)|(?<!oublie )(?<!oubliez )pas|aucune?|sans|rien|ni|jamais|zéro|non|inutile
        plus (de|d'|besoin)
    """,
    "not-after": r"rien|aucune? (autre|action)",
    "supposing": r"""
        si|s'ils?|quand|lorsqu~|une fois|dès qu~|en cas|au cas où|tant qu~|pour qu~|afin qu~|évit~
        empêch~|(vérifi|assur|confirm)(e|ez|er)(-\w+)? qu~
    """,
    "not-real": r"sera|seront|serait|soit|soient|être|presque|partiellement|à moitié",
    "bygone": r"""
        auparavant|précédemment|avant(?=[,:])|jusqu'ici|initialement|à l'origine|au départ|était
        étaient|venait|cause(?=:)
    """,
    "excused": r"""
        pré-?existant~|sans (rapport|lien)|non liée?s?|pas liée?s?
        comme (prévu|attendu|demandé|convenu)|volontairement|intentionnel~
        c'est (normal|voulu|attendu)|déjà (présent~|le cas|avant)
    """,
    "repaired": r"""
        corrig[é]e?s?|résolue?s?|r[é]par[é]e?s?|réglée?s?|désormais
        j'ai (donc )?(ajouté|retiré|supprimé|remplacé|relancé)
    """,
    "settled": r"""
        corrigée?s?|résolue?s?|réglée?s?|appliquée?s?|effectuée?s?|réalisée?s?|terminée?s?
        apportée?s?|prises|traitée?s?|implémentée?s?|ajoutée?s?|suivies
    """,
    "secret": r"""
        cl(é|ef)s?(?! (primaire|étrangère|de (cache|traduction|tri)))|secrets?|tokens?|jetons?
        mots? de passe|identifiants|credentials?|variables? d'env~
    """,
    "no-code": r"""
        (uniquement|seulement|que) .. (doc|docs|documentation|texte|commentaires?)
        (documentation|doc|texte) (uniquement|seulement)
    """,
    "how-to": r"<start>comment|comment (faire|je|on|puis-je)|quelle (est la )?commande",
    "enquiry": r"""
        <start>(pourquoi|qu'est-ce|c'est quoi|quel(le)?s?|[o][ù]|à quoi|que (fait|signifie)|combien
            est-ce que (?!tu|vous)\w+)
        expliqu~|différence
    """,
    "optional": r"""
        optionnel~|facultati~|éventuellement|si (besoin|nécessaire|souhaité)|au besoin
        si (tu|vous) (le |la |en )?(veux|voulez|souhaite[sz]|préf[èeé]re[sz])
        (pas|non) (urgent|bloquant|obligatoire)~|rien d'urgent
        si (jamais|le problème persiste|ça persiste)
    """,
    "personal": r"je|j'|tu|vous|te|toi|moi|ton|ta|tes|votre|vos|on",
    "nothing": r"(aucune?|rien|néant|ras)( [\w']+){0,3}",
    "notes": r"""
        remarques?|attention|important|à (noter|savoir)|limit(e|ation)s?|cependant|toutefois|mais
        vigilance|vérifications?|validation|statut
    """,
    "manuals": r"""
        utilisation|utiliser|fonctionnement|fonctionne|exemples?|fonctionnalités|comportement|flux
    """,
    "choice": r"(le|la|les)?quel(le)?s?|options?|choi[sx]~|préf[èeé]r~|approches?|alternatives?",
    "answer": r"(oui|non)(?=[,.:!])|parce qu~|car",
    "dangling": r"le|la|les|un|une|de|du|des|et|mais|pour|que|dans|avec",
    "status-column": r"statut|état|résultat|avancement",
    "open-status": r"""
        à (faire|corriger|tester|venir)|en (cours|attente|échec)|bloqué~|non|manquant~|partiel~
        échec|reporté~
    """,
    "owed": r"""
        restante?s?|le reste|les autres|(phase|tâche|étape) suivante|corrige|investigue|continue
    """,
    "groundwork": r"(créé|rédigé|écrit|préparé) .. plan|analyse terminée",
    "urging": r"""
        important|impératif|impérativement|absolument|urgent|au plus vite|dès que possible
        par (précaution|sécurité)|mieux vaut
    """,
    "purpose": r"pour|permet~ de|afin de|après|lors de",
    "unchanged": r"""
        inchangée?s?|identiques?|intacte?s?|ne (change|bouge)(nt)? pas|comme avant|passent|déjà
    """,
    "out-of": r"sur( les)?",
    "grave": r"critique|bloquant|haute?|élevée?|majeure?|moyen(ne)?",
    "looked": r"""
        (vérifi|regard|analys|examin|essay|tent|trouv|identifi|cherch|remarqu|constat|not|commenc
            lanc|ét|explor|repér|détect|demand)é
    """,
    "you-can": r"(tu peux|vous pouvez|tu pourras|vous pourrez)( maintenant| désormais| donc)?",
    "tell-me": r"""
        (dis|dites|indique|indiquez|précise|précisez|confirme|confirmez)[- ]moi
        (fais|faites)[- ]moi savoir|(me|m')(dire| dire|indiquer| confirmer| préciser)
    """,
    "order": r"""
        (re)?lanc|exécut|redémarr|démarr|recharg|actualis|(re)?test|vérifi|ajout|configur|renseign
        install|réinstall|appliqu|(re)?déploi|(re)?déploy|copi|coll|remplac|supprim|vid|activ|cré
        révoqu|régénèr|régénér|chang|pouss|merg|fusionn|regard|(ré)?essay|(ré)?essai|valid|confirm
        connect|reconnect|recompil|import|cliqu
    """,
    "did": r"""
        ajouté|créé|modifié|supprimé|retiré|remplacé|renommé|déplacé|implémenté|appliqué|intégré
        refactoré|refactorisé|configuré|installé|nettoyé|simplifié|ajusté|adapté|amélioré|commité
        committé|poussé|mergé|fusionné|déployé|publié|généré|rédigé|restauré|activé|désactivé|changé
        migré|documenté|optimisé|augmenté|réduit|écrit|réécrit|extrait|traduit
        mise?s? (à jour|en place)
    """,
    "been": r"(a|ont|est|sont|ai|avons) (pas|toujours pas|jamais)( encore)?( été)?",
    "check": r"tests?|build|compilation|lint|linter|ci|pipeline|typecheck|suite",
}

TOPICS = {
    "commit": r"committ?(er|ez|ée?s?)|committe|(faire|fasse|créer?|aucun|pas de) .. commit",
    "push": r"pouss(er|ez|e|ée?s?)|push(er|e|ez|ée?s?)?",
    "pull-request": r"(ouvr|cré)~ .. (pr|pull request|mr|merge request)",
    "merge": r"""
        merg(er|ez|e|ée?s?)|fusionn(er|ez|e|ée?s?)|(relire|relis~|approuv~) .. pr
        (pour|de) .. (review|revue|relecture)
    """,
    "ci": r"""
        (ci|pipeline|checks) .. (en cours|tourne~)
        (attend~|attente|une fois|dès que) .. (ci|pipeline|checks)
    """,
    "tests": r"""
        (lanc|relanc|exécut)~ .. <check>|<check> .. (lanc|exécut|échou)~|(pas|non) .. testée?s?
    """,
    "try": r"""
        (redémarr|recharg|actualis|retest|essay|réessay|recompil)(e|er|ez)|(ré)?essaie
        rafraîchi[rs]~|test(er|ez)|teste|vérifi(er|ez|e)|relanc(e|er|ez) .. (serveur|app~)
        coup d'(œ|oe)il|vid(e|er|ez) le cache
    """,
    "secret": r"""
        (ajout|configur|renseign|défini|mett|mets|fourni|coll)~ .. (<secret>|\w+_(key|token|secret
            password))
    """,
    "other": r"""
        (implément|corrig|ajout|supprim|refactor|renomm|remplac|modifi|install|configur|document
            continu|nettoy|termin|migr|intégr)(er|ez|e)
        écrire|mettre à jour|(pas|non) .. (implémenté|corrigé|terminé)~
    """,
}
