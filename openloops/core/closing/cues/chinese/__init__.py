"""The table for Chinese."""

from openloops.core.closing.cues import borrowed
from openloops.core.closing.cues._east_asian.guards import explains
from openloops.core.closing.cues.chinese.asking import ASKING_CUES
from openloops.core.closing.cues.chinese.done import DONE_CUES
from openloops.core.closing.cues.chinese.failing import FAILING_CUES
from openloops.core.closing.cues.chinese.grammar import GRAMMAR
from openloops.core.closing.cues.chinese.headings import HEADINGS
from openloops.core.closing.cues.chinese.undone import UNDONE_CUES
from openloops.core.closing.table import Language

_TOPICS = {
    "commit": """
        <about> ?(?:提交|commit)(?!历史|记录|表单|审核)
        git commit|提交(?:这些|代码|改动|更改|一下|吗)
    """,
    "push": """
        <about> ?(?:推送|push)(?!通知|消息)|推送(?:到|失败|被拒)|git push
    """,
    "pull-request": """
        (?:创建|建立|开|提|发起?)(?:一?个)? ?(?:pr|mr|pull request|合并请求)(?![a-z])
    """,
    "merge": """
        <about> ?(?:合并|merge)(?!冲突|前)|合并到|(?:等待?|请)<gap>{0,3}(?:审核|评审|review)
    """,
    "ci": """
        等待? ?(?:ci|流水线)|(?:ci|流水线) ?(?:还在|正在|仍在|跑完|通过后|结果)
    """,
    "tests": """
        <run><gap>{0,10}<check>
        <check><gap>{0,6}(?:失败|[未没]通过|[未没]有?<run>)|未经?(?:测试|验证)
    """,
    "try": """
        刷新|重新整理|重启|重新(?:启动|加载|载入|运行|编译)|试试
        试一下|再试|看看|验证一下|测试一下|请<gap>{0,10}验证
    """,
    "secret": """
        (?:<set>|轮换|吊销|撤销|更换)<gap>{0,24}<secret>|<secret><gap>{0,16}(?:<set>|轮换|吊销)
    """,
    "migrate": r"""
        (?:<run>|应用)<gap>{0,10}迁移
        (?:db|prisma|rails|manage\.py|artisan)[ :]migrate|alembic upgrade
    """,
    "deploy": """
        重新(?:部署|发布)|(?:未|没有?|我|请|要|再|并|可以)(?:部署|发布|上线)|部署到
    """,
    "other": """
        (?<!已)(?:实现|实作|修复|修改|添加|新增|删除|重构|优化|补充|补上|接入|安装|排查|更新|处理)(?![了后的])
    """,
}

LANGUAGE = Language(
    cues=(*ASKING_CUES, *UNDONE_CUES, *FAILING_CUES, *borrowed.SIGNS),
    headings=(*HEADINGS, *borrowed.HEADINGS, borrowed.TODO),
    done=(*DONE_CUES, borrowed.TICK),
    topics={topic: GRAMMAR.spell(patterns) for topic, patterns in _TOPICS.items()},
    optional=GRAMMAR.spell("""
        可选|非必[须需]|不是必须|不着急|不急|有空
        不影响(?:使用|功能)|按需|视情况|(?:需要|愿意|想要)的话
        (?:如果|若|要是)<you>?(?:还|也)?(?:需要|想|愿意|希望)|如需|若需|如有需要
        (?:如果|若|如)<gap>{0,10}(?:还|仍|遇到|出现|再)
    """),
    owed=GRAMMAR.spell("""
        剩[下余]|其余|下一(?:个任务|阶段)|第[二三四五2-9](?:阶段|步)
        继续(?:实现|处理|完成|修)|开始(?:实[现作施]|修)
    """),
    groundwork=GRAMMAR.spell("""
        (?:计划|方案|规划|分析)(?:文档)?已经?(?:完成|写好|制定)
        (?:完成|制定|写好)了?<gap>{0,8}(?:计划|规划)
    """),
    personal=GRAMMAR.spell("我|<you>|<please>|要不要|是否需要"),
    nothing=GRAMMAR.spell(r"""
        ^\W*(?:无|暂无|没有了?|none|n/a|0 ?[个项]?)(?:\W*$|[(。,])
    """),
    notes=GRAMMAR.spell(r"""
        ^\W*(?:注意|需要注意|请注意|备注|说明|提醒|重要|限制|风险|另外|不过|但是|验证|测试|注:|note)
    """),
    manuals=GRAMMAR.spell("""
        使用(?:方法|方式|说明|示例)|用法|如何使用
        工作(?:原理|流程)|流程|示例|范例|功能|特性|逻辑|行为|规则
    """),
    choice=GRAMMAR.spell("哪|选项|方案|选择"),
    answer=GRAMMAR.spell("^(?:是的|不是|因为|答案是|原因是)"),
    dangling=GRAMMAR.spell("(?:和|与|把|将|在|是|因为|然后|但是)$"),
    status_column=GRAMMAR.spell(r"^\W*(?:状态|结果|进度|完成情况|status)\W*$"),
    open_status=GRAMMAR.spell(r"""
        ^\W*(?:未|待|失败|进行中|部分|阻塞|跳过|暂缓|todo)|[❌⏳⚠]
    """),
    explains=explains,
)
