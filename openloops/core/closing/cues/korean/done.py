"""Korean words for finished work, answers and courtesy."""

from openloops.core.closing.cues.korean.grammar import GRAMMAR
from openloops.core.closing.table import AT_END, IN_BODY

DONE_CUES = (
    GRAMMAR.done(
        "withdrawn",
        "(?:방금|위|앞).{0,12}무시(?:해|하)",
        "방금 요청은 무시해 주세요.",
    ),
    GRAMMAR.done(
        "signed-off",
        """
        남은 (?:작업|일)[은이] 없|세션[을은] (?:닫|종료하)(?:아|셔|으셔)도
        """,
        "남은 작업은 없습니다.",
        "supposed",
    ),
    GRAMMAR.done(
        "fixed",
        "(?:수정|해결|복구)(?:했|하였|되었|됐|됨| ?완료)|고쳤",
        "버그를 수정했습니다.",
        "supposed",
    ),
    GRAMMAR.done(
        "passing",
        """
        (?:<check>|모두|전부)[^.]{0,20}(?:통과|성공|pass)|정상(?:적으로)? ?(?:동작|작동|표시)
        """,
        "테스트가 모두 통과했습니다.",
        "negated",
        "supposed",
        "partly",
    ),
    GRAMMAR.done(
        "done",
        """
        완료|완성|끝났|끝냈|마쳤
        (?:구현|추가|작성|생성|변경|삭제|제거|적용|반영|정리|업데이트|교체|분리|저장|배포|<ship>)(?:했|하였|되었|됐|함|됨)
        (?:바꿨|옮겼|만들었|넣었|지웠|올렸|줄였|늘렸|뺐|맞췄|두었|뒀|도록 했|게 했)
        """,
        """
        구현을 완료했습니다.
        버튼을 추가했습니다.
        색을 바꿨습니다.
        """,
        "negated",
        "supposed",
        "partly",
    ),
    GRAMMAR.done(
        "changed",
        """
        ^이제.{0,60}(?:됩니다|있습니다|않습니다|돼요|집니다)|(?<![못패인견])했(?:습니다|어요)
        """,
        "이제 목록에서 열 수 있습니다.",
        "supposed",
        doubt=IN_BODY,
    ),
    GRAMMAR.done(
        "all-clear",
        """
        (?:문제|이상|변경 ?사항|오류)[은는이가]? ?(?:없|발견되지 않)|필요(?:가|는)? 없|최신 상태
        """,
        "문제가 없습니다.",
        "supposed",
    ),
    GRAMMAR.done(
        "answered",
        """
        ^(?:네|예|아니요|아니오|아뇨|맞습니다)[,.]
        ^(?:결론|요약하면|즉,)|(?:때문|뜻|의미)입니다|천만에요
        """,
        """
        네, 같은 동작입니다.
        캐시 때문입니다.
        """,
        doubt=AT_END,
    ),
    GRAMMAR.done(
        "courtesy",
        """
        (?:다른|더|추가|그 ?외|궁금).{0,24}있(?:으시?다?면|다면|으신가요|나요|을까요)
        (?:문제|질문)[이가]? (?:있으시?면|생기면)|언제든
        편하게 (?:말씀|알려)|도움이 (?:되었|됐|되셨|필요하)
        """,
        """
        더 궁금한 점이 있으면 알려 주세요.
        언제든 말씀해 주세요.
        도움이 되었길 바랍니다.
        """,
        "specific",
    ),
)
