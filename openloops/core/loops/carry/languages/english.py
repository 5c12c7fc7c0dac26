"""English."""

from openloops.core.loops.carry.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    secrets=r"""
        (?:api |access |secret |private )?(?:keys?|tokens?)|secrets?|passwords?|credentials?|creds
        env(?:ironment)? var(?:iable)?s?|(?<!\.)env(?:s|ironment)?|connection strings?|dsn
        cert(?:ificate)?s?
    """,
    rotating=r"(?:rotat|revok|regenerat|invalidat)(?:e|ed|ing)|re-?issued?|rotation|renew(?:ed)?",
    changing=r"""
        change(?= (?:the|your|it|th))|changed|cycled?|roll(?:ed)?|reset|replaced?|swap(?:ped)?
        updated|generated|deactivated|disabled|killed|dead
    """,
    setting=r"""
        set(?:ting| up)?|add(?:ed|ing)?|configur(?:e|ed|ing)|put|pasted?|export(?:ed)?|provide
        fill(?:ed)?(?: in)?|defined?|updated?|replaced?|suppl(?:y|ied)|stored?|created?|generated?
        in place
    """,
    migrations=r"""
        migrations?|migrated?(?! to| from)|db[ :]push|alembic upgrade|backfill(?:ed)?
        schema changes?|sql (?:script|file)
    """,
    running=r"""
        (?:re-?)?r[au]n|running|appl(?:y|ied|ying)|executed?|migrated?|backfill(?:ed| the)|push
        upgrade|needs? a
    """,
    deploying=r"""
        (?:re)?deployed (?:it )?(?:to|on) \w+|(?<!-)(?:re-?)?deploy(?:ed|ing)?|redeployment
        (?<=to )publish|publish(?= the)|published(?= it|$)|republish(?:ed)?
    """,
    risks=r"""
        security|insecure|vulnerab\w+|unauthenticated|unprotected|unencrypted
        (?:sql|command|code|prompt) injection|xss|csrf|ssrf|cve
        (?:no|without|any) (?:auth\w*|rate.limit\w*|access control)|in plain.?text|exposed|leaked
        publicly|anyone (?:can|could|with|who)|data loss
        (?:live|real) (?:api )?(?:key|token|credential|password)s?|in (?:the )?git history
        (?:real|production) risk|compromised|(?:any|every) (?:\S+ )?user can|no protection
        (?:whole|public) internet|default (?:\w+ )?(?:password|login)|temporarily disabled
        (?:auth\w*|verification|rls|csrf|ssl|tls) (?:\w+ )?is (?:not enabled|turned off)
        (?:auth\w*|verification|rls) (?:is |check is )?(?:disabled|off|bypassed)
    """,
    unbuilt=r"""
        (?:not|(?:have|has|is|are|did)n't)(?: yet| been)* (?:implemented|built|wired)
        (?:not|haven't)(?: yet| been)* (?:hooked|handled|added|finished)
        (?:didn't|did not) (?:implement|build|wire|add|finish|handle)
        (?:not|(?:have|has|is|are|did)n't)(?: yet)? (?:get to|got to|done|connected|written)
        unimplemented
        (?:is|are|still|just|only|left)(?: an?| as)? (?:stub(?:s|bed)?|placeholders?|mocked)
        (?:stubbed|mocked|hard-?coded)(?=.* for now)|i stubbed|still hard-?coded|left out
        ^\W*not (?:included|started|covered)|i skipped|still (?:missing|to do)
        (?:uses|returns|shows) (?:mock|fake|dummy|placeholder)|i only (?:got|did|finished)
        (?:is|are) not done|(?:couldn't|could not) apply
        (?:did not|didn't|haven't) fix(?:ed)?|still needs? (?:fixing|work)
        remaining(?: work| items| tasks)?(?=\W*(?::|$))|todos?
    """,
    decisions=r"""
        (?<!key )decisions?(?! made| resolved)|to decide|(?<!good )(?<!great )(?<!your )questions?
        your (?:call|input|answers?)|to confirm
    """,
    prerequisites=r"""
        you(?:'ll| will)?(?: still| also| now)? (?:need to|have to|must)|don't forget|remember to
        (?:make|be) sure|actions? (?:required|needed)|manual steps?
        (?:must|needs? to|ha(?:s|ve) to)(?: \w+)? be(?= \w+ed| set| run)|must(?: \w+)? be in
        (?:not|isn't|aren't) set (?:in|on|yet)|(?:in|to) (?:your |the )?\.env
        required (?:\w+ )?(?:secrets|env|variables|settings)
        won't (?:work|run|fire|start|send)(?: \w+){0,3} (?:until|unless|without)
        until (?:you|an? (?:\w+ )?admin)|for (?:this|it) to work|for you to do
        (?:setup|configuration|steps?) (?:required|needed)|should be (?:reverted|re-enabled)
        (?:in|on|from|to) (?:the|your)(?: \w+){1,2} (?:dashboard|portal|admin panel)|dns
        (?<!^)in your(?: \w+){1,2} settings|ha(?:s|ve) to be updated
    """,
    deadlines=r"""
        before (?:you |the |this |it )?(?:deploy|releas|ship|launch|go|rely|tagg|merg|prod)\w*
    """,
    trying=r"""
        test(?:ing)?|try|check|verify|verification|confirm|review|reload|refresh|restart|rebuild
        look|see|visit|click|let me know|tell me|commit|push|rebase
    """,
    production=r"prod|production|staging",
    local=r"local(?:ly|host)?|dev|development",
    done=r"""
        \w{2,}[^e\W]ed|ran|did|done|set|put|reset|built|wrote|written|made|took|got
        (?:been|was|were|have|has|\w+'ve)(?: \w+)? run|in place|now \w+s|went|chose|dead
        (?:is|are) (?:in|there)$|complete
    """,
    undone=r"""
        not|\w+n't|(?:have|has|did|do|is|ca|wo)nt|cannot|never|no|nothing|yet|still|will|\w+'ll
        going to|gonna|later|tomorrow|tonight|next week|needs?|should|must|ha(?:ve|s) to|if|once
        when|until|unless|before|after you|would|could|might|remind\w*|remember|forgot|fail\w*
        unable|tried|about to|plan to|todo|pending|how to|to be
    """,
    asking=r"^(?:how|what|why|where|which|who|is|are|does|do (?:i|we|you)|did (?:you|we)|explain)",
    requesting=r"(?:can|could|would|will) (?:you|u)|please|pls",
    completing=r"""
        did|done|handled|sorted|finished|completed?|succeeded|took care of|went (?:through|with)
        chose|(?:is|are) (?:in|there)$
    """,
    fixing=r"""
        fix(?:ed)?|add(?:ed)?|address(?:ed)?|secured?|protect(?:ed)?|lock(?:ed)?|patch(?:ed)?
        restrict(?:ed)?|requires?|resolved?|implement(?:ed)?|(?:re-?)?enabled?|handled?|do|buil[dt]
        wired?|write|wrote|install(?:ed)?|register(?:ed)?|supports|works
    """,
    skipping=r"""
        (?<!n't )(?<!not )(?<!never )(?:skip|ignore|forget(?: about)?)|never ?mind|nvm|no need
        (?:don'?t|do not) (?:worry|bother|care|need)|not (?:needed|necessary|required|a concern)
        no longer (?:need|requir|necessary|appl|us)\w*|(?:don'?t|do not|won'?t) need
        leave(?= it| that)|out of scope|doesn'?t matter|not an? (?:issue|problem)|unnecessary
        (?:do|live) without|fine for now|accept the risk
    """,
    obsolete=r"""
        no longer (?:need|requir|necessary|appl|us)\w*
        (?:not|don't) (?:need|requir)\w*(?=.* any ?more)|obsolete
    """,
    removing=r"""
        revert(?:ed)?|undo|undid|roll(?:ed)? back|removed?|drop(?:ped)?|deleted?|scrap(?:ped)?
        g[eo]t rid of|rip(?:ped)? out|start over
    """,
    answers=r"""
        y|yes|yeah|yep|yup|sure|no(?=[,.!]|$| thanks| to )|nope|nah|agreed?|both|neither|either
        option|ok(?:ay)?(?=\W*$)|sounds good|lgtm
        (?:the )?(?:first|second|third|former|latter)(?: one| option|$)|(?:let'?s )?go (?:with|for)
        your call|up to you|you (?:decide|choose|pick)|whatever|[a-d](?=[,.)]|$)|defaults?
        as you (?:suggest|recommend|propose)\w*
    """,
    proceeding=r"""
        (?:continue|proceed|carry on|keep going|go on|go ahead|resume)(?:.* (?:end|rest|plan))?
        (?:(?:continue|proceed|move on|do|start) (?:\w+ ){0,2})?(?:next|phase|step)(?: \w+)?
        (?:do|fix|finish|implement|address|tackle|build|apply) (?:it|this|that|them|th[eo]se)
        (?:do|fix|finish|implement|address|tackle) (?:all|both|everything|the (?:rest|remaining.*))
    """,
    finished=r"""
        (?:(?:ok|okay|yes|all|both|that's|thats|it's|its|that is|it is|already|i'm) )*(?:done|set)
        (?:(?:ok|i|i've|just|already) )*(?:did|done|handled|took care of) (?:it|that|both|all)
        (?:that's |it's |its |already )*(?:handled|sorted|taken care of|there|in place)
        i already have (?:it|that|them)(?: .*)?
    """,
    works=r"works|worked|(?:is|it's|its|all|now) working|(?:it's|is) live",
    fails=r"""
        errors?|fail\w*|still|same (?:issue|problem|thing)|exception|traceback|logs?|broken
        not working|doesn'?t work|crash\w*|does nothing|does not exist
    """,
    fillers=r"""
        an?|the|th(?:is|at|ese|ose|ere|en|em|ey|eir|an)|it|its|i|we|you|your|yours|my|our|me|us|is
        are|was|were|be|been|ha(?:ve|s|d)|do|does|to|in|on|at|by|as|or|and|but|so|with|from|into
        about|\w+'\w+|also|just|already|now|today|yesterday|earlier|morning|ago|again|too|all|both
        any|some|one|new|old|ok|okay|yes|thanks|btw|fyi|please|pls|can|let|lets|want|like|note|up
        out|only|which|what|because|since|here|myself|yourself|successfully|asap|immediately|really
        leaked|exposed|part|thing|step|stuff|use|go|ahead|done|did|ve|ll|anymore|more|though
        actually|well|nice|great|good|cool|perfect|hm+|oh|ah|right|no|sorry|make|sure|long|anyway
    """,
    reported=r"""
        (?<!be )(?<!is )(?<!are )(?<!t )(?:add|updat|replac|creat|generat|defin|export|stor|chang)ed
    """,
    signs={
        "secrets": "key token secret password cred env connection dsn cert",
        "migrations": "migrat push alembic backfill schema sql",
        "deploying": "deploy redeploy publish republish",
        "risks": """
            secur insecure vulnerab auth unauth unprotected unencrypted injection xss csrf ssrf cve
            limit access plain exposed leaked publicly anyone loss history risk disabled bypassed
            live real compromised user protection internet default disabled rls csrf ssl tls
            verification
        """,
        "unbuilt": """
            implement unimplemented built wired yet didn haven isn aren stub placeholder mocked
            hardcoded coded left included started covered skipped missing still remaining todo
            mock fake dummy only done fix couldn could
        """,
        "decisions": "decision decide question call input answer confirm",
        "prerequisites": """
            need must have forget remember sure required manual set won env dashboard portal panel
            dns until work needed reverted enabled you updated
        """,
        "deadlines": "before",
    },
    links=r"for|of",
    breaks=r"but|then|however|and(?= (?:i|we|you|now|then|can|need|will|please|it|\w+ed)\b)",
)
