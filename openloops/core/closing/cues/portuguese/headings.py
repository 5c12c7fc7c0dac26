"""Portuguese headings whose items are loops."""

HEADINGS = {
    "optional-work": r"""
        opciona(l|is)
        (melhorias?|otimizações) (\w+ )?(possíveis|futuras?|sugeridas?|recomendadas?|adicionais)
        (possíveis|futuras) melhorias|<start>(sugest(ão|ões)|ideias?)|se (você )?quiser
        > Melhorias futuras
    """,
    "decisions": r"""
        <start>((algumas|duas|três|\d) )?(perguntas?|dúvidas?)<end>
        (perguntas?|dúvidas?|questões) (em aberto|abertas|para|pendentes?|antes)
        decis(ão|ões) (pendentes?|necessárias?|a tomar|para você|sua)
        (?<!\()a (decidir|confirmar|esclarecer)|preciso (saber|que (você )?confirme)
        > Perguntas em aberto
    """,
    "before-shipping": r"""
        antes d[eoa] (fazer )?(o |a )?(deploy|merge~|mesclar|publicar|(subir|ir) (para|pra) prod~)
        > Antes do deploy
    """,
    "untested": r"""
        <start>não (testad|verificad|executad)[oa]s?
        > Não testado
    """,
    "try-it": r"""
        <start>(para|pra|como) (testar|verificar|conferir|validar)
        testes? (manua(l|is)|recomendados?|sugeridos?)|<start>teste (agora|assim)
        > Como testar
    """,
    "your-steps": r"""
        (aç(ão|ões)|configuraç(ão|ões)|passos?|etapas?) (\w+ )?(requerid[oa]s?|necessári[oa]s?
            manua(l|is))
        d[oa] (seu lado|sua parte)|você (precisa|deve|tem que)
        > Ação necessária
        <start>(para|pra) (ativar|habilitar|finalizar|concluir|funcionar|colocar no ar)
        > Para ativar
    """,
    "blocked": r"""
        <start>(bloquead[oa]s?|bloqueios?|bloqueadores|impedimentos?|ainda falhando)<end>
        > Bloqueios
    """,
    "remaining": r"""
        <start>pendentes?|(tarefa|trabalho|passo|ite[mn]|ponto|aç|fic|ainda|erro)~ .. pendentes?
        pendências?|(?<!tempo )restantes?|o que (\w+ )?(falta|resta)
        <start>(falta|faltam|faltando|resta|a (fazer|implementar|corrigir))|faltantes?|em aberto
        > Pendências
    """,
    "not-done": r"""
        <start>não (implementad|incluíd|cobert|feit)[oa]s?|o que (eu )?não (fiz|foi|está)
        > O que não fiz
    """,
    "findings": r"""
        (problemas?|bugs?|erros|falhas|vulnerabilidades) (\w+ )?(crític[oa]s?|graves|encontrad[oa]s
            identificad[oa]s|detectad[oa]s)
        <start>(achados|críticos?|prioridade alta|alta prioridade)<end>
        > Problemas críticos
    """,
    "next-steps": r"""
        próxim[oa]s? (passos?|aç(ão|ões)|etapas?|fases?|tarefas?|sessão)|passos? seguintes?
        <start>(próximo|a seguir)<end>|plano (de (ação|implementação|trabalho)|proposto)
        > Próximos passos
    """,
    "waiting": r"""
        <start>(em (andamento|progresso|curso|execução)|aguardando)<end>
        > Em andamento
    """,
    "steps": r"""
        <start>(soluç(ão|ões)|correção)( (propost|recomendad|sugerid|possíve)~)?<end>
        <start>(passos|(para|como) (corrigir|resolver))
        > Solução proposta
    """,
    "advice": r"""
        recomendaç(ão|ões)|<start>dicas?|recomendad[oa]s?
        > Recomendações
    """,
    "title": r"""
        pendentes?|(limitaç(ão|ões)|problemas) (conhecid[oa]s?|atuais)
        <start>(riscos?|limitações|ressalvas?)<end>|pontos? de atenção|roadmap
        > Pontos de atenção
    """,
}
