"""Spanish."""

from openloops.core.loops.carry.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    secrets=r"""
        claves?(?: de(?: la)? api| secretas?)?|llaves?|secretos?|contraseñas?|credenciales?
        variables?(?: de entorno)?|certificados?
    """,
    rotating=r"""
        (?:rot|revo[cq]u?|regener|invalid|ren(?:o|ue)v)(?:[aeéó]|ar|ad[oa]s?|ación|ar?l[oa]s?)
    """,
    changing=r"(?:cambi|reempla[zc]|actuali[zc])(?:[aeéó]|ar|ad[oa]s?|ar?l[oa]s?)|restablec\w+",
    setting=r"""
        (?:configur|añad|agreg|defin|establec|rellen|coloc)\w+|pon(?:er|e|l[oa])?|puse|puest[oa]s?
    """,
    migrations=r"migraci[oó]n(?:es)?|migrar|migré",
    running=r"(?:ejecut|apli[cq]|lan[zc])\w+|corr(?:e|er|í|id[oa])|migrar|migré",
    deploying=r"(?:re)?despl(?:ie|e)g\w+|publi(?:car|qué|cad[oa])",
    risks=r"""
        seguridad|insegur[oa]|vulnerab\w+|sin (?:autentica|autoriza|cifra|protec)\w+|inyección
        no (?:tiene|requiere|exige) autentica\w+|expuest[oa]s?|texto plano|cualquiera (?:puede|con)
    """,
    unbuilt=r"""
        (?:no|sin)(?: \w+){0,2} (?:implement|conect|termin|inclu)\w+|falta(?:n)? (?:por )?\w+r
        pendientes?|simulad[oa]s?|provisional
    """,
    decisions=r"decisi[oó]n(?:es)?|decidir|preguntas?|dudas",
    prerequisites=r"""
        (?:tienes|tendrás|tiene|hay|habrá) que|deb(?:es|erás)|necesit(?:as|arás)|asegúrate|recuerda
        no olvides|manualmente|es necesario
    """,
    deadlines=r"antes de(?:l)? (?:despl|publi|lanz|fusion|pasar)\w+",
    trying=r"(?:prob|prueb|comprob|comprueb|verifi|revis|recarg|reinici|confirm)\w+|avísame",
    production=r"producción",
    local=r"local(?:mente)?|desarrollo",
    done=r"\w{2,}(?:[éíó]|[ai]d[oa]s?)|ya \w+|acabo de \w+|hice|hecho|puse|puest[oa]s?|ahora \w+",
    undone=r"""
        no|nunca|sin|aún|todavía|mañana|luego|después|más tarde|voy a|vamos a|\w+[aei]r[éá]s?|si
        cuando|debes?|hay que|t(?:engo|ienes) que|necesit\w+|falta|pendiente|falló|recuérdame
        recuerda|antes
    """,
    asking=r"^(?:cómo|qué|por qué|dónde|cuál|cuándo)",
    requesting=r"puedes|podrías|por favor",
    completing=r"hice|hech[oa]|list[oa]|termin(?:é|ad[oa])|resuelt[oa]",
    fixing=r"""
        (?:arr[eé]gl|corr[eií][gj]|añ[aá]d|agr[eé]g|prot[eé]g|implem[eé]nt|soluci[oó]n)\w+
        haz(?:lo)?|requiere|exige
    """,
    skipping=r"""
        (?<!no )(?:olv[ií]d(?:a|alo|ate)|ignóralo|ignora|omite|omítelo|sáltate|sáltalo|déjalo)
        no (?:hace falta|es necesari[oa]|te preocupes|importa)|ya no (?:se )?(?:necesit|us)\w+
    """,
    obsolete=r"ya no (?:se |es |hace )?(?:neces|us|falta)\w*",
    removing=r"(?:revi?ert|elimin|quit|borr)\w+|deshaz\w*",
    answers=r"""
        sí|si(?=[,.]|$)|no(?=[,.!]|$)|claro|vale$|dale|de acuerdo|opción|amb[oa]s|como quieras
        (?:la|el) (?:primer|segund|tercer)[oa]?
    """,
    proceeding=r"contin[uú]a|sigue|adelante|procede|hazlo|(?:haz|termina) (?:el resto|todo)",
    finished=r"(?:(?:ya|vale|ok|está|todo|lo|he) )*(?:hecho|listo|hice)|ya está",
    works=r"funciona|funcionó",
    fails=r"error(?:es)?|falla|falló|sigue",
    fillers=r"""
        el|l[oa]s?|un[oa]?s?|es[oae]|est[oae]|están?|son|fue|h[ea]|han|has|yo|mi|tu|me|te|se|le|ya
        hoy|ayer|ahora|también|por|para|con|en|al?|y|o|que|acabo|nuev[oa]|viej[oa]|gracias|vale
        mismo|por cierto|por favor|esta mañana|tod[oa]s?|puedes
    """,
    links=r"del?",
    breaks=r"pero|y (?:ahora|luego|después)",
)
