"""The table for Japanese."""

from openloops.core.closing.cues import borrowed
from openloops.core.closing.cues._east_asian.guards import explains
from openloops.core.closing.cues.japanese.asking import ASKING_CUES
from openloops.core.closing.cues.japanese.done import DONE_CUES
from openloops.core.closing.cues.japanese.failing import FAILING_CUES
from openloops.core.closing.cues.japanese.grammar import GRAMMAR
from openloops.core.closing.cues.japanese.headings import HEADINGS
from openloops.core.closing.cues.japanese.undone import UNDONE_CUES
from openloops.core.closing.table import Language

_TOPICS = {
    "commit": """
        コミット(?:し|す|は|を|も|の準備)|未コミット|git commit
    """,
    "push": """
        (?:プッシュ|push) ?(?:し|す|は|を|も|に失敗)|未プッシュ|git push
    """,
    "pull-request": """
        (?:pr|プルリク(?:エスト)?) ?[をはのも]?(?:作成|作り|作っ|出し|開)
    """,
    "merge": """
        マージ(?:し|す|は|を|でき|可能|待ち)|レビュー(?:を|して|待ち)
    """,
    "ci": """
        (?<![a-z])ci ?(?:の完了|の結果|を待|が(?:通|終|完了|実行中)|は実行中)
    """,
    "tests": """
        <check>[^。]{0,12}(?:実行|実施|走らせ|失敗|落ち)|未(?:検証|テスト)
    """,
    "try": """
        再起動|リロード|再読み?込|再ビルド|動作確認|試して|お試し|確認(?:して|を|ください)|確かめ
    """,
    "secret": """
        <secret>.{0,24}(?:設定|登録|ローテーション|再発行|無効化|失効)
    """,
    "migrate": r"""
        マイグレーション.{0,12}(?:実行|適用)|(?:db|prisma|rails|manage\.py|artisan)[ :]migrate
    """,
    "deploy": "デプロイ(?:し|す|が必要|は|を)|リリース(?:し|す)",
    "other": """
        (?:実装|修正|追加|削除|更新|変更|対応|調査|移行|インストール)(?:し(?!た|まし)|す|が必要)
        未実装
    """,
}

LANGUAGE = Language(
    cues=(*ASKING_CUES, *UNDONE_CUES, *FAILING_CUES, *borrowed.SIGNS),
    headings=(*HEADINGS, *borrowed.HEADINGS, borrowed.TODO),
    done=(*DONE_CUES, borrowed.TICK),
    topics={topic: GRAMMAR.spell(patterns) for topic, patterns in _TOPICS.items()},
    optional=GRAMMAR.spell("""
        任意|お好みで|必要(?:なら|であれば|に応じて|があれば|な場合)|余裕があれば|急ぎでは|必須では
        (?:たい|する|出る|出た|ない|ある)場合は|もし|気になる(?:なら|場合|よう)
    """),
    owed=GRAMMAR.spell("""
        残り|次の(?:タスク|フェーズ)|(?:フェーズ|phase) ?[2-9]
        続き|実装(?:に(?:進|入|移)|を(?:開始|始め))
    """),
    groundwork=GRAMMAR.spell("""
        (?:計画|プラン|設計書|方針)[書]?[をが](?:作成|まとめ|立て|完成)|(?:調査|分析)が?完了
    """),
    personal=GRAMMAR.spell("""
        私|あなた|こちらで|そちら|ください|お願い|ましょうか|ますか|でしょうか|よろしい|いただ
    """),
    nothing=GRAMMAR.spell(r"""
        ^\W*(?:特に)?(?:なし|無し|ありません|ない|none|n/a|0 ?件)(?:です)?(?:\W*$|[(。、])
    """),
    notes=GRAMMAR.spell(r"""
        ^\W*(?:注意|注記|補足|備考|留意|重要|制限|制約|なお|ただし|検証|テスト|確認|note)|^※
    """),
    manuals=GRAMMAR.spell(r"""
        使い方|使用(?:方法|例)|利用方法|仕組み
        動作(?:の流れ|概要|仕様)|処理の流れ|フロー|機能|特徴|^\W*例
    """),
    choice=GRAMMAR.spell("どちら|どれ|いずれ|選択肢|どの(?:案|方)"),
    answer=GRAMMAR.spell("^(?:はい|いいえ|答えは|理由は|なぜなら)"),
    dangling=GRAMMAR.spell("[をがはにでとの]$"),
    status_column=GRAMMAR.spell(r"""
        ^\W*(?:状態|状況|ステータス|結果|進捗|対応状況|status)\W*$
    """),
    open_status=GRAMMAR.spell(r"""
        ^\W*(?:未|保留|失敗|進行中|対応中|作業中|一部|要|todo)|[❌⏳⚠]
    """),
    explains=explains,
)
