"""Replies in Chinese, Japanese and Korean."""

import pytest

from openloops.core.closing import loops_in
from openloops.core.closing.cues._east_asian.grammar import Grammar
from openloops.core.closing.sentences import HEADING, ITEM, split_sentences
from tests.benchmarks.closings import score, share
from tests.training.closings.east_asian import replies, sentences

REPORTS = {
    "chinese": "已添加导出按钮。",
    "japanese": "出力ボタンを追加しました。",
    "korean": "내보내기 버튼을 추가했습니다.",
}


@pytest.mark.parametrize("language", REPORTS)
def test_written_replies(language):
    counts = score(replies(language), show=["all"])["all"]
    figures = {name: share(count) for name, count in counts.items()}
    assert figures["buried"] == 0
    assert figures["cleared"] >= 0.9
    assert figures["must listed"] >= 0.9
    assert figures["must quoted"] >= 0.9
    assert figures["needlessly listed"] <= 0.1


@pytest.mark.parametrize(("language", "label", "text"), sentences())
def test_words_after_a_report_of_work(language, label, text):
    loops = loops_in(f"{REPORTS[language]}\n\n{text}")
    assert ("open" if loops else "finished") == label, loops


@pytest.mark.parametrize(
    ("language", "text", "rule", "weight", "topic"),
    [
        ("chinese", "请尽快轮换 Stripe 密钥。", "rotate-secret", "must", "secret"),
        ("chinese", "請盡快輪換 Stripe 金鑰。", "rotate-secret", "must", "secret"),
        ("chinese", "你需要运行数据库迁移。", "migrate", "must", "migrate"),
        ("chinese", "需要重新部署才能生效。", "redeploy", "must", "deploy"),
        ("chinese", "改动还没有提交。", "not-shipped", "routine", "commit"),
        ("chinese", "需要我推送吗？", "offer", "routine", "push"),
        ("chinese", "還沒有執行測試。", "untested", "routine", "tests"),
        ("chinese", "请刷新页面。", "instruction", "routine", "try"),
        ("japanese", "APIキーを再発行してください。", "rotate-secret", "must", "secret"),
        ("japanese", "マイグレーションを実行してください。", "migrate", "must", "migrate"),
        ("japanese", "再デプロイが必要です。", "redeploy", "must", "deploy"),
        ("japanese", "まだコミットしていません。", "not-shipped", "routine", "commit"),
        ("japanese", "プッシュしましょうか？", "offer", "routine", "push"),
        ("japanese", "テストは実行していません。", "untested", "routine", "tests"),
        ("korean", "API 키를 재발급해 주세요.", "rotate-secret", "must", "secret"),
        ("korean", "마이그레이션을 실행해 주세요.", "migrate", "must", "migrate"),
        ("korean", "재배포가 필요합니다.", "redeploy", "must", "deploy"),
        ("korean", "아직 커밋하지 않았습니다.", "not-shipped", "routine", "commit"),
        ("korean", "푸시할까요?", "offer", "routine", "push"),
        ("korean", "테스트는 실행하지 않았습니다.", "untested", "routine", "tests"),
    ],
)
def test_a_loop_has_the_rule_and_topic_that_evidence_acts_on(language, text, rule, weight, topic):
    loops = loops_in(f"{REPORTS[language]}\n\n{text}")
    assert [(loop.rule, loop.weight, loop.topic) for loop in loops] == [(rule, weight, topic)]


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("已添加按钮。需要我加个图标吗？", "optional"),
        ("已添加按钮。需要我处理剩下的页面吗？", "must"),
        ("计划已完成。需要我写代码吗？", "must"),
        ("ボタンを追加しました。アイコンも追加しましょうか？", "optional"),
        ("ボタンを追加しました。残りの画面も対応しましょうか？", "must"),
        ("計画を作成しました。実装しましょうか？", "must"),
        ("버튼을 추가했습니다. 아이콘도 넣을까요?", "optional"),
        ("버튼을 추가했습니다. 나머지 화면도 작업할까요?", "must"),
        ("계획을 작성했습니다. 구현할까요?", "must"),
    ],
)
def test_an_offer_is_optional_only_if_the_work_asked_for_is_done(text, weight):
    assert [loop.weight for loop in loops_in(text)] == [weight]


def test_a_pattern_is_spelled_with_its_terms_and_in_both_scripts():
    grammar = Grammar({"run": "运行 跑"}, {}, {"运": "運", "还": "還"})
    assert grammar.spell("[还仍]没<run>") == "[还仍還]没(?:[运運]行|跑)"


def test_titles_items_and_bold_sentences_need_no_spaces():
    found = split_sentences("【残作業】\n①翻訳\n2.文書\n**完了です。**次は検索です。")
    assert [one.text for one in found] == [
        "残作業",
        "翻訳",
        "文書",
        "**完了です。**",
        "次は検索です。",
    ]
    assert [one.role for one in found[:3]] == [HEADING, ITEM, ITEM]
