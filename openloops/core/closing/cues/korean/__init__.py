"""The table for Korean."""

from openloops.core.closing.cues import borrowed
from openloops.core.closing.cues._east_asian.guards import explains
from openloops.core.closing.cues.korean.asking import ASKING_CUES
from openloops.core.closing.cues.korean.done import DONE_CUES
from openloops.core.closing.cues.korean.failing import FAILING_CUES
from openloops.core.closing.cues.korean.grammar import GRAMMAR
from openloops.core.closing.cues.korean.headings import HEADINGS
from openloops.core.closing.cues.korean.undone import UNDONE_CUES
from openloops.core.closing.table import Language

_TOPICS = {
    "commit": "커밋(?:[은을도]|하|할|해| ?안)|git commit",
    "push": """
        (?:푸시|push)(?:[는를도가]|하|할|해)|git push
    """,
    "pull-request": "pr[을를은도]? ?(?:생성|만들|열|올)",
    "merge": """
        (?:머지|병합)(?:[는를은을]|하|할|해)|리뷰(?:를|해| 대기)
    """,
    "ci": """
        (?<![a-z])ci[가를는]? ?(?:결과|완료|기다|실행 중|진행 중|끝나|통과하면|돌)
    """,
    "tests": """
        <check>[^.]{0,12}(?:실행|돌[리려렸]|실패)|미검증
    """,
    "try": "<restart>|확인해|테스트해|보세요",
    "secret": "<secret>.{0,24}(?:<set>|교체|폐기|로테이션)",
    "migrate": r"""
        마이그레이션.{0,12}(?:실행|적용|돌)|(?:db|prisma|rails|manage\.py|artisan)[ :]migrate
    """,
    "deploy": "재배포|배포(?:해|할|하[지세셔]|가 필요|는)",
    "other": """
        (?:구현|수정|추가|삭제|변경|작성|설치|조사|정리)(?:[해할]|하[지겠세셔고]|[이가] 필요)|미구현
    """,
}

LANGUAGE = Language(
    cues=(*ASKING_CUES, *UNDONE_CUES, *FAILING_CUES, *borrowed.SIGNS),
    headings=(*HEADINGS, *borrowed.HEADINGS, borrowed.TODO),
    done=(*DONE_CUES, borrowed.TICK),
    topics={topic: GRAMMAR.spell(patterns) for topic, patterns in _TOPICS.items()},
    optional=GRAMMAR.spell("""
        선택 ?사항|원하시?면|원하신다면|필요하시?면|필요하시?다면
        필요 ?시|필요한 경우|급하지|여유가|필수는 아
        만약|혹시|싶으시?[면다]
    """),
    owed=GRAMMAR.spell("""
        나머지|남은|다음 (?:작업|단계)|[2-9] ?단계|이어서|구현을 시작
    """),
    groundwork=GRAMMAR.spell("""
        (?:계획|계획서|설계안)[을를] (?:작성|정리|세웠)|(?:조사|분석)[을를]? ?완료
    """),
    personal=GRAMMAR.spell("제가|저는|세요|까요|시면|드리|드릴|나요|시겠"),
    nothing=GRAMMAR.spell(r"""
        ^\W*(?:없음|없습니다|해당 없음|none|n/a|0 ?[개건]?)(?:\W*$|[(.,])
    """),
    notes=GRAMMAR.spell(r"""
        ^\W*(?:참고|주의|유의|중요|제한|비고|다만|하지만|검증|테스트|확인|note)
    """),
    manuals=GRAMMAR.spell("""
        사용 ?(?:법|방법|예)|동작 (?:방식|원리)|흐름|예시|기능|특징
    """),
    choice=GRAMMAR.spell("어느|어떤|옵션|선택지|방안"),
    answer=GRAMMAR.spell("^(?:네|아니요|왜냐하면|답은)[ ,.]"),
    dangling=GRAMMAR.spell("(?:[을를]|그리고|하지만|에서)$"),
    status_column=GRAMMAR.spell(r"^\W*(?:상태|결과|진행 ?상황|status)\W*$"),
    open_status=GRAMMAR.spell(r"""
        ^\W*(?:미[완구해검실적]|대기|보류|실패|진행 ?중|일부|예정|todo)|[❌⏳⚠]
    """),
    explains=explains,
)
