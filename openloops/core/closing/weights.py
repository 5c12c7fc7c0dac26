"""What each trait of a sentence adds to the log odds that it is open, in tenths.

Plain entries are words, with ^ on the first of a sentence. <These> are sorts of word,
[these] are cues, and (these) are its place. Written by tests/benchmarks/closings_fit.py.
"""

WEIGHTS = """
+21 <speaker>
+19 [doubt]
+16 [sure]
+12 <imperative>
+11 <interim> | [promise] | this
+10 [advice]
 +9 [lingering] | [waiting]
 +8 (last) | <progressive> | <release> | [lingering in report] | add
 +7 <future> | [on of] | [requirement in report]
 +6 <later> | <plan> | [on the] | [promise in talk] | i will | not | of | so | the | waiting
 +5 (prominence 1) | <fault> | <modal> | <together> | <until> | [advice in talk]
 +5 [contrast in report] | [on fix] | been | is a | me | path | ready
 +4 (heading) | [caveat] | [hedge] | [not-yet in talk] | [on add] | [on on] | [on waiting]
 +4 [proposal in talk] | [proposal] | [requirement] | [waiting in report] | could | deploy
 +4 download | has | is | minutes | needs | on | two | we
 +3 <contrast> | [failed-check] | [instruction] | [on and] | [on to] | [tally in report] | [tally]
 +3 [unapplied in talk] | [unapplied] | ^ready | ^waiting | at | back | before | come | done
 +3 five | fix | four | in | know | replace | review | settings | still | to | yet
 +2 (prominence 2) | <need> | [advice in report] | [caveat in talk] | [fault] | [in-part]
 +2 [not-yet] | [on at] | [on be] | [on been] | [on i] | [on now] | [on so] | [on worth]
 +2 [promise in report] | [waiting in talk] | ^add | ^we | down | far | for the | has been
 +2 i have | index | into | is done | is the | load | make | move | neither | next | pages
 +2 problem | rolled | should | six | staging | through | ui | want | will
 +1 1 | 2 | 3 | 4 | 40 | <makeshift> | <shipped> | <third-party> | <under-way> | [contrast]
 +1 [fault in report] | [hedge in report] | [hedge in talk] | [in-part in report]
 +1 [instruction in report] | [on am] | [on approach] | [on could] | [on far] | [on for]
 +1 [on have] | [on my] | [on need] | [on neither] | [on next] | [on not] | [on out]
 +1 [on partial] | [on show] | [on this] | [on would] | [on …] | ^after | ^download | ^my | ^next
 +1 ^none | ^one | ^review | ^two | ^what | am | are | be | can | check | complete | coverage
 +1 crashes | dashboard | endpoint | environment | errors | fixing | for now | go | goes | gone
 +1 has not | have | i was | i wrote | id | image | import | integration | is at | is only
 +1 is untouched | itself | launch | logic | migration | moving | need | none | not go | off
 +1 onto | or | out | parser | phase | pr | refactor | remove | so far | so the | soon | still on
 +1 takes | then | token | upgrade | upload | us | whether | word | work | worth | wrote
 +1 you are
 -1 (first) | (prose) | 30 | <condition> | <part> | QUOTE | [all-clear] | [falls-short in talk]
 -1 [fixed] | [looks-ahead in talk] | [on find] | [on is] | [on look] | [on running] | [on wrong]
 -1 [trouble in talk] | [trouble] | ^git | ^here | ^once | ^pick | ^so | ^start | ^there
 -1 ^users | ^your | active | already | are the | because | both | branch | button | by | came
 -1 can see | case | changes | checked | click | commits | consumer | contributors | default
 -1 draft | during | each | earlier | end | example | fails | failures | found | guests
 -1 have nothing | header | headline | healthy | i kept | is clean | is one | is why | is working
 -1 kept | latest | left | line | little | loaded | lock | longer | main | means | messages
 -1 middleware | might | ms | names | no longer | not appear | not change | not need | not the
 -1 occur | original | queue | race | reads | refuse | requests | says | scheduler | screenshot
 -1 server | shared | since | skipped | slot | something | sort | space | stale | than | them
 -1 tier | to do | to it | traffic | truncated | unrelated | untracked | updated | user | users
 -1 value | warning | went | when | which | whole | why | will get | workaround | you can | zero
 -2 (item) | (prominence 4) | <leftover> | [contrast in talk] | [on it] | [on run] | [on that]
 -2 [on three] | [on you] | ^it | ^keep | ^the | ^you | and | any | appear | cache | condition
 -2 does | empty | field | find | first | here | i left | i took | is running | its | later | log
 -2 long | no | nothing | order | passes | per | rest | rows | running | runs | session | share
 -2 speed | starts | threads | timing | to follow | top | within | working
 -3 (prominence 3) | [falls-short] | behaviour | do | file | is still | keep | needed | read
 -3 took | used | uses | were | who | with
 -4 <cause> | <listener> | [answered] | [on once] | added | free | it | message | same | sqlite
 -4 unique
 -5 <past> | [in a side clause] | [on a] | [on keep] | ^i | a | column | commit | i did | one
 -5 parent | they
 -6 (length of talk) | <result> | ^CODE | ^a | as
 -7 <success> | <whole> | files
 -8 <bygone> | [changed] | while
 -9 (length of report)
-15 [done]
-34 (any)
"""
