"""French."""

from openloops.core.loops.carry.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    secrets=r"""
        cl[eé]f?s?(?: d'api| api| secrètes?)?|jetons?|mots? de passe|identifiants|certificats?
        variables?(?: d'environnement)?
    """,
    rotating=r"(?:révoqu|r[ée]g[ée]n[éè]r|renouvel|invalid)\w+|(?:fai\w+ )(?:tourner|la rotation)",
    changing=r"(?:chang|remplac|réinitialis)\w+|mise? à jour",
    setting=r"(?:configur|ajout|défini|renseign)\w*|met(?:s|tez|tre)|mise?",
    migrations=r"migrer|migré",
    running=r"(?:(?:re)?lanc|exécut|appliqu|jou|pass)(?:e|er|ez|ée?s?)|migrer|migré",
    deploying=r"(?:re)?déplo[iy]\w+|publi(?:er|ez|é)",
    risks=r"""
        sécurité|vulnérab\w+|faille|(?:sans|aucune|pas d')\s?(?:authentifi|autoris|protec|chiffr)\w+
        (?:non|pas) (?:protég|sécuris)\w+|exposée?s?|en clair|n'importe qui
    """,
    unbuilt=r"""
        (?:pas|non)(?: \w+){0,2} (?:implément|branch|termin|inclu|fait|gér)\w*|reste à \w+|factices?
        simulée?s?|en dur
    """,
    decisions=r"décisions?|décider|à trancher",
    prerequisites=r"""
        il (?:te |vous )?fau(?:t|dra)|(?:tu|vous) (?:dois|devras|devez|devrez)
        assure[sz]?-(?:toi|vous)|n'oublie[sz]? pas|pense[sz]? à|manuellement
    """,
    deadlines=r"avant (?:de |le |la )(?:déplo|publi|mise|fusion)\w*",
    trying=r"(?:test|essa[iy]|vérifi|reli[st]|recharg|redémarr|confirm)\w*|dis-moi",
    production=r"préprod\w*",
    local=r"local(?:e|ement)?|développement",
    done=r"""
        \w{2,}ée?s?|(?:ai|été|est|sont) (?:\w+ )?(?:fait|mise?|définie?)s?|viens de \w+|désormais
    """,
    undone=r"""
        pas|jamais|sans|encore|demain|plus tard|vais|allons|\w+rai|si|quand|d(?:ois|oit|evez)
        fau(?:t|dra)|reste|échoué|rappelle\w*|avant|une fois
    """,
    asking=r"^(?:comment|pourquoi|où|quel(?:le)?|est-ce|qu'est)",
    requesting=r"peux-tu|tu peux|pouvez-vous|pourrais-tu|stp|svp",
    completing=r"faite?|réglée?|terminée?|occupée?",
    fixing=r"(?:corrig|répar|ajout|prot[éè]g|implément|sécuris)\w+|fais|exige|requiert",
    skipping=r"""
        (?<!n')(?:oublie|ignore|saute)z?|laisse[sz]? tomber|pas (?:besoin|la peine|nécessaire|grave)
        inutile|plus (?:besoin|nécessaire)|ne t'(?:inquiète|occupe) pas
    """,
    obsolete=r"plus (?:besoin|nécessaire|requise?)",
    removing=r"(?:annul|supprim|retir|enl[èe]v)\w+",
    answers=r"""
        oui|ouais|non(?=[,.!]|$)|d'accord|les deux|comme tu veux
        l[ae] (?:premi[eè]re?|deuxième|seconde?|troisième)
    """,
    proceeding=r"continuez?|poursuis|vas-y|allez-y|fais(?:-le| le reste| tout)",
    finished=r"(?:(?:ok|c'est|déjà|voilà|je l'ai|tout est) )*(?:fait|réglé)|c'est bon",
    works=r"marche|fonctionne",
    fails=r"erreurs?|échoue|toujours",
    fillers=r"""
        les?|la|une?|des|ça|cela|ce(?:t|tte|s)?|est|sont|été|ai|as?|je|tu|vous|m(?:on|a|es)
        t(?:on|a|es)|votre|déjà|aujourd'hui|hier|matin|maintenant|aussi|pour|avec|dans|sur|en|à|au
        et|ou|que|viens|ne|nouve\w+|ancien\w*|merci|moi|ils?|elles?|même|tout|[cdjlmnst](?=')|stp
        au fait|bien|plus
    """,
    links=r"de|du",
    breaks=r"mais|puis|et maintenant",
)
