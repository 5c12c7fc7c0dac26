"""Classes of Portuguese words, and the words that say what a loop is about."""

LEXICON = {
    "not": r"não(?! (se |te )?esque)|nem|sem|nenhuma?|nada|nunca|zero",
    "not-after": r"nada|nenhuma?",
    "supposing": r"""
        <clause>se|(e|mas|mesmo) se|caso|quando|assim que|uma vez|depois que|até que|para que
        enquanto|evit~|imped~|(verifi[cq]u?|confirm|garant|confer|confir)(a|e|ar|ir) (que|se)
    """,
    "not-real": r"será|serão|seria|seja|sejam|ser|estar|ficará|quase|parcialmente",
    "bygone": r"""
        antes(?! d[eoa])|anteriormente|originalmente|no início|era|eram|estava|estavam|causa(?=:)
    """,
    "excused": r"""
        pré-?existentes?|(não|sem) (está |estão |tem )?rela[cç]~
        como (esperado|pedido|combinado|solicitado)|de propósito|intencional~|é (normal|esperado)
        já (existia|falhava|estava)m?
    """,
    "repaired": r"""
        (corrigid|consertad|solucionad|resolvid)[oa]s?|corrigi|consertei|resolvi
        então (adicionei|removi|troquei)|mas agora
    """,
    "settled": r"""
        (corrigid|solucionad|resolvid|aplicad|realizad|concluíd|tomad|implementad|adicionad|feit
            seguid|executad)[oa]s?
    """,
    "secret": r"""
        chaves?(?! (primária|estrangeira|de (cache|tradução)))|api keys?|segredos?|secrets?|tokens?
        senhas?|palavra-passe|credencia(l|is)|variáve(l|is) de ambiente
    """,
    "no-code": r"(só|apenas|somente) .. (documentação|docs|texto|comentários?)",
    "how-to": r"<start>como|como (faço|posso|eu)|qual (o |é o )?comando",
    "enquiry": r"""
        <start>(por ?que|o que|qual|quais|onde|para que|pra que|quant~)|expli(ca|que)~|diferença
    """,
    "optional": r"""
        opciona(l|is|lmente)
        (se|caso) (você )?(quiser|queira|preferir|prefira|desejar|necessário|precisar)
        não (é )?(urgente|bloqueante|obrigatório|crítico)|sem pressa
        se .. (persistir|continuar|voltar)
    """,
    "personal": r"""
        eu|me|te|você|vc|tu|seu|sua|posso|quer|queres|deseja|prefere|preciso|devo|sigo|continuo
        prossigo|\w+[ae]mos(?=.*\?)
    """,
    "nothing": r"(nada|nenhuma?)( \w+){0,3}",
    "notes": r"""
        notas?|importante|atenção|aviso|obs|observaç~|limitações|porém|no entanto|mas|verificação
        validação|status
    """,
    "manuals": r"""
        uso|usar|funciona|funcionamento|exemplos?|funcionalidades|recursos|comportamento|fluxo
    """,
    "choice": r"qual|quais|opç(ão|ões)|escolh~|prefer~|abordage(m|ns)|alternativas?",
    "answer": r"(sim|não)(?=[,.:!])|porque",
    "dangling": r"o|a|os|as|um|uma|de|do|da|e|mas|para|que|em|com",
    "status-column": r"estado|situação|resultado|progresso",
    "open-status": r"""
        pendente|a fazer|em (andamento|progresso|curso|espera)|aguardando|bloquead~|não|sem|falt~
        parcial~|falh~
    """,
    "owed": r"""
        restantes?|pendentes?|o resto|[oa]s demais|próxim[oa] (fase|tarefa|etapa|passo)|corrija
        investigue|continue
    """,
    "groundwork": r"""
        (criei|escrevi|preparei|montei) .. plano|plano (criado|pronto)|análise concluída
    """,
    "urging": r"""
        importante|essencial|urgente|o quanto antes|assim que possível|por (precaução|segurança)
        imediatamente
    """,
    "purpose": r"para|pra|permite|após|depois de|ao",
    "unchanged": r"""
        sem (alteraç|mudanç)~|igua(l|is)|inalterad[oa]s?|intact[oa]s?|não mud~|como antes|passam|já
    """,
    "out-of": r"de|d[oa]s",
    "grave": r"crític[oa]|bloqueante|alt[oa]|grave|médi[oa]",
    "no-fault": r"""
        (foi |foram )?(mud|alter|mex|afet|quebr|precis|exig|requer)~|há|houve|é (preciso|necessári)
        vejo|encontrei|hesite
    """,
    "looked": r"""
        (revis|verifiqu|analis|olh|tent|encontr|ach|identifiqu|procur|not|comec|inici|investigu)ei
    """,
    "you-can": r"(você )?(já )?(pode|podes|poderá)( agora| já)?",
    "tell-me": r"""
        me (diga|diz|avise|avisa|informe|confirme|confirma|fale|fala|conte|conta)
        (diga|diz|avise|avisa|informe|confirme)-me|é só (me )?(avisar|falar|dizer|pedir)
    """,
    "want": r"quer|queres|deseja|prefere|gostaria( de)?",
    "order": r"""
        execute|rode|reinicie|recarregue|atualize|teste|verifique|confira|revise|adicione|configure
        instale|aplique|copie|cole|substitua|remova|apague|limpe|ative|crie|revogue|rotacione|gere
        troque|altere|suba|abra|acesse|inicie|tente|confirme|defina|faça|coloque|preencha|clique
        publique|envie|aguarde|valide|certifique-se|vá (em|para|até|ao)
    """,
    "did": r"""
        (adicionad|criad|modificad|alterad|removid|excluíd|apagad|substituíd|renomead|movid
            implementad|aplicad|integrad|refatorad|configurad|instalad|simplificad|ajustad|melhorad
            atualizad|enviad|mesclad|mergead|publicad|gerad|restaurad|ativad|desativad|trocad|migrad
            documentad|otimizad|aumentad|reduzid|escrit|reescrit|extraíd|traduzid|realizad|salv
            commitad|feit)[oa]s?
    """,
    "check": r"testes?|tests?|build|compilação|lint|linter|ci|pipeline|typecheck|suíte",
}

