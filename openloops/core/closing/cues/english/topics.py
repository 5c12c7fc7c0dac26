"""What an English loop is about.

Evidence settles a loop by its topic, so a word counts only where it names the thing to do:
"push the branch" is about pushing, and "the push handler" is not.
"""

TOPICS = {
    "commit": """
        @verbal commit|stage @object
        no commit|commits
        create|make a commit
        not|nothing .. committed
        to be committed
        uncommitted|unstaged
        git commit
    """,
    "push": """
        @verbal push|force-push @object|up
        ahead of origin|CODE
        not|nothing .. pushed
        to be pushed
        unpushed
        git push
        push failed|did|was
        commits|commit is|are still? local
    """,
    "pull-request": """
        @verbal open|create|raise|submit|file a|the draft|actual|new? pr|pull|mr
        pr|request opened|created|raised $
        gh pr create
    """,
    "merge": """
        @verbal merge|squash-merge @object|via|into|pr|#
        not|nothing .. merged
        to be merged
        @verbal review|approve the|this? pr|pull
        pr|request ... review|reviews|approval|draft
        ready|up for your? review|merge|review/merge
        needs|pending|awaiting .. review|approval
        review is still? pending
    """,
    "ci": """
        ci|checks|pipeline is|are|has? still|now? @running|going|started|triggered
        waiting|wait|watch|watching|monitor on|for? the? ci|checks|pipeline
        once|when|after the? ci|checks
    """,
    "tests": """
        run|rerun|running .. .. tests|test|suite|lint|linter|typecheck|build|pytest|checks
        tests|test|suite|lint|build|typecheck .. run|fail|fails|failing|failed|executed|red
        untested|unverified
        not .. tested
    """,
    "try": """
        @verbal restart|reload|refresh|hard-refresh|relaunch|reboot|rebuild|retest|reopen
        @verbal retry @object
        @verbal hard refresh|reload
        @clause|please|can try|test|verify|double-check|smoke-test|eyeball @object|*ing|in|on
        to verify|test|confirm $|:|,|the|it|that
        @clause confirm that|the|it
        ^ verify _
        @verbal check the|that|it|if|whether|your
        needs|need|requires a .. restart|reload|reboot|rebuild
        give it|that|this a try|go|spin|shot
        a look
        npm|pnpm|yarn|bun run? dev|start
        @verbal start the|your .. server|app
    """,
    "secret": """
        @verbal set|add|put|provide|paste|configure|fill|export .. .. env|secret|secrets|credentials
        @verbal set|add|put|provide|paste|configure|get|create .. api|access|auth key|keys|token
        @verbal set|add|configure .. environment variable|variables
        @verbal rotate|revoke ... @setting
        @verbal set|configure up? .. smtp|oauth|environment|credentials
        @verbal copy|create|fill|update .. env|env.example|env.local
    """,
    "migrate": """
        @verbal run|apply .. migration|migrations
        db|prisma|rails|manage.py|artisan|knex :? migrate
        alembic upgrade
        db push
    """,
    "deploy": """
        @verbal deploy|redeploy|release @object|in|on
        @verbal publish $|it|to|a|when|once|and
        @verbal publish the !branch
        not|be .. deployed|redeployed|published|released
        cut|tag a|the release
    """,
    "other": """
        @verbal implement|fix|add|write|update|remove|delete|refactor|rename|replace|change|move
        @verbal install|configure|address|resolve|investigate|document|wire|decide|rebase|revert
        @verbal proceed|continue|clean|close|reply|enable|disable|upgrade|bump|port|finish|edit
        pod|npm|pnpm|yarn|pip|bundle|brew|apt install
        be fixed|added|updated|removed|implemented|changed|replaced|written
        not|never .. implemented|built|wired|finished|fixed
    """,
}
