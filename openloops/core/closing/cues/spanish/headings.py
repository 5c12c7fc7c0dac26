"""Spanish headings whose items are loops."""

HEADINGS = {
    "optional-work": r"""
        opcional(es)?
        (mejoras?|optimizaciones) (\w+ )?(posibles|futuras?|sugeridas?|recomendadas?|adicionales)
        (posibles|futuras) mejoras|<start>(sugerencias?|ideas?)|si (lo )?<want>
        > Mejoras futuras
    """,
    "decisions": r"""
        <start>((algunas|dos|tres|\d) )?(preguntas?|dudas?)<end>
        (preguntas?|dudas?) (abiertas?|para|pendientes?|antes)
        decisi(ón|ones) (pendientes?|necesarias?|requeridas?|por tomar|para ti)
        (?<!\()(por|a) (decidir|confirmar|aclarar)|necesito (saber|que (me )?confirmes)
        > Preguntas abiertas
    """,
    "before-shipping": r"""
        antes del? (hacer |la |el )?(desplegar|despliegue|deploy|merge~|fusionar|publicar|(pasar
            ir) a prod~)
        > Antes de desplegar
    """,
    "untested": r"""
        <start>(sin (probar|verificar)|no (probado|verificado|ejecutado)s?)
        > Sin probar
    """,
    "try-it": r"""
        <start>(para|cómo) (probar|verificar|comprobar|validar)<pronoun>
        pruebas? (manual(es)?|recomendadas?|sugeridas?)|<start>(pruébalo|prueba (ahora|esto))
        > Para probarlo
    """,
    "your-steps": r"""
        (acci(ón|ones)|configuración|pasos?) (\w+ )?(requerid[oa]s?|necesari[oa]s?|manual(es)?)
        (de|por) tu (lado|parte)|debes|tienes que|necesitas|te toca
        > Acción requerida
        <start>para (activar|habilitar|terminar|completar|poner)<pronoun>|<start>para que funcione
        > Para activarlo
    """,
    "blocked": r"""
        <start>(bloquead[oa]s?|bloqueos?|bloqueantes?|siguen? fallando)<end>
        > Bloqueos
    """,
    "remaining": r"""
        <start>pendientes?
        (tarea|trabajo|paso|tema|punto|cosa|acci|qued|sigu|cambio|error)~ .. pendientes?
        (?<!tiempo )restantes?|(lo que|qué) (\w+ )?(falta|queda)|<start>(falta|faltan|queda|quedan)
        por (hacer|implementar|corregir|completar)|faltantes?|(puntos|temas) abiertos
        > Pendiente
    """,
    "not-done": r"""
        <start>no (implementad|incluid|cubiert|hech)[oa]s?|lo que no (hice|está|se hizo|he hecho)
        > Lo que no hice
    """,
    "findings": r"""
        (problemas?|bugs?|errores|fallos|vulnerabilidades) (\w+ )?(críticos?|críticas|graves
            encontrad[oa]s|identificad[oa]s|detectad[oa]s)
        <start>(hallazgos|críticos?|prioridad alta|alta prioridad)<end>
        > Problemas críticos
    """,
    "next-steps": r"""
        (próxim|siguient)~ (pasos?|acci(ón|ones)|fases?|tareas?)|pasos? (siguientes?|a seguir)
        <start>(siguiente|lo que sigue|qué sigue)<end>
        plan (de (acción|implementación|trabajo)|propuesto)
        > Próximos pasos
    """,
    "waiting": r"""
        <start>en (curso|progreso|proceso|espera)<end>
        > En curso
    """,
    "steps": r"""
        <start>(soluci(ón|ones)|arreglo|corrección)( (propuest|recomendad|sugerid|posible)~)?<end>
        <start>(pasos|para (arreglar|solucionar|corregir)~)
        > Solución propuesta
    """,
    "advice": r"""
        recomendaci(ón|ones)|<start>consejos?|recomendad[oa]s?
        > Recomendaciones
    """,
    "title": r"""
        pendientes?|(limitaci(ón|ones)|problemas) (conocid[oa]s?|actuales)
        <start>(riesgos?|limitaciones|advertencias?)<end>|a tener en cuenta|hoja de ruta|roadmap
        > Limitaciones conocidas
    """,
}
