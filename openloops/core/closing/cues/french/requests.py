"""French sentences that ask the user for an answer or a step."""

REQUESTS = {
    "set-secret": r"""
        (ajout|configur|renseign|coll|cré|export|copi|remplac)(e|er|ez)|défini(r|s|ssez)|mets
        mett(re|ez)|fourni(r|s|ssez)|rempli(r|s|ssez)
        > Ajoute `STRIPE_KEY` dans `.env`.
        > Vous devez renseigner la clé API.
        (être|pas|encore) (configuré|renseigné|défini|ajouté|fourni)e?s?
        > `MAPS_KEY` doit être définie sur le serveur.
    """,
    "rotate-secret": r"""
        révoqu(e|er|ez)|(être|pas|pas été|encore été) révoquée?s?|l(a|e|es) faire tourner
        (régén[èeé]r|renouvel+|chang|invalid|rot|rotat)(e|er|ez) .. <secret>
        (faire|fais|faites) tourner .. <secret>|rotation .. <secret>
        > Pense à révoquer l'ancien jeton.
        <secret> ... ((à|être|la|le|les) (régénér|renouvel|chang|remplac)(er|[é]e?s?)|(régénère
            régénérez|change|changez)-l(a|e|es)|faire tourner)
        > La clé a fuité, il faut la régénérer.
    """,
    "migrate": r"""
        (lanc|exécut|appliqu|jou|pass)(e|er|ez) .. migrations?
        migrations? ... (à|être|pas|pas été|encore|encore été|non|la|les|l') ?(lanc|exécut|appliqu
            jou)(er|ée?s?)
        > Il faut appliquer la migration en production.
        > La migration n'a pas encore été appliquée.
    """,
    "redeploy": r"""
        redéplo(ie|yer|yez|iement)|(être|pas|encore) redéployée?s?
        > Il faudra redéployer le worker.
    """,
    "prerequisite": r"""
        avant (de |le |la |tout |toute )?(déploy~|déploiement|merger?|fusion~|publi~|livr~
            mise en prod~|mettre en prod~|release)
        sinon|sans (ça|cela|quoi)|pour que .. (fonctionne|marche)~
        > Il faut ouvrir le port avant de déployer.
    """,
    "asks": r"""
        <tell-me> (aussi |juste |simplement )?(quoi|quel~|l[ae]quel~|lesquel~|ce que|comment|[o][ù]
            par quoi|si (tu|vous) préf~|(ton|ta|votre) \w+)
        > Dis-moi quelle base tu utilises.
        (envoie|envoyez|donne|donnez|partage|partagez|colle|collez|montre|montrez)[- ]moi
        j'(ai|aurais) besoin (de savoir|que|de (ton|ta|tes|votre|vos)|d'une? (précision|confirmation
            décision))
        (peux-tu|pouvez-vous|pourrais-tu|pourriez-vous) (me|m'|préciser|confirmer|partager)
        > J'ai besoin de savoir quel compte garder.
        <clause>(choisis|choisissez|sélectionnez|indique|indiquez|précisez|réponds|répondez)
        <start>(sélectionne|précise) (une?|le|la|ton|ta)|<start>besoin d[eu]
        (donne|donnez|envoie|envoyez)-l(e|a|es)[- ]moi|merci de (me|m'|préciser|confirmer)
        > Choisis une option.
    """,
    "decisions": r"""
        à (toi|vous) de (voir|décider|choisir|trancher)|à (trancher|décider|arbitrer)
        questions? (ouvertes?|pour (toi|vous))|(une|deux|trois|quelques) questions avant
        (ta|votre) décision
        > Le nom de la table est à trancher.
    """,
    "go-ahead": r"""
        <start>si (oui|c'est (bon|ok)|ça (te|vous) (va|convient)),? (je|j'|on)
        > Si oui, je passe au lot suivant.
        (?<!que )(je|on) (continue|commence|procède|lance|démarre|passe|attaque|y va)(?=.*\?)
        (que je|dois-je|puis-je) (continuer?|commencer?|proc[èeé]der?)
        (ton|votre) (feu vert|go|accord)|j'attends (ta|votre) (validation|confirmation)
        (ce plan|cette approche) (te|vous) convient
        > Je continue avec la phase 2 ?
    """,
    "offer": r"""
        (veux|voulez|souhaites|souhaitez|voudrais|voudriez|aimerais|aimeriez)[- ](tu|vous) qu~
        (?<!si )(tu|vous) (veux|voulez|souhaites|souhaitez) qu~|dois-je
        <tell-me> si (tu|vous) (veux|voulez|souhaite[sz]) qu~
        > Veux-tu que je corrige le tri ?
    """,
    "suggestion": r"""
        je (peux|pourrais|pourrai)(?! (voir|confirmer|constater))
        si (tu|vous) (le )?(veux|voulez|souhaite[sz]|préf[èeé]re[sz])(?=,| qu)
        <tell-me> si (tu|vous) (veux|voulez|souhaite[sz])
        > Si tu veux, je peux ajouter un filtre.
    """,
    "needs-user": r"""
        (tu|vous) (dois|devez|devras|devrez|(vas|allez) devoir|(auras
            aurez) besoin)(?! (maintenant )?voir)
        il (te|vous) (faut|faudra|reste|suffit)|il (faut|faudra) que (tu|vous)
        pense[sz]? (bien |aussi )?à|n'oublie[sz]? pas|(il ne|ne) (te |vous )?reste (plus )?qu'à
        à (toi|vous) de|à \w+r (de (ton|votre) côté|manuellement|à la main)|(toi|vous)-même
        > Tu dois créer un compte développeur.
        > N'oubliez pas d'ouvrir le port.
        (quelqu'un|un admin~|l'équipe) ... (doit|devra)
        > Un administrateur doit approuver la demande.
    """,
    "instruction": r"""
        <start>(?!assez|chez|notez|sachez|voyez)\w+ez(?!-vous)|<clause><order>ez
        (puis|et|ensuite|maintenant|donc) <order>ez|veuillez
        ne (merge|fusionne|déploie|déploye)z? pas|tant que (tu|vous)|merci <de>\w+r
        pour (continuer|finaliser|terminer)(?=,)
        <clause>(ouvrez|allez|faites|mettez|définissez|rafraîchissez|assurez-vous|relisez)
        > Rechargez la page.
        (<start>|(puis|ensuite) )(<order>e(?! (de|du|d'\w+|en|réussi~)\b)|ouvre|appuie|jette
            va (dans|sur)|fais|mets|définis|rafraîchis|assure-toi|relis)
        (?<=, )(relance|redémarre|recharge|teste|lance|exécute|révoque|<order>e-l(a|e|es))
        > Relance le serveur.
        <you-can> (re)?(tester|vérifier|essayer|relancer|recharger|merger|pousser|déployer
            committ?er|rafraîchir)
        je (te|vous) (laisse|invite à)
        > Vous pouvez maintenant tester le formulaire.
        (effet|effecti~|pris~ en compte|appliqu~|visibles?) .. (après|au prochain) .. (redémarr
            redéploi|déploi|recharg|rebuild)~
        > Le réglage prendra effet après un redémarrage.
    """,
    "report-back": r"""
        <tell-me> (si (ça|cela|c'est|le|la|les|tout|(tu|vous) (vois|voyez))|quand|ce qu')
        (tiens|tenez)[- ]moi (au courant|informé)|(préviens|prévenez)[- ]moi
        > Dis-moi si le menu s'ouvre.
    """,
    "ready": r"""
        prête?s? (à être|à|pour( le| la| les| être)?) (merg|fusion|revu|review|relect|relu|test
            déplo|commit|pouss|push)~
        > La branche est prête à être mergée.
    """,
}
