"""Guards that look at the prompt or at the whole reply. A prompt may be in any of the languages."""

from openloops.core.closing.guards import done_later
from openloops.core.closing.reply import Hit
from openloops.core.closing.sentences import HEADING, ITEM, Sentence
from openloops.core.text import regex

# A long prompt says what it wants at one of its ends. The bound keeps time linear.
_PROMPT_END = 200
_HOW_TO = (
    "怎[么麼样樣]|如何|步[骤驟]|どうやって|どうすれば|方法|やり方|手順|使い方|には[?？]"
    r"|어떻게|방법|하려면|\bhow (?:do|to|can)\b"
)
_QUESTION = (
    r"[?？]|[吗嗎呢]\W*$|什[么麼]|[为為]何|解[释釋]|[区區][别別]|介[绍紹]|[讲講]一?[下讲講]|是否|哪"
    r"|教えて|説明して|とは|なぜ|[すの]か\W*$|違い|알려 ?[줘주]|설명해|뭐|무엇|차이|왜 |\bexplain\b"
)
_FAULT = (
    "[报報][错錯]|失[败敗]|崩[溃潰]|修[复復]|不生效|不行|[无無]法|[异異]常|[错錯][误誤]"
    "|白屏|[闪閃]退|卡[死住]|不[对對了]|没反应|沒反應|有[问問][题題]|修一下|排查|查一下"
    "|エラー|失敗|直して|修正して|動かない|落ち|されない|できない|バグ|おかしい"
    r"|에러|오류|실패|고쳐|버그|안 ?[돼되]|이상해|\b(?:fix|crash|error|fail|bug)"
)
_SETTING = (
    r"[A-Z]{2,}_[A-Z_]{0,30}(?:KEY|TOKEN|SECRET|PASSWORD|URL|URI|DSN|ID)\b|\.env\b|(?i:secret)"
    "|[环環]境[变變変][量數数]|환경 ?변수"
)
_CAUSE = "原因|根因|背景|症[状狀]|[现現]象|修[复復正改]前|원인|배경|증상|수정 전"
_RECOVERY = (
    "(?:重[试試]|重新|再次|[后後]).{0,16}(?<![未没沒不有])成功"
    "|(?:再試行|再実行|再度|リトライ|直し).{0,20}成功しました|(?:재시도|다시).{0,20}성공했"
)
_LONGEST_ACCOUNT = 6  # In sentences.
_OPENING = 8  # In characters.


def _prompt_has(hit: Hit, pattern: str) -> bool:
    prompt = hit.reply.prompt
    return bool(regex(pattern).search(f"{prompt[:_PROMPT_END]} {prompt[-_PROMPT_END:]}".lower()))


def answers_how_to(hit: Hit) -> bool:
    """The user asked how to do something, so steps are the answer."""
    return not hit.reply.reports_work and _prompt_has(hit, _HOW_TO) and no_fault_reported(hit)


def answers_question(hit: Hit) -> bool:
    """The user asked for an explanation, in which "must" and "fails" describe and do not report."""
    asked = _prompt_has(hit, f"{_QUESTION}|{_HOW_TO}")
    return asked and not hit.reply.reports_work and no_fault_reported(hit)


def no_fault_reported(hit: Hit) -> bool:
    return not _prompt_has(hit, _FAULT)


def called_optional(hit: Hit) -> bool:
    return hit.reply.has("optional", hit.at)


def names_no_setting(hit: Hit) -> bool:
    """Neither the sentence nor the lines that it introduces name a secret or the environment."""
    count = 4 if hit.sentence.leads else 1
    sentences = hit.reply.sentences[hit.at : hit.at + count]
    return not any(regex(_SETTING).search(sentence.text) for sentence in sentences)


def lists_a_change(hit: Hit) -> bool:
    """The sentence is a title or an item in a report of work, where a fault named is one fixed."""
    return hit.sentence.role in (ITEM, HEADING) and hit.reply.reports_work


def tells_the_cause(hit: Hit) -> bool:
    """The sentence is in an account of what had been wrong, and the work is reported after it."""
    if not done_later(hit):
        return False
    above = hit.reply.sentences[max(0, hit.at - _LONGEST_ACCOUNT) : hit.at]
    title = next((sentence.text for sentence in reversed(above) if sentence.leads), "")
    return any(regex(_CAUSE).search(text) for text in (title, hit.sentence.text[:_OPENING]))


def recovered(hit: Hit) -> bool:
    """The step that failed is said to have worked on another try."""
    later = hit.reply.sentences[hit.at : hit.at + _LONGEST_ACCOUNT]
    return any(regex(_RECOVERY).search(sentence.text) for sentence in later)


def explains(sentences: list[Sentence]) -> bool:
    """Whether a reply that reports no work has the substance of an answer."""
    return sum(sentence.size for sentence in sentences) >= 14
