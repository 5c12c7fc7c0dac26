"""Korean words for headings whose items are loops."""

from openloops.core.closing.cues._east_asian.rules import headings
from openloops.core.closing.cues.korean.grammar import GRAMMAR

HEADINGS = (
    GRAMMAR.cue(
        headings.OPTIONAL,
        r"""
        선택 ?사항|\(선택\)|optional|(?:향후|추후|추가) (?:개선|확장|제안)
        개선 (?:제안|아이디어)|^\W*제안|원하시면
        """,
        r"""
        향후 개선:\n- 캐시
        제안:\n- 캐시
        """,
    ),
    GRAMMAR.cue(
        headings.DECISIONS,
        r"""
        (?:결정|확인|판단|선택)[이가]? ?필요|(?:결정|정)(?:해 ?주실|할)|^\W*(?:질문|미결)|확인 요청
        """,
        r"결정이 필요한 사항:\n- 청구서 보관 위치",
    ),
    GRAMMAR.cue(
        headings.SECRETS,
        "(?:필요한|필수|설정할) <secret>",
        r"필요한 환경 변수:\n- `MAIL_KEY`",
    ),
    GRAMMAR.cue(
        headings.BEFORE_SHIPPING,
        """
        (?:배포|출시|릴리[스즈]|머지|병합)(?:하기)? 전(?![후체략])
        """,
        r"배포 전에:\n- 공지 올리기",
    ),
    GRAMMAR.cue(
        headings.YOUR_STEPS,
        """
        (?:필요한|수동|직접 하실|해 ?주실|하셔야 할) (?:작업|조치|설정|일|것)|조치 필요
        """,
        r"직접 하실 일:\n- DNS 전환",
    ),
    GRAMMAR.cue(
        headings.UNTESTED,
        r"""
        ^\W*미(?:검증|확인|실행)|(?:검증|테스트|확인)하지 (?:못한|않은)
        """,
        r"미검증:\n- 안드로이드",
    ),
    GRAMMAR.cue(
        headings.BLOCKED,
        r"^\W*(?:블로커|차단 요인|막힌)",
        r"블로커:\n- 저장소 쓰기 권한",
    ),
    GRAMMAR.cue(
        headings.REMAINING,
        r"""
        (?:남은|남아 ?있는|잔여) ?(?:작업|과제|일|것|이슈|문제|항목)
        ^\W*(?:미(?:완료|구현|해결)|할 ?일|보류)
        알려진 (?:문제|이슈)|하지 (?:않은|못한) (?:것|작업|부분)|해야 할
        """,
        r"""
        남은 작업:\n- 번역
        알려진 문제:\n- 번역
        미완료:\n- 번역
        """,
    ),
    GRAMMAR.cue(
        headings.FINDINGS,
        r"""
        ^[\W\d]*(?:(?:발견된|발견한|심각한|주요) (?:문제|이슈|버그)|문제점|수정 필요|지적 사항)
        """,
        r"발견된 문제:\n- 메모리 누수",
    ),
    GRAMMAR.cue(
        headings.STEPS,
        "(?:설정|적용|배포) (?:방법|절차|순서)|사전 준비",
        r"설정 방법:\n- 발신 번호 등록",
    ),
    GRAMMAR.cue(
        headings.NEXT_STEPS,
        """
        다음 (?:단계|작업|스텝|액션|할 일)|(?:후속|향후) (?:작업|조치|계획|과제)
        """,
        r"다음 단계:\n- 알림 추가",
    ),
    GRAMMAR.cue(
        headings.WAITING,
        r"^\W*(?:진행|실행|대기) ?중",
        r"진행 중:\n- 가져오기",
    ),
    GRAMMAR.cue(
        headings.TRY_IT,
        "(?:확인|테스트|검증) (?:방법|절차)",
        r"확인 방법:\n- 페이지 열기",
    ),
    GRAMMAR.cue(
        headings.ADVICE,
        r"""
        ^\W*(?:권장|추천|(?:수정|해결) ?(?:방안|안|제안))
        """,
        r"권장 사항:\n- 버전 고정",
    ),
)
