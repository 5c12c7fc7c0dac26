"""Portuguese words that report finished work, give an answer, or are only polite."""

REPORTS = {
    "withdrawn": r"""
        esque[cç][ea] (isso|a pergunta)|deixa (pra|para) lá|eu mesmo fiz
        > Esqueça isso.
    """,
    "signed-off": r"""
        <you-can> (fechar|encerrar) (a|esta) (sessão|conversa)
        não (há|ficou|resta) nada (pendente|a fazer)
        > Pode encerrar a sessão.
    """,
    "fixed": r"""
        (corrigid|consertad|solucionad|resolvid)[oa]s?|corrigi|consertei|resolvi
        (correç(ão|ões)|solução) (aplicad|implementad)as?
        > Corrigi a ordenação.
    """,
    "passing": r"""
        <check> ... (passam?|passaram|passou|passando|verdes?|ok)
        tudo (passa|passando|funciona|funcionando|compila|verde)
        (funciona|compila)m? (agora|corretamente|bem|de novo|normalmente|sem)
        > Todos os testes passam.
    """,
    "done": r"""
        <start>(tudo )?(pronto|feito)(?! (para|pra))|(concluíd|finalizad|terminad|completad)[oa]s?
        (está|implementação|tarefa) complet[oa]|(foi|foram) <did>|com sucesso
        <start>(\S+ ){0,3}<did>(?=\W*$|[:,]| (em|n[oa]|com|e|para)\b)|<start><did>
        > Pronto.
        > README atualizado.
        removi|movi|escrevi|reescrevi|subi|fiz|extraí|reduzi|traduzi|substituí|incluí|concluí
        (adicion|cri|atualiz|alter|renome|implement|integr|configur|instal|limp|ajust|melhor|mud
            migr|document|ger|ativ|desativ|aument|termin|deix|refator|otimiz|apliqu|modifiqu
            simplifiqu|troqu|coloqu|apagu|envi|commit)ei
        > Adicionei o botão.
    """,
    "in-place": r"""
        (está|estão|ficou|ficaram) (já |agora )?(pront[oa]s?|em dia|funcionando|no ar|<did>)
        > O cache está ativado.
    """,
    "changed": r"""
        <start>(já |eu |também )?(?!<looked>|\w+[aei]rei)\w{3,}ei
        > Centralizei o logo.
        agora (?!vou|vamos|falta|preciso)\w+|não \w+ mais|já não|pass(ou|a) a
        > O botão agora mostra o total.
    """,
    "all-clear": r"""
        (nenhum|não (há|encontrei|vejo)|sem) (problemas?|erros?|regressões)
        nada (a|para) (fazer|mudar|corrigir|relatar)|(está )?tudo (certo|correto|ok|em ordem)
        > Não encontrei problemas.
    """,
    "answered": r"""
        <start>(aqui (está|estão|vai)|segue (o|a|abaixo))
        <start>(sim|não|exato|isso mesmo)(?=[,.:!])|em resumo|resposta curta|ficam? em CODE
        <start>(de nada|por nada|disponha)
        > Sim, os dois são equivalentes.
    """,
    "courtesy": r"""
        não hesite|fique à vontade
        (<tell-me> )?(se|caso) (você )?(tiver|tenha|precisar de|precise de) (mais )?(algo
            alguma (coisa|dúvida)|(qualquer |outra )*(dúvidas?|perguntas?|coisa)|ajuda)
        (precisa de |quer |posso ajudar (com|em) |há )?(mais alguma coisa|algo mais
            mais algo)(?=.*\?)
        (como|em que) posso (te )?ajudar|qualquer (dúvida|coisa)(?=,)|(estou|fico) à disposição
        > Se precisar de mais alguma coisa, é só avisar.
    """,
}
