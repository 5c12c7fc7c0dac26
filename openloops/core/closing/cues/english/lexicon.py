"""The classes of words that cues name with @."""

from openloops.core.text import word_set

_START = word_set("^ ; : — ( ✅ ❌ ⚠ ⏳")

# Orders that an agent gives a person, and hardly ever uses to describe what code does.
_URGE = word_set("""
    restart reboot relaunch reload refresh hard-refresh rerun retry retest re-test reinstall
    redeploy reconnect reopen rebuild replug re-authenticate reauthenticate re-login re-trigger try
    paste approve rotate revoke confirm verify double-check eyeball proofread sanity-check
    smoke-test review merge submit upload publish deploy ping ask tell contact notify share send
    reproduce provide unlock plug grant invite renew purge
""")
# Orders that are as often a usage note, or a line of a change list.
_ORDER = word_set("""
    run set add update install open check test create copy replace edit change put fill enter go
    visit navigate click tap press select choose pick enable disable turn switch apply commit push
    pull delete remove drop export configure register generate start stop kill close quit launch
    download move rename swap bump tag sign log look watch monitor inspect compare clear reset
    point flip toggle give keep wait upgrade execute migrate rebase build save attach connect
    import restore write fix implement investigate decide schedule request get grab read flash hit
    double wipe source kick regenerate uncomment adjust do make take trigger sync flush insert
    supply email cut ship re-enable force-push
""")
_IRREGULAR_PAST = word_set("""
    wrote rewrote written rewritten built rebuilt made reran re-ran sent threw brought undid
    redid gave hid swept drew froze shrank spun tore split
""")
_SHIPPED = word_set("""
    added addressed adjusted amended applied archived bumped changed cleaned cleared closed
    committed completed configured consolidated converted corrected created deleted deployed
    disabled documented drafted dropped enabled exported extracted finished fixed formatted
    generated implemented improved installed integrated landed merged migrated moved opened patched
    posted published pushed rebased refactored regenerated released removed renamed replaced
    replied resolved restored reverted revised reworded saved shipped simplified squashed swapped
    switched synced tagged tightened translated trimmed updated upgraded uploaded verified wired
    done rotated restarted renewed
""")

