"""Portuguese sentences that tell of work that remains, is under way or has failed."""

UNFINISHED = {
    "security": r"""
        <secret> ... (ainda|continua|continuam|permanece|ficou) .. (histórico|texto (puro|plano)
            expost~|visíve~|válid~)
        <secret> ... (vazou|vazaram|vazad[oa]s?|comprometid[oa]s?|(está|estão|foi|ficou) .. (expost~
            commitad~|texto (puro|plano)|hardcoded))
        > A chave ainda está no histórico do git.
        ([é]|são|continua|continuam|está|segue) .. (vulneráve(l|is)|sem (autenticação|proteção))
        não (está|estão) (protegid|criptografad|autenticad)~
        (acessíve(l|is)|abert[oa]s?|expost[oa]s?) (sem (senha|autenticação|login)|publicamente)
        qualquer (um|pessoa) (pode|consegue)
        > A rota de admin continua sem autenticação.
        (autenticação|verificação|csrf|rls|ssl|tls) .. (está|continua|segue) (\w+ )?(desativad
            desabilitad)[oa]
        senha .. ainda .. padrão
        > A verificação SSL continua desativada.
        <secret> .. (aparece|aparecem|está visível) .. (logs?|histórico|repo~|bundle)
        > O token aparece nos logs.
    """,
    "not-built": r"""
        não .. (implementad[oa]s?|implementei|conectad[oa]s?|conectei|integrei)
        não (é|são|está|estão) (tratad|suportad|cobert)[oa]s?|não (deu|tive) tempo|não cheguei a
        ([é]|são|continua|ainda) .. (stub|mock|placeholder|mockad[oa]s?|simulad[oa]s?)
        por (enquanto|ora) ... (hardcoded|fix[oa]|mock~|simulad~|fictíci~)
        > Ainda não implementei a exportação em PDF.
        (deixei|ficou|ficaram|há|tem) (um|dois|vários|alguns) (todo|fixme)s?
        > Deixei um TODO para o imposto.
        reativ(ar|á-l[oa]s?)|(desativ|desabilit|coment)(ei|ad[oa]s?) temporariamente
        > Desativei temporariamente esse teste.
    """,
    "leftovers": r"""
        (falta|faltam|faltou|faltaram|faltando|resta|restam|restou)(?! de\b)
        (fica|ficam|ficou|ficaram|continua|segue|está|estão|deixei|ainda) .. (pendentes?|em aberto)
        (trabalho|tarefas?|erros|passos?|itens) (restantes?|pendentes?)
        > Falta ligar o formulário.
    """,
    "next-steps": r"""
        próxim[oa] (passo|etapa)( \w+)? (é|será|seria)|podemos (passar|seguir|continuar|avançar)
        pront[oa]s? (para|pra) (começar|continuar|iniciar|a (fase|próxima))
        > O próximo passo é ligar a API.
    """,
    "not-done": r"""
        não (consegui|consigo|pude|posso|fiz|corrigi|resolvi|terminei|concluí|foi possível
            tenho (acesso|permissão))
        não (está|estão|foi|foram) (resolvid|corrigid|concluíd|feit)~|deixei de fora|ficou de fora
        > Não consegui reproduzir a falha.
    """,
    "untested": r"""
        não (consegui |pude |foi possível |foi |foram )?(test(ei|ar|ad[oa]s?)|verifi(quei|car)
            (execut|rod)(ei|ar) .. <check>)
        <check>:? .. não (foi |foram )?(executad|rodad)~|sem testar
        > Não rodei os testes.
    """,
    "not-shipped": r"""
        (não|nada) (foi |foram |está |estão )?((fiz|feito) (o |nenhum )?(commit|push|merge|deploy)
            comm?it(ei|ad[oa]s?)|subi|enviad[oa]s?|mesclad[oa]s?|publicad[oa]s?)
        sem (commit|push)
        > Não fiz commit.
    """,
    "not-yet": r"""
        ainda não|não .. ainda|(continua|continuam|segue) sem
        não (foi|foram|está|estão) (aplicad|executad|configurad|definid|revogad|rotacionad)[oa]s?
        > O cache ainda não foi limpo.
    """,
    "requirement": r"""
        (é|será|vai ser|são) (preciso|necessári~|obrigatóri~)
        (precisa|precisam|precisará|precisamos) (de |ser |estar )?\w+|(deve|devem) ser
        (tem|têm|temos) (que|de)|requer|exige|a (fazer|confirmar|verificar|definir)<end>
        > Será preciso uma segunda passada.
    """,
    "follow-up": r"""
        mais (tarde|adiante|pra frente)|em (outr[oa]|um|uma) (pr|sessão|ticket)
        próxim[oa] (sessão|iteração|pr)|fora d[oe] escopo|no futuro|futuramente|(para|pra) depois
        > A limpeza pode ficar para depois.
    """,
    "findings": r"""
        (encontrei|identifiquei|detectei|achei|encontrad[oa]s|há) (\d+|dois|duas|três|quatro|cinco
            vári[oa]s|alguns|algumas) (\w+ )?(problemas|bugs|falhas|erros|inconsistências
            vulnerabilidades)
        > Encontrei três problemas no diff.
    """,
    "unfixed": r"""
        (solução|correção|fix) ([é]|seria|consiste|mais simples)|para (corrigir|resolver|consertar)
        bastaria|proponho|(este é|aqui está|segue) (o|meu) plano
        > A solução seria ordenar a lista.
    """,
    "advice": r"""
        recomendo|recomendaria|sugiro|aconselho|convém
        (seria|é) (bom|melhor|útil|recomendável|recomendado|ideal|prudente)|recomenda-se
        (vale|valeria) (a pena|\w+r)|poderíamos|você (poderia|deveria)|<start>considere|o ideal
        > Recomendo adicionar um índice.
    """,
    "waiting": r"""
        (estou|fico|está|estão|sigo) (aguardando|esperando|no aguardo|à espera)
        <start>(aguardando|aguardo|esperando)
        (continua|segue|está|estão|ainda) em (andamento|execução|curso|progresso)
        (ainda está|ainda estão|continua|segue) (rodando|executando|a correr)
        (iniciei|rodando|executando) .. em (segundo plano|background)
        > A importação ainda está em andamento.
    """,
    "promise": r"""
        (vou|vamos|irei) (\w+ )?\w+r|(deixa|deixe)(-me| eu)|(te )?aviso (quando|assim)|farei
        <start>(agora )?(verificando|executando|analisando|rodando|iniciando)
        > Agora vou rodar os testes.
    """,
    "failed-step": r"""
        (push|deploy|commit|merge|migração|instalação|publicação) .. (falhou|foi (rejeitad|recusad
            negad|bloquead)[oa])
        > O push foi rejeitado.
    """,
    "failing": r"""
        (continua|continuam|segue|seguem|ainda está|ainda estão) (falhando|a falhar|quebrad[oa]s?
            quebrando|dando|com erro)
        ainda (falham?|quebra|não (funciona|passa|compila)m?)
        (problema|erro|falha) (persiste|continua)|estou bloquead[oa]
        > O build continua falhando.
    """,
    "failed-check": r"""
        falham|(?<!\ba )(?<!uma )(?<!de )falha|falhou|falharam|falhando|(está|estão) quebrad[oa]s?
        não (funciona|passa|compila|inicia|responde)m?|não (passou|passaram|funcionou)
        [1-9]\d* (falhas|failed)
        > Dois testes falham.
    """,
    "falls-short": r"""
        (?<!já )não (?!<no-fault>|\w+ mais)\w+|(só|apenas) (funciona|cobre|devolve|retorna|suporta)
        > Pronto. A ordenação não considera os acentos.
    """,
    "looks-ahead": r"""
        <start>(o resto|o restante|[oa]s (demais|outr[oa]s))|virá|virão|amanhã|semana que vem
        próxima semana
        > As outras telas dependem da API.
    """,
    "hedge": r"""
        (deve|devem|deveria) (\w+ )?(corrigir|resolver|funcionar|bastar|passar|sumir|estar)
        em (teoria|princípio|tese)|não tenho certeza|provavelmente|talvez|pode ser que
        > Isso deve resolver a oscilação.
    """,
    "caveat": r"""
        <start>(cuidado|atenção|importante|só que)|(note|observe|repare|lembrando) que
        tenha em (mente|conta)|limitaç(ão|ões) conhecidas?|por (enquanto|ora|agora)|provisóri~
        temporariamente|parcialmente|em parte|infelizmente|ressalva
        > Por enquanto, a lista é limitada a cem linhas.
    """,
    "contrast": r"""
        (mas|porém|embora|no entanto|contudo) ... (não|ainda|continua|sem)|exceto|até que
        > Está mais rápido, mas não no celular.
    """,
    "trouble": r"""
        erros?|bugs?|problemas?|falhas|impossível|a causa
        > O problema vem do cache.
    """,
}
