"""Words that many Korean rows share, and the contexts that void a match."""

from openloops.core.closing.cues._east_asian.grammar import Grammar, NearbyWords

_TERMS = {
    "please": "주?세요 주?십시오 주시면 주시기 바랍니다 부탁",
    "must": """
        야.?(?:합니다|해요|한다|함|됩니다|돼요|하며|하고)
        필요(?:합니다|해요|함|하다|가.있)
    """,
    "urge": """
        세요 십시오 바랍니다 야.?[합해한함됩돼]
        필요(?:합|해|함|가.있) 권장 권합 권해 추천 좋[겠습]
    """,
    "secret": """
        (?<![가-힣])키(?![보워]) 토큰 시크릿 비밀번호
        비밀.?키 자격.?증명 인증.?정보 환경.?변수 secret
        api.?key token
    """,
    "set": "설정 등록 추가 입력 넣 채워 지정 (?<!재)발급",
    "notdone": """
        지[는도]?.?(?:않았|못했|못함|않음|않은.상태) 안.?(?:했|됐|되었|돌렸) 못.?했
    """,
    "check": """
        테스트 빌드 타입.?(?:체크|검사) 컴파일 린트 lint (?<![a-z])ci(?![a-z]) tests? build
    """,
    "ship": """
        커밋 푸시 머지 병합 commit push merge (?<![a-z])pr(?![a-z])
    """,
    "restart": "재시작 새로.?고침 재실행 다시.(?:시작|실행|빌드)",
    "work": """
        구현 수정 추가 작성 생성 변경 삭제 제거 적용
        반영 정리 업데이트 조사 확인 실행 진행 분석 처리
    """,
}
_CONTEXTS = {
    "negated": NearbyWords(
        after=r"""
            [은는이가도]? ?(?:전혀 |더 이상 )?(?:없|불필요|필요 ?없|필요하지 않)
            (?:하|되)?지[는도]? 않
            [은는이가:]? ?0(?![\d.])
        """,
    ),
    "supposed": NearbyWords(
        after="""
            [^,.]{0,6}(?:[으하되다나이]면|경우|때|더라도| 시(?![가-힣])| 시에)
        """,
    ),
    "bygone": NearbyWords(
        before="이전에는|기존에는|원래는?|수정 전|변경 전|처음에는|예전에",
        after="""
            [^,.]{0,8}던|[^.]{0,24}(?:문제|버그|오류|현상)[을를도] (?:모두 )?(?:수정|해결|고쳤)
        """,
    ),
    "excused": NearbyWords(
        near="""
            무관|관련(?:이|은)? ?없|기존(?:부터|에도| (?:문제|오류|실패|경고))
            의도(?:된|한|적)|예상(?:된|대로)
        """,
    ),
    "described": NearbyWords(
        after="""
            [^,.]{0,20}(?:도록|게 (?:했|수정|변경))|[^,.]{0,8}(?:[을를] (?:표시|반환)|라는|다는)
        """,
    ),
    # What the finished work now does or prevents.
    "effect": NearbyWords(
        before="이제|앞으로는|덕분에",
    ),
    # A reason why nothing had to be checked.
    "needless": NearbyWords(
        near="""
            (?:문서|주석|문구|readme).{0,8}(?:만|뿐)|불필요|필요 ?없
        """,
    ),
    # A heading over what is already dealt with.
    "settled": NearbyWords(
        near="(?<!미)(?:완료|해결|수정)(?:된|한|됨)|없음|결과",
    ),
    # "Please see" and "please note" ask for nothing.
    "pointing": NearbyWords(
        before="""
            (?:참고|참조|유의|주의|안심|양해|안녕|수고)(?:해|하시기|하여)? ?$
        """,
    ),
    # A request that has a more particular row, with a weight of its own.
    "handled": NearbyWords(
        before="""
            (?:확인|테스트|검토|재시작|새로 ?고침|시도)(?:해|을|를)? ?$|(?:말씀해|알려|기다려) ?$
        """,
    ),
    "partly": NearbyWords(
        before="(?:미|일부|부분|거의) ?$",
        after="""
            (?: 후| 전| 시|되면|하면| 조건|[되하]지|되는 대로|될 때|[을를] 기다)
        """,
    ),
    # The offer names particular work, or asks for a result.
    "specific": NearbyWords(
        near="어느|어떤 (?:방|쪽|것)|로그를|결과를",
    ),
}

GRAMMAR = Grammar(_TERMS, _CONTEXTS)
