"""Spanish words that report finished work, give an answer, or are only polite."""

REPORTS = {
    "withdrawn": r"""
        olvídalo|olvida (eso|la pregunta)|ya lo hice yo
        > Olvídalo.
    """,
    "signed-off": r"""
        <you-can> cerrar (la|esta) (sesión|conversación)|no queda nada (pendiente|por hacer)
        > Puedes cerrar la sesión.
    """,
    "fixed": r"""
        (corregid|arreglad|solucionad|resuelt|reparad)[oa]s?|corregí|arreglé|solucion[é]|resolví
        se (corrigi|arregl|solucion|resolvi)(ó|eron|aron)
        (correcci(ón|ones)|solución) (aplicad|implementad)as?
        > He corregido el orden.
    """,
    "passing": r"""
        <check> ... (pasan?|pasaron|pasó|pasando|en verde|exitos[oa]s?|ok)
        (pasan|pasaron) .. <check>|todo (pasa|funciona|compila|en verde)
        (funciona|compila)n? (ahora|correctamente|bien|de nuevo|sin)|ya funciona
        > Todas las pruebas pasan.
    """,
    "done": r"""
        <start>(todo )?(listo|hecho|ya está|ya quedó)(?! para)|(completad|terminad|finalizad)[oa]s?
        (está|implementación|tarea) complet[oa]|(he|hemos|ha|han)( sido)? (<did>|hecho|puesto)
        con éxito|exitosamente
        <start>(\S+ ){0,3}<did>(?=\W*$|[:,]| (en|con|y|a|para|correctamente)\b)|<start><did>
        > Listo.
        > README actualizado.
        añadí|agregu[é]|moví|escribí|reescribí|subí|hice|puse|extraje|reduje|traduje|actualicé
        reemplacé|apliqué|modifiqué|simplifiqué
        (cre|elimin|quit|borr|renombr|implement|integr|configur|instal|limpi|ajust|mejor)[é]
        (cambi|migr|document|gener|activ|desactiv|aument|termin|dej|refactoric|optimic)[é]
        se (añad|mov)(ió|ieron)
        se (agreg|cre|elimin|actualiz|implement|cambi|modific|aplic|reemplaz|ajust)(ó|aron)
        > Añadí el botón.
    """,
    "in-place": r"""
        (está|están|quedó|quedaron|queda) (ya |ahora )?(list[oa]s?|al día|funcionando|en producción
            <did>)
        > La caché está activada.
    """,
    "changed": r"""
        <start>(?!<looked>|\w+[aei]ré|por)\w{3,}[é]|(he|hemos) (?!<looked>)\w+(ado|ido)
        > Centré el logo.
        ahora (se |el |la |los |las )?(?!voy|vamos|hay que|falta)\w+|ya (no|se)
        > El botón ahora muestra el total.
    """,
    "all-clear": r"""
        (ningún|no (hay|encontré|veo)|sin) (problemas?|error(es)?|regresiones)
        nada que (hacer|cambiar|corregir|reportar)|todo (está )?(bien|correcto|en orden)
        > No encontré problemas.
    """,
    "answered": r"""
        <start>(aquí|acá) (tienes|tiene|está|están|va)|<start>(sí|no|exacto|correcto)(?=[,.:!])
        en resumen|respuesta corta|se encuentran? en|<start>(de nada|con gusto)
        > Sí, los dos son equivalentes.
    """,
    "courtesy": r"""
        no dud(es|e) en
        (<tell-me> )?si (tienes?|necesitas?|hay) (\w+ ){0,2}(algo más|dudas?|preguntas?|cosa|ayuda)
        (hay |necesitas |quieres )?algo más(?=.*\?)|(te ayudo|(te )?puedo ayudar~) (con|en) algo más
        en qué (más )?(te )?puedo ayudar~|cualquier (otra )?(duda|cosa)(?=,)|quedo atent[oa]
        > Avísame si necesitas algo más.
    """,
}
