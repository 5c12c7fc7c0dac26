"""Japanese words for headings whose items are loops."""

from openloops.core.closing.cues._east_asian.rules import headings
from openloops.core.closing.cues.japanese.grammar import GRAMMAR

HEADINGS = (
    GRAMMAR.cue(
        headings.OPTIONAL,
        r"""
        必要(?:なら|であれば|に応じて)\W*$
        任意|オプション\)|optional|(?:今後|将来)の?(?:改善|拡張|展望)
        改善(?:案|提案|候補|の余地)|^\W*提案\W*$
        """,
        r"""
        さらに必要なら:\n- 設定の保存
        今後の改善:\n- キャッシュ
        改善案:\n- キャッシュ
        """,
    ),
    GRAMMAR.cue(
        headings.DECISIONS,
        r"""
        (?:確認|相談|判断|決定|決め)(?:したい|が必要|いただきたい|してほしい|てほしい|待ち|をお願い)
        ^\W*(?:ご?質問|確認事項|要確認|要判断|未決事項|未確定|ご相談)(?:事項|点)?\W*$
        """,
        r"""
        判断が必要な点:\n- 請求書の保存先
        質問:\n- 請求書の保存先
        """,
    ),
    GRAMMAR.cue(
        headings.SECRETS,
        "必要な ?<secret>|<secret>.{0,6}必要",
        r"必要な環境変数:\n- `MAIL_KEY`",
    ),
    GRAMMAR.cue(
        headings.BEFORE_SHIPPING,
        """
        (?:デプロイ|リリース|マージ|公開|本番[^、]{0,2})(?:する|の)?前(?:に|の|$)
        """,
        r"デプロイ前に:\n- 告知を出す",
    ),
    GRAMMAR.cue(
        headings.YOUR_STEPS,
        r"""
        (?:必要な|手動の?|手動で行う|ユーザー側の|お願いしたい|やっていただく)(?:作業|対応|設定|こと|手順|操作)
        (?:対応|作業|設定)が必要|^\W*(?:要対応|お願い)
        """,
        r"""
        必要な作業:\n- DNSの切り替え
        要対応:\n- DNSの切り替え
        """,
    ),
    GRAMMAR.cue(
        headings.UNTESTED,
        r"^\W*未(?:検証|確認|テスト|実行|実施)",
        r"未検証:\n- Android",
    ),
    GRAMMAR.cue(
        headings.BLOCKED,
        r"""
        ^\W*(?:ブロッカー|ブロック中|失敗(?:中の|している)テスト)
        """,
        r"ブロッカー:\n- 権限の付与",
    ),
    GRAMMAR.cue(
        headings.REMAINING,
        r"""
        残(?:り|る|っている|された)?の?(?:作業|タスク|課題|問題|項目|件|対応|todo)
        ^\W*(?:残り|保留|積み残し)
        ^\W*未(?:対応|実装|完了|着手|解決)
        (?:やって|対応して|実装して|できて)いない|既知の(?:問題|課題)
        """,
        r"""
        残作業:\n- 翻訳
        未対応:\n- 翻訳
        保留:\n- 翻訳
        既知の問題:\n- 翻訳
        """,
    ),
    GRAMMAR.cue(
        headings.FINDINGS,
        r"""
        ^[\W\d]*(?:指摘事項|問題点|懸念点?|(?:重大な|見つかった|発見した)(?:問題|バグ)|要修正|修正が必要)
        """,
        r"指摘事項:\n- メモリリーク",
    ),
    GRAMMAR.cue(
        headings.STEPS,
        """
        (?:設定|セットアップ|導入|反映|適用|デプロイ)(?:の)?(?:手順|方法)|事前準備
        """,
        r"設定手順:\n- 送信元を登録する",
    ),
    GRAMMAR.cue(
        headings.NEXT_STEPS,
        r"""
        次(?:の|回の|に)(?:ステップ|アクション|作業|タスク|やる|行う|フェーズ|候補)
        ネクスト(?:ステップ|アクション)
        今後の(?:作業|予定|課題|対応|タスク)|^\W*(?:次|次回)\W*$
        """,
        r"""
        次のステップ:\n- 通知の追加
        今後の課題:\n- 通知の追加
        ネクストアクション:\n- 通知の追加
        """,
    ),
    GRAMMAR.cue(
        headings.WAITING,
        r"^\W*(?:実行中|進行中|作業中|対応中|待機中)",
        r"進行中:\n- 取り込み",
    ),
    GRAMMAR.cue(
        headings.TRY_IT,
        """
        (?:確認|テスト|検証)(?:方法|手順)|(?:確認|試)して(?:ください|ほしい)
        """,
        r"確認方法:\n- ページを開く",
    ),
    GRAMMAR.cue(
        headings.ADVICE,
        r"""
        ^\W*(?:推奨|おすすめ|.{0,8}(?:修正|対応|解決|対策)(?:案|方針))
        """,
        r"修正案:\n- 順序を入れ替える",
    ),
)
