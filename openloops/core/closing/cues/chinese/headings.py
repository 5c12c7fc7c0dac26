"""Chinese words for headings whose items are loops."""

from openloops.core.closing.cues._east_asian.rules import headings
from openloops.core.closing.cues.chinese.grammar import GRAMMAR

HEADINGS = (
    GRAMMAR.cue(
        headings.OPTIONAL,
        """
        可选|选做|optional|(?:后续|未来|进一步|可以?)的?(?:优化|改进|扩展|增强|建议)
        (?:优化|最佳化|改进)(?:建议|方向|空间)
        (?:如果|如|若)(?:<you>)?(?:需要?|愿意|想)|我还?可以
        """,
        r"""
        后续优化：\n- 缓存
        如果需要：\n- 缓存
        优化建议：\n- 缓存
        """,
    ),
    GRAMMAR.cue(
        headings.DECISIONS,
        """
        (?:需要?|请|待|等)(?:<you>)?来?的?(?:决定|确认|决策|拍板|选择|澄清|回答)|待定|开放问题|未决
        """,
        r"需要你决定：\n- 发票的存放位置",
    ),
    GRAMMAR.cue(
        headings.SECRETS,
        "(?:需要|必需|必须|所需|待)<gap>{0,6}<secret>",
        r"需要配置的环境变量：\n- `MAIL_KEY`",
    ),
    GRAMMAR.cue(
        headings.BEFORE_SHIPPING,
        "(?:上线|部署|发布|合并|发版|使用)之?前(?!后|端)",
        r"上线前：\n- 通知客服",
    ),
    GRAMMAR.cue(
        headings.YOUR_STEPS,
        """
        需要<you>|<you>还?(?:需要|要做)
        (?:需要?|待)(?:手动|人工)|手动(?:步骤|操作)|必要(?:操作|步骤)
        """,
        r"""
        需要你做的事：\n- 切换域名
        手动步骤：\n- 切换域名
        """,
    ),
    GRAMMAR.cue(
        headings.UNTESTED,
        r"^\W*(?:尚?未|待)(?:验证|测试|运行|执行)",
        r"未验证：\n- 安卓端",
    ),
    GRAMMAR.cue(
        headings.BLOCKED,
        r"^\W*(?:当前)?(?:阻塞|受阻|卡点|仍然?失败)",
        r"阻塞项：\n- 仓库写权限",
    ),
    GRAMMAR.cue(
        headings.REMAINING,
        r"""
        (?:剩余|剩下|遗留|余下)的?(?:工作|任务|问题|事项|项|部分|内容)
        ^\W*(?:剩余|遗留|还剩|还差)\W*$|已知问题
        ^[\W\d]*(?:[一二三四五六]、)?(?:待办|(?:尚?未|待|还没有?|暂未)(?:完成|实现|实作|处理|解决|修复|做|开发))
        (?:还|仍)(?:需要?|存在|有)的?(?:处理|完成|做|问题|工作|解决)
        """,
        r"""
        剩余工作：\n- 翻译
        待办：\n- 翻译
        仍需处理：\n- 翻译
        已知问题：\n- 翻译
        """,
    ),
    GRAMMAR.cue(
        headings.FINDINGS,
        r"""
        ^[\W\d]*(?:(?:发现|存在)的|严重|主要|关键|潜在)(?:问题|风险|缺陷)
        (?:必须|需要|建议)修[复改]|[高中]优先
        """,
        r"""
        发现的问题：\n- 内存泄漏
        高优先级：\n- 内存泄漏
        """,
    ),
    GRAMMAR.cue(
        headings.STEPS,
        """
        (?:配置|设[置定]|部署|操作|启用|生效)(?:步骤|方法|方式)|使用前|前置条件
        """,
        r"配置步骤：\n- 申请短信签名",
    ),
    GRAMMAR.cue(
        headings.NEXT_STEPS,
        r"""
        下一步|下一阶段|后续(?:步骤|工作|计划|任务|事项|操作)
        ^\W*(?:接下来|后续)\W*$|接下来(?:的|要|可以|需要)
        """,
        r"""
        下一步：\n- 加上告警
        接下来：\n- 加上告警
        """,
    ),
    GRAMMAR.cue(
        headings.WAITING,
        r"^\W*(?:进行中|运行中|等待中|正在进行)",
        r"进行中：\n- 导入",
    ),
    GRAMMAR.cue(
        headings.TRY_IT,
        """
        (?:验证|测试)(?:方法|步骤|建议)|(?:如何|怎么)(?:验证|测试)
        (?:请|建议|你可以这样)(?:<you>)?(?:验证|测试)
        """,
        r"""
        验证步骤：\n- 打开页面
        建议验证：\n- 打开页面
        """,
    ),
    GRAMMAR.cue(
        headings.ADVICE,
        r"""
        ^[\W\d]*(?:我的)?(?:建议|推荐)|(?:修复|修改|解决)(?:建议|思路)|(?:实施|执行|实现)计划
        """,
        r"建议：\n- 固定版本",
    ),
)
