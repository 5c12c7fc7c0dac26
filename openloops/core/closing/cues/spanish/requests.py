"""Spanish sentences that ask the user for an answer or a step."""

REQUESTS = {
    "set-secret": r"""
        (agreg|configur|peg|cre|copi|reemplaz|proporcion|rellen|complet|export|coloc)(a|e
            ar)<pronoun>
        agregue|(añad|defin)(e|a|ir)<pronoun>|pon(er|ga)?|establec(e|er)
        > Añade `STRIPE_KEY` a `.env`.
        > Tienes que configurar la clave de la API.
        (ser|estar|no está|no están) (configurad|definid)[oa]s?|(configurar|definir)se
        > `MAPS_KEY` debe estar definida en el servidor.
    """,
    "rotate-secret": r"""
        revo(ca|que|car|carse)<pronoun>|(ser|sido) (revocad|rotad)[oa]s?|rotarl[oa]s?|rót[ae]l[oa]s?
        (rot|regener|renov|renuev|cambi|invalid)(a|e|es|ar) .. <secret>
        > Recuerda revocar el token antiguo.
        <secret> ... ((rot|regener|renov|cambi)ar(l[oa]s?|se)|(rót|cámbi|regenér)[ae]l[oa]s?)
        > La clave se filtró, así que hay que rotarla.
    """,
    "migrate": r"""
        (ejecut|apli[cq]u?|corr|lan[zc])(a|e|es|ar|er) .. migraci(ón|ones)
        migraci(ón|ones) ... ((ejecut|aplic)ar(l[oa]s?|se)?|no .. (aplicad|ejecutad)[oa]s?)
        no .. (aplicado|ejecutado|apliqué|ejecuté) .. migraci(ón|ones)
        > Hay que ejecutar la migración en producción.
        > La migración aún no se ha aplicado.
    """,
    "redeploy": r"""
        (redespleg|redesplieg|redeploy)~|(volver|vuelve|vuelva) a desplegar~|desplegar de nuevo
        > Tendrás que volver a desplegar el worker.
    """,
    "prerequisite": r"""
        antes del? (hacer |la |el )?(desplegar|despliegue|deploy|merge~|fusionar|publicar
            pasar a prod~|ir a prod~|release)
        de lo contrario|para que .. (funcione|arranque)n?
        > Hay que abrir el puerto antes de desplegar.
    """,
    "asks": r"""
        <tell-me> (qué|cuál~|cómo|dónde|por dónde|si prefier~|tu \w+)
        (pégame|envíame|envíeme|pásame|dame|compárteme|muéstrame|mándame)
        necesito (saber|que|tu|su|el|la|los|más)
        (puedes|podrías|podría) (decirme|confirmar~|compartir~|indicar~|enviarme|pasarme)
        > Dime qué base de datos usas.
        <clause>(elige|elija|escoge|seleccione|indique|responda)
        <start>(selecciona|indica|responde|comparte) (una?|el|la|tu|con|QUOTE|CODE)
        > Elige una opción.
    """,
    "decisions": r"""
        tú decides|(es|queda a) tu (decisión|criterio)|(por|falta|que) decidir
        preguntas? (abiertas?|para ti)|(una|dos|tres|algunas) (preguntas?|dudas?) antes
        > Queda por decidir el nombre de la tabla.
    """,
    "go-ahead": r"""
        (sigo|seguimos|contin[ú]o|continuamos|procedo|procedemos|empiezo|empezamos|avanzo|avanzamos
            pasamos|continuar)(?=.*\?)
        que (continúe|proceda|siga|empiece)|tu (visto bueno|luz verde|aprobación|confirmación)
        <start>si (es así|te parece bien|estás de acuerdo|confirmas)
        > ¿Sigo con la fase 2?
    """,
    "offer": r"""
        (?<!si )<want> que|<tell-me> si <want> que|(te|le) parece (bien )?(si|que)
        > ¿Quieres que arregle el orden?
    """,
    "suggestion": r"""
        puedo(?! (ver|confirmar)\b)|podría \w+rte|si (lo )?<want>(?=,| que)|<tell-me> si <want>
        > Si quieres, puedo añadir un filtro.
    """,
    "needs-user": r"""
        debes|deberás|(tienes|tenés|tendrás|vas a tener) que|necesitas|necesitarás
        usted (debe|deberá|tiene que|necesita)|(deberá|tendrá que|necesitará) \w+r
        recuerd[ae] \w+r<pronoun>|no (te )?olvides|no olvide|acuérdate|acordate
        (te|le) (toca|falta|queda)|(de|por) tu (lado|parte|cuenta)|tú mism[oa]
        > Tienes que crear una cuenta de desarrollador.
        (alguien|un admin~|el equipo) ... (debe|deberá|tiene que|tendrá que)
        > Un administrador tiene que aprobarlo.
    """,
    "instruction": r"""
        (<start>|(luego|después|por favor),? )(<order>[ae]<pronoun>(?! (de|del|en verde|exitos~
            complet[oa]|manual)\b)|haz|haga|hacé|poné|corré|(?!est|qui|ac|all
            ojal)\w{3,}[á](?<!r[á])|fíjate|mira|dale|pulsa|presiona|pon|ponga|ve a|vaya a|entra (a
            en)|vuelv[ea] a|asegúr(ate|ese)|(pruéb|revís|ejecút|reiníci)[ae]l[oa]s?)
        > Recarga la página.
        no (hagas merge|despliegues|fusiones)|hasta que (\w\w )?\w+[ae]s
        (?<=, )(reinici[ae]|recarga|recargue|ejecut[ae]|prueb[ae]|revoca|rota|haz|vuelve a)
        (así que|solo|sólo) <order>[ae]<pronoun>|por favor|para (continuar|terminar|finalizar)(?=,)
        > Para verlo, reinicia el servidor.
        <you-can> (probar|verificar|comprobar|revisar|reiniciar|recargar|desplegar
            hacer (el )?(merge|push|commit))<pronoun>
        > Ya puedes probar el formulario.
        (efecto|aplicará~|verá~|aplica) .. (tras|después del?|al|cuando) .. (reinici|redespl|despl
            recarg)~
        > El cambio se aplicará tras reiniciar nginx.
    """,
    "report-back": r"""
        <tell-me> (si (funciona|sigue|ves|el|la|ahora|todo|se|aparece)|cuando|qué tal|cómo (te )?va)
        y <tell-me>
        > Avísame si sigue fallando.
    """,
    "ready": r"""
        list[oa]s? para (el |la |hacer |ser |su |tu )?(merg|fusion|revis|prob|despl|deploy|commit
            push|subir)~
        > La rama está lista para revisión.
    """,
}
