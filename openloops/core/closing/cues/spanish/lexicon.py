"""Classes of Spanish words, and the words that say what a loop is about."""

LEXICON = {
    "not": r"no(?! (te )?olvid)|ni|sin|ningún|ningun[ao]|nada|nunca|cero|tampoco",
    "not-after": r"nada|ningún|ninguna",
    "supposing": r"""
        si(?![,.])|cuando|una vez|en cuanto|en caso|hasta que|para que|mientras|evit~|impid~
        (verific|verifiqu|asegúr|comprueb|comprob|confirm)(a|e|ar|ate|ese)( de)? que
    """,
    "not-real": r"será|serán|sería|sea|sean|ser|estar|quedará|casi|parcialmente|medio",
    "bygone": r"""
        antes(?! de\b)|anteriormente|previamente|originalmente|al principio|era|eran|estaba|estaban
        causa(?=:)
    """,
    "excused": r"""
        pre-?existentes?|(no|sin) (está |están )?relaci~|ajen[oa]s? a
        como (se esperaba|pediste|acordamos)|a propósito|intencional~|es (normal|lo esperado)
        ya (existía|fallaba|estaba)n?
    """,
    "repaired": r"""
        (corregid|arreglad|solucionad|resuelt)[oa]s?|corregí|arreglé|solucioné|resolví
        así que (añadí|agregué|quité|cambié)|pero ahora
    """,
    "settled": r"""
        (corregid|arreglad|solucionad|resuelt|aplicad|realizad|completad|tomad|implementad|añadid
            agregad|hech|seguid|ejecutad)[oa]s?
    """,
    "secret": r"""
        claves?(?! (primaria|foránea|de (caché|traducción)))|llaves?|api keys?|secret(o|os|s)?
        tokens?|contraseñas?|credenciales|variables? de (entorno|ambiente)
    """,
    "no-code": r"(solo|sólo|solamente|únicamente) .. (documentación|docs|texto|comentarios?)",
    "how-to": r"<start>cómo|cómo (puedo|hago|se)|qué comando",
    "enquiry": r"<start>(por qué|qué|cuál(es)?|dónde|para qué|cuánt~)|expl[íi]ca~|diferencia",
    "optional": r"""
        opcional~
        si (lo )?(quieres|quiere|querés|deseas|desea|prefieres|prefiere|te interesa|hace falta
            es necesario)
        no (es )?(urgente|bloqueante|obligatorio|crítico)|sin prisa|si .. persiste|si (vuelve|sigue)
    """,
    "personal": r"""
        yo|he|me|te|tú|tus|usted|puedo|puedes|quieres|debes|tienes|necesitas|necesito|prefieres|sigo
        procedo|continúo|\w+amos(?=.*\?)
    """,
    "nothing": r"(nada|ningún|ningun[oa])( \w+){0,3}",
    "notes": r"""
        notas?|importante|ojo|atención|advertencia|aviso|limitaciones|sin embargo|pero|observaci~
        verificación|validación|estado
    """,
    "manuals": r"""
        uso|usar~|funciona|funcionamiento|ejemplos?|funcionalidades|características|comportamiento
        flujo
    """,
    "choice": r"cuál(es)?|opci(ón|ones)|eli[gj]~|prefier~|enfoques?|alternativas?",
    "answer": r"(sí|no)(?=[,.:!])|porque",
    "dangling": r"el|la|los|las|un|una|de|del|y|pero|para|que|en|con",
    "status-column": r"estado|resultado|avance",
    "open-status": r"""
        pendiente|por hacer|en (curso|progreso|proceso|espera)|bloquead~|no|sin|falta~|parcial~
        fall~
    """,
    "owed": r"""
        restantes?|pendientes?|el resto|l[oa]s demás|siguiente (fase|tarea|paso)
        (arregl|corrij|investig|contin[ú])~
    """,
    "groundwork": r"(creé|escribí|preparé|creado|escrito) .. plan|análisis (completado|terminado)",
    "urging": r"""
        importante|imprescindible|urgente|cuanto antes|lo antes posible|por (precaución|seguridad)
        sí o sí
    """,
    "purpose": r"para|permite|tras|después de|al",
    "unchanged": r"sin cambios|igual|intact[oa]s?|no cambian?|como antes|pasan|ya",
    "out-of": r"de( l[oa]s)?",
    "grave": r"crític[oa]|bloqueante|alt[oa]|grave|medi[oa]",
    "no-fault": r"""
        (se |he |ha )?(cambi|toc|toqu|modifi|afect|romp|necesit|requier)~|hace falta|hay|es necesari
        tienes que|veo|encontré|dudes?
    """,
    "looked": r"""
        (revis|verifiqu|analic|mir|prob|intent|encontr|identifiqu|busqu|not|empec|comenc|detect
            investigu|lanc|comprob)é
        (revis|verific|analiz|mir|prob|intent|encontr|identific|busc|empez|detect|est|lanz)ado
    """,
    "you-can": r"(puedes|puede|podés|podrás)( ya| ahora)?",
    "tell-me": r"""
        dime|dígame|decime|indícame|indíqueme|confírmame|confírmeme|cuéntame|avísame|avíseme
        házmelo saber|hazme saber|déjame saber|me (dices|avisas|confirmas)
    """,
    "want": r"quieres|quiere|querés|deseas|desea|prefieres|prefiere|(te|le) gustaría",
    "pronoun": r"(l[oa]s?)?",
    "order": r"""
        ejecut|reinici|recarg|actualic|actualiz|refresc|refresqu|prueb|comprueb|verific|verifiqu
        revis|agreg|agregu|añad|configur|instal|aplic|apliqu|despleg|desplieg|despliegu|copi|peg
        reemplaz|reemplac|elimin|borr|limpi|activ|cre|revoc|revoqu|rot|regener|cambi|sub|abr|corr
        inici|intent|confirm|defin|fusion|recompil|levant
    """,
    "did": r"""
        (añadid|agregad|cread|modificad|eliminad|quitad|borrad|reemplazad|renombrad|movid
            implementad|aplicad|integrad|refactorizad|configurad|instalad|limpiad|simplificad
            ajustad|mejorad|actualizad|subid|fusionad|desplegad|publicad|generad|restaurad|activad
            desactivad|cambiad|migrad|documentad|optimizad|aumentad|reducid|escrit|reescrit|extraíd
            traducid|realizad|guardad|commitead)[oa]s?
    """,
    "check": r"tests?|pruebas?|build|compilación|lint|linter|ci|pipeline|typecheck|suite",
}

