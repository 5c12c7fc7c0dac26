"""What each trait of a sentence adds to the log odds that it is open, in tenths.

Plain entries are words, with ^ on the first of a sentence. <These> are sorts of word,
[these] are cues, and (these) are its place. Written by tests/benchmarks/closings_fit.py.
"""

WEIGHTS = """
+19 <speaker> | [doubt]
+15 [sure]
+10 <imperative> | <interim> | [lingering] | [promise]
 +9 (last) | [advice] | [waiting]
 +8 <progressive> | [lingering in report] | [requirement in report] | this
 +7 <future> | add
 +6 <later> | <release> | [on the] | the | waiting
 +5 <fault> | <modal> | <plan> | <together> | [on waiting] | [promise in talk] | [requirement]
 +5 been | i will | is | me | not | of | path | ready | so | two | we
 +4 (prominence 1) | <until> | [advice in talk] | [caveat] | [contrast in report] | [hedge]
 +4 [on add] | [on fix] | [on of] | [waiting in report] | back | before | could | deploy | in
 +4 is a | off | on | still
 +3 (heading) | <contrast> | [instruction] | [on at] | [on on] | [on to] | [on …]
 +3 [proposal in talk] | [proposal] | [unapplied in talk] | [unapplied] | ^ready | come | download
 +3 has | know | make | minutes | replace | way
 +2 (prominence 2) | 2 | [advice in report] | [failed-check] | [fault] | [not-yet] | [on and]
 +2 [on been] | [on i] | [on need] | [on now] | [on so] | [on still] | [on this]
 +2 [promise in report] | [tally in report] | [tally] | [waiting in talk] | ^my | ^we | at | far
 +2 fix | fixing | go | has been | i have | import | into | load | needs | neither | next
 +2 problem | review | staging | to | up | want | yet
 +1 1 | 3 | 5 | <need> | <shipped> | <third-party> | <under-way> | [caveat in talk]
 +1 [failed-check in report] | [hedge in report] | [hedge in talk] | [in-part in report]
 +1 [in-part] | [not-yet in talk] | [on am] | [on approach] | [on be] | [on could] | [on far]
 +1 [on for] | [on has] | [on have] | [on my] | [on neither] | [on not] | [on out] | [on partial]
 +1 [on then] | [on worth] | ^add | ^after | ^next | ^none | ^one | ^still | ^those | ^two | am
 +1 api | be | build | check | complete | coverage | crashes | done | down | errors | every
 +1 failing | five | for a | for now | for the | four | goes | gone | has not | i am | i wrote
 +1 id | integration | is done | is untouched | launch | leak | logic | move | my | need
 +1 not fixed | not go | not see | option | or | page | pages | parser | phase | pr | refactor
 +1 remove | rolled | settings | should | six | so far | started | takes | tests | then | through
 +1 token | ui | upgrade | upload | whether | will | word | work | worth | wrote
 -1 (first) | (item) | (prose) | <condition> | [all-clear] | [answered] | [fixed]
 -1 [looks-ahead in talk] | [maybe-instruction in talk] | [on find] | [on look] | [on running]
 -1 [on three] | ^git | ^here | ^if | ^it | ^no | ^once | ^pick | ^so | ^start | ^users | ^your
 -1 active | are the | both | branch | button | checked | click | code | column | commits
 -1 consumer | contributors | counting | does | draft | during | each | earlier | example | fails
 -1 failures | feel | find | follow | found | have nothing | header | healthy | hook | i kept
 -1 i left | i took | if | is one | its | kept | latest | little | loaded | lock | means
 -1 messages | might | ms | names | no | no longer | not appear | not change | not the | nothing
 -1 occur | only | original | passes | prevents | queue | race | reference | requests | says
 -1 scheduler | screenshot | server | session | setup | share | short | since | skipped | slot
 -1 something | sort | source | speed | stale | summary | that | them | threads | tier | to be
 -1 to do | to it | top | traffic | unrelated | untracked | updated | users | value | warning
 -1 when | where | whole | will get | workaround | working | you can | zero
 -2 (prominence 4) | <leftover> | <part> | CODE | [contrast in talk] | [on it] | [on will]
 -2 [options in talk] | [options] | [trouble in talk] | [trouble] | ^keep | ^there | ^you | added
 -2 an | any | appear | by | cache | case | changes | default | empty | field | first | here
 -2 keep | later | line | log | longer | main | order | per | read | rest | running | runs
 -2 shared | starts | still in | timing | to follow | took | uses | who | within
 -3 (prominence 3) | <cause> | <listener> | [falls-short] | [on once] | [on that] | [on you]
 -3 ^the | and | behaviour | condition | do | file | i did | is running | needed | one | rows
 -3 same | unique | used | with
 -4 [in a side clause] | commit | free | it | message | sqlite | were
 -5 <past> | [on a] | [on keep] | ^CODE | ^a | ^i | a | files | parent | they
 -6 (length of talk) | <success> | <whole> | as
 -8 (length of report) | <result> | [changed] | while
 -9 <bygone>
-14 [done]
-34 (any)
"""