TOPICS = {
    "commit": r"""
        (fazer|faça|faço|fiz|feito|criar|crie|sem|nenhum) .. commit|comm?it(ar|e|ei|ad[oa]s?)
    """,
    "push": r"""
        (fazer|faça|faço|fiz|feito|dar|dê|sem) .. push|push (foi|não|falhou)
        (subir|suba|enviar|envie) .. (branch|alterações|commits?)|(não|nada) .. enviad[oa]s?
    """,
    "pull-request": r"(abr|cri)~ .. (pr|pull request|mr)",
    "merge": r"""
        (fazer|faça|para|pra) .. merge|merge(ar|ie|ad[oa])|mescl(ar|e|ad[oa])|(revis|aprov)~ .. pr
        para (a |sua )?(revisão|review)
    """,
    "ci": r"""
        (ci|pipeline|checks) .. (em andamento|rodando|executando)
        (aguard~|esper~|quando|assim que) .. (ci|pipeline|checks)
    """,
    "tests": r"""
        (execut|rod)~ .. <check>|<check> .. (execut|rodad|falh)~|(não|sem) .. test(ad[oa]s?|ar|ei)
    """,
    "try": r"""
        (reinici|recompil|revis|tent|valid)(e|ar)|recarreg(ue|ar)|verifi(que|car)|confira|conferir
        testar|<clause>teste|atualiz(e|ar) a página|uma olhada
    """,
    "secret": r"""
        (adicion|configur|defin|colo[cq]|col|preench|fornec)~ .. (<secret>|\w+_(key|token|secret
            password))
    """,
    "other": r"""
        (implement|adicion|refator|renome|alter|instal|configur|document|continu|limp|termin|migr
            integr|ajust)(ar|e)
        corrigir|corrija|remov(er|a)|substitu(ir|a)|escrever|não .. (implementad|corrigid|concluíd)~
    """,
}