TOPICS = {
    "commit": r"(hacer|haz|haga|hago|hecho|hice|crear?|cree|sin|ningún) .. commit|commite~",
    "push": r"""
        (hacer|haz|haga|hago|hecho|hice|sin) .. push|push (fue|ha|no|falló)|pushe~
        sub(ir|e|a|o) .. (rama|cambios|commits?)|(no|nada|sin) .. (subid[oa]s?|subir)
    """,
    "pull-request": r"(abr|cre)~ .. (pr|pull request|mr)",
    "merge": r"""
        (hacer|haz|haga|para) .. merge|merge(ar|a|e|ad[oa])|fusion(ar|a|e|ad[oa])~
        (revis|aprob|aprueb)~ .. pr|para (la |tu )?revisión
    """,
    "ci": r"""
        (ci|pipeline|checks) .. (en curso|corriendo|ejecutándose)
        (esper~|cuando|una vez) .. (ci|pipeline|checks)
    """,
    "tests": r"""
        (ejecut|corr[eií])~ .. <check>|<check> .. (ejecut|fall)~|(no|sin) .. prob(ad[oa]s?|ar|é)
    """,
    "try": r"""
        (reinici|recarg|refresc|recompil|verific|revis|intent)(a|e|ar)<pronoun>|recargue|verifique
        (com)?(probar|pruebe)<pronoun>|comprueba|<clause>prueba|pruébalo|vistazo
    """,
    "secret": r"""
        (añad|agreg|configur|defin|pon|peg|proporcion)~ .. (<secret>|\w+_(key|token|secret
            password))
    """,
    "other": r"""
        (implement|arregl|agreg|elimin|refactoriz|renombr|reemplaz|modific|instal|configur|document
            continu|limpi|termin|migr|integr|actualiz)(ar|e|a)
        corregir|corrija|añad(ir|a|e)|escribir|no .. (implementad|corregid|terminad)~
    """,
}
