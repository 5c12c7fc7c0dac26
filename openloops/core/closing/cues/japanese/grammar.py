"""Words that many Japanese rows share, and the contexts that void a match."""

from openloops.core.closing.cues._east_asian.grammar import Grammar, NearbyWords

_TERMS = {
    "please": """
        ください 下さい お願い(?:し|いた|でき) いただけ(?:ます|ると|れば) ほしい 欲しい
    """,
    "must": """
        必要(?:が|も)あ(?:り|る) が必要 も必要 必要です 必須です なければ(?:なり|なら|いけ)
    """,
    "urge": """
        ください 下さい お願いし 必要[がも]あ[りる] 必要です
        [がも]必要 推奨 お[勧すス]{1,2}[めメ] べき
        忘れず(?:に)? おいて(?:ね)?
    """,
    "secret": """
        キー(?![ワボ]) トークン シークレット パスワード
        認証情報 資格情報 環境変数 秘密鍵 クレデンシャル
        secrets? api.?key token
    """,
    "notdone": """
        ていません ていない てません てない ておりません ておらず ませんでした ず(?=[、。に])
    """,
    "check": """
        テスト ビルド 型チェック コンパイル lint (?<![a-z])ci(?![a-z]) チェック tests? build
    """,
    "ship": """
        コミット プッシュ マージ commit push merge (?<![a-z])pr(?![a-z]) プルリク(?:エスト)?
    """,
    "work": """
        実装 修正 対応 追加 作成 更新 変更 削除 調査 確認 実行 適用 反映 整理 着手 検証 移行 導入
    """,
}
_CONTEXTS = {
    "negated": NearbyWords(
        after=r"""
            (?:する|の|こと)?(?:必要)?[はもがで]?(?:特に|一切|もう)?(?:ありません|ない|な[しく]|無[しい]|不要)
            [はも]?(?:せず|しません|しない|しなく|して(?:い|おり)?(?:ません|ない))
            [はが:]? ?(?:ゼロ|0(?![\d.]))
        """,
    ),
    "supposed": NearbyWords(
        after="""
            [^、。]{0,6}(?:場合|とき|時[はにのも、]|なら(?!な)|たら|れば|際[はにの]|ても|かどうか)
        """,
    ),
    "bygone": NearbyWords(
        before="""
            以前は|修正前|変更前|これまでは?|元々|もともと|従来|当初|最初は
        """,
        after="""
            [^、。]{0,6}(?:ていた|ていました|だった|かった|あった|ありましたが)
            [^。]{0,24}[をも](?:すべて|全て)?(?:修正|解消|解決|直|除去)(?:し[また]|済|。|$)
            [^。]{0,8}(?:の|こと)が原因
        """,
    ),
    "excused": NearbyWords(
        near="""
            無関係|関係(?:は|の)?(?:ありません|ない|なく)
            意図(?:的|[どと]おり|通り)|想定(?:[どと]おり|通り|内)
            既存の(?:問題|エラー|失敗|警告)|変更前から|以前から|元から|期待(?:どおり|通り)
        """,
    ),
    "described": NearbyWords(
        after="""
            [^、。]{0,20}よう(?:に[しな]|に?修正|に?変更|に。|に$)
            [^、。]{0,10}(?:を表示|と表示|を返|を検[出知]|を防|を追加|を明記|旨)
        """,
    ),
    # What the finished work now does or prevents.
    "effect": NearbyWords(
        before="これで|これにより|今後は|今は|修正後",
    ),
    # A reason why nothing had to be checked.
    "needless": NearbyWords(
        near="""
            (?:ドキュメント|文書|コメント|文言|readme|docs|markdown).{0,8}(?:のみ|だけ)|不要
        """,
    ),
    # A heading over what is already dealt with.
    "settled": NearbyWords(
        near="""
            済み?|完了した|解決した|修正した|解消|実施した|対応した|なし|結果
        """,
    ),
    # "Please see" and "please note" ask for nothing.
    "pointing": NearbyWords(
        before="""
            (?:参照|ご覧|注意|留意|安心|了承|承知|活用|利用|参考に|容赦)(?:して)?$
            (?:詳細|詳しく)は|(?:使う|使用する|利用する)(?:際|とき|場合)
        """,
    ),
    # A request that has a more particular row, with a weight of its own.
    "handled": NearbyWords(
        before="""
            (?:確認|試し|確かめ|チェック|テスト|検証|レビュー|再起動|リロード)(?:し?て|を)?(?:みて)?$
            (?:お知らせ|言って|教えて|お申し付け|指示して|お待ち)$
        """,
    ),
    "partly": NearbyWords(
        before="(?:未|不|一部|途中まで|ほぼ)$",
        after="(?:後|次第|時|前|条件|まで|を待|通知)",
    ),
    # The offer names particular work.
    "specific": NearbyWords(
        near="""
            (?:どちら|どれ|いずれ|どの|方針|結果|ログ|出力)(?:に|を|が|で)
        """,
    ),
}

GRAMMAR = Grammar(_TERMS, _CONTEXTS)
