"""Portuguese sentences that ask the user for an answer or a step."""

REQUESTS = {
    "set-secret": r"""
        (adicion|configur|col|cri|copi|export|inform)(e|ar)|colo(que|car)|(defin|substitu)(a|ir)
        insira|inserir|preench(a|er)|forneça|fornecer
        > Adicione `STRIPE_KEY` ao `.env`.
        > Você precisa configurar a chave da API.
        (ser|estar|não está|não estão|não foi) (configurad|definid)[oa]s?
        > `MAPS_KEY` precisa ser definida no servidor.
    """,
    "rotate-secret": r"""
        revog(ue|ar|á-l[oa]s?)|rotacion(á-l|e-)[oa]s?|(ser|não foi) (revogad|rotacionad)[oa]s?
        ((rotacion|regener|renov|invalid|alter)(e|ar)|tro(que|car)|ger(e
            ar) (uma? )?nov[oa]) .. <secret>
        > Lembre-se de revogar o token antigo.
        <secret> ... ((rotacion|regener|renov|troc)(á-l[oa]s?|ar)|(rotacione|troque)-[oa]s?
            ser trocad[oa]s?)
        > A chave vazou, então é preciso trocá-la.
    """,
    "migrate": r"""
        ((execut|rod)(e|ar)|apli(que|car)|correr) .. (migraç(ão|ões)|migrations?)
        (migraç(ão|ões)|migrations?) ... ((execut|aplic|rod)(ar|á-las?)|(não|ser) .. (aplicad
            executad|rodad)as?)
        não (apliquei|rodei|executei) .. (migraç(ão|ões)|migrations?)
        > É preciso rodar a migração em produção.
        > A migração ainda não foi aplicada.
    """,
    "redeploy": r"""
        redeploy|reimplant(e|ar)|novo deploy|(deploy|publicar|publique) (de novo|novamente)
        (refazer|refaça) o deploy
        > Você precisa fazer um novo deploy do worker.
    """,
    "prerequisite": r"""
        antes d[eoa] (fazer )?(o |a )?(deploy|merge~|mesclar|publicar|(subir|ir) (para|pra) prod~
            release)
        caso contrário|senão|para (que )?(\w+ ){0,3}(funcionar|funcione)
        > É preciso abrir a porta antes do deploy.
    """,
    "asks": r"""
        <tell-me> (qual|quais|o que|como|onde|por onde|se (você )?prefere|sua \w+)
        me (envie|envia|mande|manda|passe|passa|mostre|dê)|(envie|mande)-me
        (cola|cole|manda|mande) aqui|preciso (saber|que|d[aeo]s?)(?<!é preciso que)
        (pode|poderia) (me \w+|confirmar|compartilhar|informar)(?=.*\?)
        > Me diga qual banco você usa.
        <clause>(escolha (uma?|entre|o|a)|selecione|indique|informe|responda|compartilhe)
        > Escolha uma opção.
    """,
    "decisions": r"""
        você (que )?decide|(decisão|escolha) é sua|a seu critério|(a|falta|precisa) decidir
        (perguntas?|quest(ão|ões)) (em aberto|para você)
        (uma|duas|três|algumas) (perguntas?|dúvidas?) antes
        > Falta decidir o nome da tabela.
    """,
    "go-ahead": r"""
        (sigo|seguimos|continuo|continuamos|prossigo|começo|começamos|avanço|(posso|podemos|devo
            <start>vamos) (seguir|continuar|prosseguir|começar|avançar|aplicar|implementar)
            <start>continuar)(?=.*\?)
        que eu (continue|prossiga|siga|comece)|(seu|sua) (ok|aval|aprovação|confirmação)
        <start>se (sim|estiver de acordo|(você )?(aprovar|confirmar))
        > Posso prosseguir com a fase 2?
    """,
    "offer": r"""
        <want> que|<tell-me> se (você )?(quer|quiser) que|devo(?=.*\?)
        > Quer que eu corrija a ordenação?
    """,
    "suggestion": r"""
        posso(?! (ver|confirmar)\b)|(se|caso) (você )?(quiser|queira|preferir|desejar)(?=,| que| eu)
        <tell-me> se (você )?(quer|quiser)
        > Se quiser, posso adicionar um filtro.
    """,
    "needs-user": r"""
        (você|vc) (\w+ )?(precisa|precisará|deve|deverá|tem (que|de)|terá (que|de)|vai (precisar
            ter que))(?! (ver|conseguir)\b)
        precisas|tens (de|que)|lembre(-se)? de|não (se |te )?esque(ça|ce|ças)|lembra de
        d[oa] (seu lado|sua parte)|por sua conta|você mesm[oa]|cabe a você
        > Você precisa criar uma conta de desenvolvedor.
        (alguém|um admin~|o time|a equipe) ... (deve|precisa|tem (que|de))
        > Um administrador tem que aprovar.
    """,
    "instruction": r"""
        (<clause>|(depois|então|agora|favor|e) )<order>(?<!e teste)(?<!e clique)(?! (de|do|da
            unitário|manual|passou)\b)
        <start>(dá uma?|dê|roda|testa|vê|veja|olha|confere|reinicia|recarrega|aperte|pressione)
        por favor|até (que )?você|(é só|basta) (rodar|executar|reiniciar|recarregar|fazer)
        para (continuar|finalizar|concluir)(?=,)
        > Recarregue a página.
        <you-can> (testar|verificar|conferir|revisar|reiniciar|recarregar|fazer (o )?(merge|push
            commit|deploy))
        > Você já pode testar o formulário.
        (efeito|vale|valer|vigor|aplicad[oa]s?) .. (após|depois d[eoa]|quando) .. (reinici|redeploy
            deploy|recarreg|restart)~
        > A mudança só vale depois de reiniciar o nginx.
    """,
    "report-back": r"""
        <tell-me> (se (funcion~|continua~|o|a|agora|deu|ainda|aparece~)|quando|o resultado)
        e <tell-me>
        > Me avise se o erro continuar.
    """,
    "ready": r"""
        pront[oa]s? (para|pra|pro) (o |a |ser |fazer )?(merg|mescl|revis|review|test|deploy|commit
            push|subir)~
        > A branch está pronta para revisão.
    """,
}
