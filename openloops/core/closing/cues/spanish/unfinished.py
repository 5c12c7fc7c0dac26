"""Spanish sentences that tell of work that remains, is under way or has failed."""

UNFINISHED = {
    "security": r"""
        <secret> ... (sigue|siguen|todavía|aún|queda|quedó) .. (historial|texto plano|expuest~
            visibles?|válid~)
        <secret> ... (se filtró|filtrad[oa]s?|comprometid[oa]s?|(está|están|quedó) .. (expuest~
            texto plano|hardcodead~))
        > La clave sigue en el historial de git.
        (es|son|sigue|siguen|está|queda) .. (vulnerables?|sin (autenticación|protección|proteger
            cifrar))
        no (está|están) (protegid|cifrad|autenticad)~|cualquiera (puede|podría)
        (accesibles?|abiert[oa]s?|expuest[oa]s?) (sin (contraseña|autenticación|login)|públicamente)
        > La ruta de admin sigue sin autenticación.
        (autenticación|verificación|csrf|rls|ssl|tls) .. (está|sigue|queda) (\w+ )?(desactivad
            deshabilitad)[oa]
        contraseña .. sigue .. por defecto
        > La verificación SSL sigue desactivada.
        <secret> .. (aparece|aparecen|es visible|se imprime) .. (logs?|historial|repo~|bundle)
        > El token aparece en los logs.
    """,
    "not-built": r"""
        no .. (implementad[oa]s?|implement[é]|conectad[oa]s?|conect[é])|sin (implementar|conectar)
        no (se (procesa|maneja|gestiona|soporta|contempla)n?|(está|están) (soportad|cubiert
            contemplad)~)
        no (me dio|tuve) tiempo|no llegué a
        (es|son|sigue|siguen) .. (stub|mock|placeholder|simulad[oa]s?)
        por (ahora|el momento) ... (hardcodead~|fij[oa]|mock~|simulad~|de prueba)
        > Todavía no he implementado la exportación a PDF.
        (dejé|dejado|queda|quedan|hay) (un|dos|varios|algunos) (todo|fixme)s?
        > Dejé un TODO para el IVA.
        (reactivar|volver a (activar|habilitar))<pronoun>
        (desactiv|deshabilit|coment)(é|ad[oa]s?) temporalmente
        > Desactivé temporalmente esa prueba.
    """,
    "leftovers": r"""
        (falta|faltan|faltaría)(?! de\b)(?<!hace falta)(?<!si falta)
        (queda|quedan|quedó|quedaron|sigue|siguen|está|están|dejé|dejo) .. pendientes?
        (queda|quedan) (por|\d+|dos|tres|algun~)|lo que queda
        (solo|aún|todavía) (queda|quedan|resta)
        (trabajo|tareas?|errores|pasos?) (restantes?|pendientes?)
        > Falta conectar el formulario.
    """,
    "next-steps": r"""
        (siguiente|próximo) paso( \w+)? (es|será|sería)|lo (siguiente|próximo) (es|será|sería)
        podemos (pasar|seguir|continuar)
        list[oa]s? para (empezar|continuar|comenzar|la (fase|siguiente))
        > El siguiente paso es conectar la API.
    """,
    "not-done": r"""
        no (\w\w )?(pude|puedo|logré|conseguí|he (podido|logrado|conseguido|hecho|corregido
            terminado)|hice|corregí|arreglé|terminé|pudo|fue posible|tengo (acceso|permisos?))
        no (está|están|quedó) (resuelt|corregid|terminad)~|sin (resolver|corregir|terminar)
        dejé fuera
        > No pude reproducir el fallo.
    """,
    "untested": r"""
        no (\w\w |l[oa]s )?(he |ha |han |pude |he podido )?(prob(é|ado|ar)|verifi(qué|cado|car)
            (ejecut(é|ado|ar|aron)|corr(í|ido|er)) .. <check>)<pronoun>
        <check>:? .. (no|sin) (se )?(han )?ejecut~|sin probar
        > No ejecuté las pruebas.
    """,
    "not-shipped": r"""
        no (\w\w )?(he |ha |han |está |están )?((hice|hecho|hizo) (el |ningún )?(commit|push|merge)
            subí|subid[oa]s?|desplegad[oa]s?|fusionad[oa]s?|commitead[oa]s?)
        sin (commit|commitear|subir|desplegar)
        > No he hecho commit.
    """,
    "not-yet": r"""
        (aún|todavía) no|no .. (aún|todavía)|(sigue|siguen) sin
        no (se ha|se han|está|están|ha sido) (aplicad|ejecutad|configurad|definid|revocad
            rotad)[oa]s?
        > La caché aún no se ha vaciado.
    """,
    "requirement": r"""
        (hay|habrá) que|(hace|hará) falta|(es|será|son) (necesari|imprescindibl|obligatori)~
        se (debe|deben|necesita|requiere)|(debe|deben) (ser|estar|\w+rse)|tienen? que|requiere
        requerirá|por (hacer|confirmar|verificar|definir|revisar)
        > Habrá que hacer una segunda pasada.
    """,
    "follow-up": r"""
        más (adelante|tarde)|en (otr[oa]|un|una) (pr|sesión|ticket)|próxima (sesión|iteración|pr)
        fuera del? alcance|a futuro|en el futuro|para después
        > La limpieza puede hacerse más adelante.
    """,
    "findings": r"""
        (encontré|encontrado|identifiqué|identificado|detecté|detectado|hay) (\d+|dos|tres|cuatro
            cinco|vari[oa]s|algun[oa]s) (\w+ )?(problemas|bugs|fallos|errores|inconsistencias
            vulnerabilidades)
        > Encontré tres problemas en el diff.
    """,
    "unfixed": r"""
        (solución|arreglo|corrección|fix) (es|sería|consiste|pasa por|más simple)
        para (arreglar|corregir|solucionar|resolver)<pronoun>|basta(ría)? con|propongo
        (este es|aquí (está|tienes)) (el|mi) plan
        > La solución sería ordenar la lista.
    """,
    "advice": r"""
        recomiendo|recomendaría|sugiero|aconsejo|habría que|conviene|convendría
        (sería|es) (bueno|mejor|útil|recomendable|conveniente|prudente)|se recomienda
        (vale|valdría|merece) la pena|podrías|podríamos|<start>considera
        deberías(?! (ver|poder|tener)\b)
        > Recomiendo añadir un índice.
    """,
    "waiting": r"""
        (estoy|sigo|quedo|está|están) (esperando|a la espera)|<start>(esperando|a la espera)
        (sigue|siguen|está|están|todavía|aún) (en (curso|ejecución|progreso|marcha)|ejecutándose
            ejecutando)
        (sigue|siguen|aún está|todavía está) corriendo|(lancé|lanzado|corriendo) .. en segundo plano
        > La importación sigue en curso.
    """,
    "promise": r"""
        (voy|vamos|procedo|paso) a \w+r~|déjame(?! saber)|permíteme|te (aviso|avisaré|cuento)
        (?!(sep|prep|acl|rep|comp|decl)aré|(gen|recup|esp|consid|lib)eré|retiré)\w{3,}[aei]r[é]|haré
        <start>(ahora )?(reviso|ejecuto|verifico|busco|empiezo|contin[ú]o|veamos)
        > Ahora voy a ejecutar las pruebas.
    """,
    "failed-step": r"""
        (push|despliegue|deploy|commit|merge|migración|instalación|publicación) .. (fall[ó]
            ha fallado|(fue|ha sido) (rechazad|denegad|bloquead)[oa])
        > El push fue rechazado.
    """,
    "failing": r"""
        (sigue|siguen|continúa|continúan) (fallando|rot[oa]s?|en rojo|dando|sin (funcionar|pasar
            compilar))
        (aún|todavía) (fallan?|no (funciona|pasa|compila)n?)|(problema|error|fallo) (persiste|sigue)
        estoy bloquead[oa]
        > El build sigue fallando.
    """,
    "failed-check": r"""
        fallan|(?<!la )(?<!una )falla|fall[ó]|fallaron|(ha|han) fallado
        (está|están) (fallando|rot[oa]s?|en rojo)
        (?<!ya )no (funciona|pasa|compila|arranca|responde)n?|[1-9]\d* (fallid[oa]s|fallos|failed)
        > Dos pruebas fallan.
    """,
    "falls-short": r"""
        (?<!ya )no (?!<no-fault>)\w+|(solo|sólo) (funciona|cubre|devuelve|soporta)
        > Listo. El orden no distingue los acentos.
    """,
    "looks-ahead": r"""
        <start>(el resto|l[oa]s (demás|otr[oa]s))|vendrán?|quedarán?|mañana|la próxima semana
        > Las otras pantallas dependen de la API.
    """,
    "hedge": r"""
        deberían? (\w+ )?(arreglar|corregir|resolver|solucionar|funcionar|bastar|pasar|desaparecer
            estar)~
        en (teoría|principio)|no estoy segur[oa]|probablemente|quizás?|tal vez|puede que
        > Esto debería arreglar el parpadeo.
    """,
    "caveat": r"""
        <start>(ojo|cuidado|atención|advertencia|importante|eso sí)|(ten|tenga|tené) en cuenta
        limitaci(ón|ones) conocidas?|por (ahora|el momento)|de momento|provisional~|temporalmente
        parcialmente|en parte|lamentablemente|por desgracia
        > Por ahora, la lista se limita a cien filas.
    """,
    "contrast": r"""
        (pero|aunque|sin embargo) ... (no|aún|todavía|sigue|sin|queda)|excepto|salvo|hasta que
        > Es más rápido, pero no en el móvil.
    """,
    "trouble": r"""
        error(es)?|bugs?|problemas?|fallos?|imposible|la causa|se debe a
        > El problema viene de la caché.
    """,
}
