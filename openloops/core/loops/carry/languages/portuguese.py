"""Portuguese."""

from openloops.core.loops.carry.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    secrets=r"""
        chaves?(?: d[ea] api| secretas?)?|segredos?|senhas?|credencia(?:l|is)|certificados?
        variáve(?:l|is)(?: de ambiente)?|palavra-passe
    """,
    rotating=r"(?:rotacion|revog|regener|invalid|renov)\w+|rotação",
    changing=r"(?:tro[cq]|alter|substitu|redefin|atualiz)\w+",
    setting=r"(?:configur|adicion|defin|preench|colo[cq]|cadastr|inser)\w+",
    migrations=r"migraç(?:ão|ões)|migrar|migrei",
    running=r"(?:execut|apli[cq])\w+|rod(?:e|a|ar|ei|ou|ad[oa]s?)|migrar|migrei",
    deploying=r"(?:re)?implant\w+|publi(?:car|que|quei|cad[oa])|(?:fiz|feito)(?: o)? (?:re)?deploy",
    risks=r"""
        segurança|insegur[oa]|vulner\w+|sem (?:autentica|autoriza|criptogra|prote)\w+|injeção
        não (?:tem|exige|requer) autentica\w+|expost[oa]s?|texto (?:puro|plano)
        qualquer (?:um|pessoa)
    """,
    unbuilt=r"""
        (?:não|sem)(?: \w+){0,2} (?:implement|conect|termin|inclu)\w+|faltam? \w+r|pendentes?
        simulad[oa]s?|mockad[oa]s?|provisóri[oa]
    """,
    decisions=r"decis(?:ão|ões)|decidir|perguntas?|dúvidas",
    prerequisites=r"""
        você (?:ainda |vai )?(?:precisa\w*|deve|te(?:m|rá) (?:que|de))|certifique-se|lembre-se
        não (?:se )?esqueça|manualmente|é (?:necessário|preciso)
    """,
    deadlines=r"antes d[eo] (?:deploy|publi|lanç|ir)\w*",
    trying=r"(?:test|verifi|confir|revis|recarreg|reinici)\w+|me avise",
    production=r"produção|homologação",
    local=r"local(?:mente)?|desenvolvimento",
    done=r"""
        \w{2,}(?:ei|ou|iu|[ai]d[oa]s?)|já \w+|acabei de \w+|fiz|feit[oa]|defini|corrigi|agora \w+
    """,
    undone=r"""
        não|nao|nunca|sem|ainda|amanhã|depois|mais tarde|vou|vamos|vai|se(?= \w)|quando|deve
        precis\w+|t(?:enho|em) que|falta|pendente|falhou|lembr\w+|antes
    """,
    asking=r"^(?:como|o que|por que|onde|qual)",
    requesting=r"pode|poderia|por favor",
    completing=r"fiz|feit[oa]|pront[oa]|terminei|concluíd[oa]|resolvid[oa]",
    fixing=r"(?:corri[gj]|consert|adicion|prote[gj]|implement|resolv)\w+|faça|faz|exige|requer",
    skipping=r"""
        (?<!não )(?<!se )(?:esque[cç][ea]|ignor[ea]|pul[ea])|deixa (?:pra lá|assim|isso)
        não (?:precisa\w*|é (?:mais )?necessári[oa]|se preocupe|importa)
    """,
    obsolete=r"não (?:é |precisa )mais(?: necessári[oa])?",
    removing=r"(?:revert|remov|apag|exclu|desfa[zç])\w*",
    answers=r"""
        sim|não(?=[,.!]|$)|claro|pode ser|isso$|beleza$|opção|amb[oa]s|tanto faz
        [oa] (?:primeir|segund|terceir)[oa]
    """,
    proceeding=r"""
        continu[ea]r?|pross[ei]g\w+|siga|segue|pode (?:fazer|seguir)|fa(?:ça|z) (?:o resto|isso)
    """,
    finished=r"(?:(?:já|ok|está|tá|tudo|foi) )*(?:feito|pronto|fiz(?: isso)?)",
    works=r"funciona|funcionou|funcionando|deu certo",
    fails=r"erros?|falha|falhou|continua",
    fillers=r"""
        [oa]s?|uma?|iss[oa]|ess[ae]|est[ae]|está|estão|é|são|foi|eu|você|m(?:eu|inha)|s(?:eu|ua)|já
        hoje|ontem|agora|também|por|para|pra|com|em|n[oa]s?|ao|e|ou|que|acabei|nov[oa]|antig[oa]
        obrigad[oa]|el[ae]s?|l[oa]s?|mesmo|por favor|aliás|tud?o|pode|mais
    """,
    links=r"d[eoa]s?",
    breaks=r"mas|porém|e (?:agora|depois)",
)