CLASSES = {
    "start": _START,
    "clause": _START | word_set(", and but so then or otherwise now"),
    # What stands before a verb that names a thing to do.
    "verbal": _START
    | word_set("""
        , and or then so now first to i we you can could should will must not please still
    """),
    # What stands after such a verb, and not after a noun of the same spelling.
    "object": word_set("""
        $ : — ( ) ; , the a an it them this that these those your my our all both everything and
        or to when whenever once if now first with as before after yet anything CODE again
    """),
    "stop": word_set("$ : — ( ) ; ,"),
    "label": word_set("$ : — ("),
    "onward": word_set("on in at with because and but for from after when again to so by"),
    "be": word_set("is are am be been was were"),
    "is": word_set("is are am remains remain stays stay"),
    "we": word_set("i we"),
    "det": word_set("the a an your this that these those it them each both any all some my our"),
    "some": word_set("one two three four five six seven eight nine ten several some few both"),
    "no": word_set("no not never nothing none neither nor without zero"),
    "modal": word_set("will would should may might could can must"),
    "urge": _URGE,
    "order": _ORDER,
    "past": _IRREGULAR_PAST,
    "shipped": _SHIPPED | _IRREGULAR_PAST,
    # Verbs of looking and trying: in the past tense they report no result.
    "looked": word_set("""
        tried attempted waited noted looked started paused stopped failed skipped checked searched
        asked launched spawned dispatched queued triggered kicked investigated reviewed inspected
        expected based given blocked needed required suggested recommended proposed planned
        interrupted aborted cancelled canceled understood acknowledged agreed noticed identified
        detailed related unrelated affected received reproduced traced narrowed located examined
        requested escalated analyzed analysed audited compared diagnosed confirmed missed assumed
        wanted used need review audit analysis investigation research diagnosis
    """),
    # What follows "I can" or "I'll" when it is talk, not work.
    "talk": word_set("""
        not see tell say confirm understand imagine assume remember note admit summarize summarise
        explain recap clarify be keep stand avoid never know think guess argue call show help
        determine
    """),
    "check": word_set("""
        test tests suite suites spec specs build builds ci check checks lint linter linting
        typecheck type-check pipeline job jobs run runs deploy deployment migration migrations
        compile compilation workflow install e2e case cases assertion assertions validation
        verification upload push release rollout tsc pytest mypy eslint clippy
    """),
    "fails": word_set("""
        fail fails failing broken red crash crashes crashing hang hangs hanging erroring flaky
        failed crashed timing breaks
    """),
    "trouble": word_set("""
        fail fails failing failure failures broken breaks crash crashes crashing hang hangs hanging
        throws leaks stuck wrong incorrect missing unavailable unreachable denied rejected refused
        refuses expired flaky stale outdated invalid corrupt corrupted vulnerable exposed offline
        blank slow mismatch incompatible unsupported overflows freezes panics segfaults
    """),
    "passes": word_set("pass passes passed passing green succeed succeeds succeeded clean"),
    "fault": word_set("""
        issue issues problem problems bug bugs error errors failure failures gap gaps concern
        concerns finding findings warning warnings regression regressions vulnerability
        vulnerabilities conflict conflicts blocker blockers risk risks nit nits flaw flaws
        inconsistency inconsistencies discrepancy discrepancies typo typos leak race
    """),
    "work": word_set("""
        work step steps item items task tasks thing things piece pieces part parts action actions
        question questions decision decisions thread threads point points cleanup phase
    """),
    "checked": word_set("""
        run ran test tested verify verified validate validated confirm confirmed check checked try
        tried exercise exercised reproduce reproduced build built compile compiled rerun
        benchmarked measured reviewed
    """),
    "deliver": word_set("""
        commit push merge deploy apply implement fix address finish complete start publish release
        migrate update wire port resolve get add write investigate submit send upload convert
    """),
    "delivered": word_set("""
        committed pushed merged deployed applied implemented fixed addressed finished complete
        completed done started published released migrated updated wired hooked ported resolved
        ready written saved sent submitted translated converted configured working live
    """),
    "undone": word_set("""
        untested unverified unimplemented unfinished unresolved unaddressed unfixed incomplete
        unconfirmed unanswered unpushed unmerged unapplied undecided half-done half-finished wip
        tbd stubbed unproven unvalidated
    """),
    "running": word_set("""
        running building deploying training processing compiling installing uploading downloading
        indexing syncing propagating provisioning rolling rendering executing rerunning re-running
        restarting rebuilding queued pending underway ongoing in-flight in-progress
    """),
    "ends": word_set("""
        finishes finish completes complete lands land returns reports report passes pass responds
        arrives arrive clears done finished green merges merged back ready approved propagates ends
        available up live in
    """),
    "doing": word_set("""
        checking running looking investigating working starting trying fixing reading searching
        continuing proceeding moving retrying rerunning re-running testing verifying digging
        kicking launching building deploying pushing committing implementing applying writing
        updating adding creating installing monitoring watching polling switching pulling
    """),
    "answer": word_set("""
        approval confirmation go-ahead decision input answer answers sign-off signoff permission
        call ok okay feedback direction preference choice pick thoughts reply response guidance
        instructions clarification
    """),
    "setting": word_set("""
        key keys token tokens credential credentials secret secrets password passwords env
        variable variables var vars dsn
    """),
    "agent": word_set("""
        agent agents subagent subagents sub-agent sub-agents worker workers reviewer reviewers
        teammate teammates job jobs
    """),
    "altered": word_set("change changed touch touched modify modified alter altered"),
    "stage": word_set("phase step stage milestone part week sprint task story batch"),
    "secret": word_set("""
        key keys token tokens credential credentials secret secrets password access permission
        permissions sudo login approval admin licence license certificate signature
    """),
}
