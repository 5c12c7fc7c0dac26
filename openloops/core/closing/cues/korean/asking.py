"""Korean words for questions, offers and steps for the user."""

from openloops.core.closing.cues._east_asian.rules import asking
from openloops.core.closing.cues.korean.grammar import GRAMMAR

ASKING_CUES = (
    GRAMMAR.cue(
        asking.ASKS,
        """
        (?:어느|어떤|무엇|어떻게|[할는인]지).{0,40}(?:알려|말씀해|정해|골라) ?<please>
        (?:선택해|결정해|정해|골라|공유해|보내|붙여 ?넣어|답변해) ?<please>
        (?:결정|판단|답변|의견|선택)[이을가]? ?(?:필요합|기다|부탁)|(?:여쭤|여쭙|확인하고 싶)
        """,
        """
        어느 쪽인지 알려 주세요.
        로그를 공유해 주세요.
        보관 기간은 결정이 필요합니다.
        """,
    ),
    GRAMMAR.cue(
        asking.GO_AHEAD,
        """
        (?:진행|시작|계속)(?:해도 (?:될|괜찮|되)|할까요|하시겠)
        """,
        "이대로 진행할까요?",
    ),
    GRAMMAR.cue(
        asking.AWAITS_GO_AHEAD,
        """
        (?:승인|확인|동의)(?:해 ?주시면|하시면).{0,40}(?:겠습니다|게요)
        괜찮으시면.{0,30}(?:진행|시작)
        """,
        """
        승인해 주시면 시작하겠습니다.
        괜찮으시면 바로 진행하겠습니다.
        """,
    ),
    GRAMMAR.cue(
        asking.OFFER,
        """
        드릴까요|(?<!어떻게 )(?:할|볼|만들|넣을|올릴|고칠)까요
        원하시나요|필요하신가요|하시겠(?:어요|습니까)
        """,
        """
        테스트도 추가할까요?
        문서화도 원하시나요?
        """,
    ),
    GRAMMAR.cue(
        asking.SUGGESTION,
        """
        (?:(?:원|필요)하[시신]?다?면|말씀해 ?주시면).{0,70}(?:수 있|겠습|게요|말씀|알려|드립)
        """,
        "원하시면 토글도 추가할 수 있습니다.",
    ),
    GRAMMAR.cue(
        asking.SET_SECRET,
        """
        <secret>.{0,30}<set>[^,.]{0,6}(?:<please>|<must>)
        <secret>.{0,12}(?:설정되(?:어 있)?지 않았|설정되어 있지 않습|비어 있습)
        """,
        """
        API 키를 설정해 주세요.
        토큰이 아직 설정되지 않았습니다.
        """,
    ),
    GRAMMAR.cue(
        asking.SET_VARIABLE,
        """
        (?:<set>|바꿔|교체)[^,.]{0,6}(?:<please>|<must>)
        """,
        "Vercel에 `MAIL_KEY`를 설정해야 합니다.",
    ),
    GRAMMAR.cue(
        asking.ROTATE_SECRET,
        """
        (?:로테이션|로테이트|재발급|rotate|revoke)[^.]{0,16}<urge>
        <secret>.{0,40}(?:교체|폐기|무효화|재생성|변경|바꾸|바꿔|회전)[^,.]{0,12}<urge>
        """,
        """
        바로 재발급해 주세요.
        오늘 키를 교체해야 합니다.
        """,
    ),
    GRAMMAR.cue(
        asking.MIGRATE,
        """
        (?:마이그레이션|migrat).{0,24}(?:실행|적용|돌려|돌리|반영)[^,.]{0,6}(?:<please>|<must>|<notdone>)
        마이그레이션이 필요
        """,
        """
        마이그레이션을 실행해야 합니다.
        운영 DB에는 마이그레이션이 필요합니다.
        """,
    ),
    GRAMMAR.cue(
        asking.REDEPLOY,
        """
        배포[^,.]{0,6}(?:<please>|<must>)|배포(?:해야|하기 전까지|되어야|돼야)
        """,
        "워커를 다시 배포해야 반영됩니다.",
    ),
    GRAMMAR.cue(
        asking.PREREQUISITE,
        """
        (?:배포|출시|릴리[스즈]|머지|병합|사용|실행|시작)(?:하기)? 전에.{0,50}(?:<please>|<must>)
        (?:않으면|없으면|전까지).{0,24}(?:동작하지|작동하지) 않습니다
        """,
        """
        출시 전에 약관을 고쳐야 합니다.
        권한을 주지 않으면 동작하지 않습니다.
        """,
    ),
    GRAMMAR.cue(
        asking.NEEDS_USER,
        """
        (?:직접|수동으로|콘솔에서|대시보드에서)(?![^.]{0,12}(?:확인|테스트)).{0,40}(?:<please>|<must>)
        [주하]셔야
        """,
        """
        DNS는 직접 바꿔 주세요.
        먼저 로그인해 주셔야 합니다.
        """,
    ),
    GRAMMAR.cue(
        asking.REPORT_BACK,
        "(?:결과|되는지).{0,10}(?:알려|공유해|말씀해)",
        "해 보시고 결과를 알려 주세요.",
    ),
    GRAMMAR.cue(
        asking.TRY_IT,
        """
        (?:확인|테스트|검토|시도|리뷰)[^,.]{0,5}<please>|보세요|보시겠
        <restart>[^.]{0,8}(?:<please>|<must>|[하시]면.{0,12}(?:반영|적용))
        """,
        """
        브라우저에서 확인해 주세요.
        서버를 재시작해야 합니다.
        """,
    ),
    GRAMMAR.cue(
        asking.INSTRUCTION,
        "주세요|주십시오|하세요|하십시오|바랍니다|부탁드립니다|마세요",
        "의존성을 설치해 주세요.",
        "pointing",
        "handled",
    ),
    GRAMMAR.cue(
        asking.READY,
        """
        <ship>(?:할|하실)? (?:준비가|가능한 상태|수 있는 상태)
        리뷰(?:를)? (?:대기|기다)|(?:머지|병합)하시면
        """,
        """
        머지할 준비가 되었습니다.
        지금은 리뷰 대기 상태입니다.
        """,
    ),
)
