"""Words that many Chinese rows share, and the contexts that void a match."""

from openloops.core.closing.cues._east_asian.grammar import Grammar, NearbyWords
from openloops.core.closing.cues.chinese.traditional import TRADITIONAL

_TERMS = {
    "please": """
        (?<![申邀聘])请(?!求) 麻烦(?=你|您|先|把|帮|再) 记得 别忘了? 不要忘记 务必
    """,
    "must": "需要 必须 还需 仍需 还要 还得 你得 您得 需(?![求要]) 须",
    "urge": """
        (?<![申邀])请(?!求) 记得 别忘 务必 需要? 必须 建议 应该 应当 最好 尽快 立即 立刻 马上
    """,
    "secret": """
        密钥 秘钥 金钥 私钥 令牌 权杖 密码 口令 凭证 凭据 环境变[量数] secrets? token
        (?<![a-z])key(?![a-z]) (?:api|access).?key
    """,
    "set": """
        设置 设定 配置 填[入写上好] 添加 加[入上] 写入 写进 替换 换成 补[上充] 申请
    """,
    "notyet": """
        尚未 还未 仍未 暂未 并未 还没有? 暂时没有? 没有? 未(?![来知]) 未能 没能
    """,
    "check": """
        测试 单测 用例 构建 建置 编译 类型检查 检查 校验 lint (?<![a-z])ci(?![a-z]) tests? build
        typecheck e2e
    """,
    "ship": "提交 推送 合并 commit push merge",
    "run": "运行 执行 跑",
    "work": """
        实现 实作 修复 修正 修改 添加 新增 创建 建立 更新
        删除 移除 处理 重构 优化 调整 补充 编写 迁移
        接入 替换 排查 检查 查看 分析 验证 测试 整理
    """,
    "about": "未 没有? 我 你 请 要 先 再 直接 可以 后 并 或 和 待 来",
    "caller": "用户 使用者 调用方 客户端 请求",
    "you": "你 您",
    "gap": "[^,。;]",
}
_CONTEXTS = {
    "negated": NearbyWords(
        before=r"""
            (?:[不无没未零]|不必|以免|(?<![\d.])0 ?个?)(?:再|任何|出现|发现)?$
            (?:没有|未发现|不存在|不会|无需|不需要|不用|不再|避免|防止)<gap>{0,8}$
        """,
        after=r"数?:? ?(?:0(?![\d.])|无|为 ?0)",
    ),
    "supposed": NearbyWords(
        before="""
            (?:如果|假如|若|一旦|万一|即使|即便|当(?![前时然])|是否|如(?=[有遇需]))<gap>{0,30}$
        """,
        after="<gap>{0,8}(?:时(?![间区长序])|的话|则|的情况)",
    ),
    "bygone": NearbyWords(
        before=r"""
            (?:^|[,:(])(?:[之此以先]前|原[来先本]|最初|起初|修[复改]前)(?!<gap>{0,4}的)[^。;]{0,40}$
            (?:修复|解决|修正|消除|处理|补上|补齐)了[^。;,]{0,40}$
            ^\W*(?:修复|解决|修正)<gap>{0,30}$
        """,
        after="""
            <gap>{0,16}的(?:问题|bug|错误|原因|情况)
            [^。;]{0,40}(?:现已|现在已|已经?(?:修复|解决|修正|改为|补上))
        """,
    ),
    "excused": NearbyWords(
        near="""
            无关|不相关|(?:原有|已有|既有|历史|预先存在|遗留)的?(?:问题|错误|失败|警告|报错)
            符合预期|预期(?:行为|之?内|的)|是有意|故意|[本原]来就|之前就|改动前就|按[你您]的?要求
        """,
    ),
    "described": NearbyWords(
        before="""
            (?:会|将会|就会|则|自动|用于|用来|支持|标记为|表示)<gap>{0,8}$
            <caller>(?:现在|都|只)?$|时,?(?:提示|显示|返回)<gap>{0,8}$
            点击$
        """,
        after="""
            <gap>{0,2}(?:重试|提示|状态|列表|次数|场景|分支|逻辑)
            的(?:用户|请求|任务|订单|记录)
        """,
    ),
    # What the finished work now does or prevents.
    "effect": NearbyWords(
        before="""
            现在|这样|以后|从此
            <caller>(?:需要?|必须|只能)[^。;]{0,20}$
        """,
    ),
    # A reason why nothing had to be checked.
    "needless": NearbyWords(
        near="""
            (?:仅|只|纯)<gap>{0,8}(?:文档|文件(?:改|变|说)|注[释解]|文案|readme|markdown)
            无需|不需要
        """,
    ),
    # A heading over what is already dealt with.
    "settled": NearbyWords(
        near="""
            已(?!知)|无需|不需要|完成的|修复的|解决的|修复了|结果|回顾|(?:与|和|及)(?:修复|解决)
        """,
    ),
    # "Please see" and "please note" ask for nothing.
    "pointing": NearbyWords(
        after="""
            (?:参考|参阅|参见|见|注意|留意|放心|知悉|查收|看[下上]|稍|问|随时)
        """,
    ),
    # A request that has a more particular row, with a weight of its own.
    "handled": NearbyWords(
        after="""
            <gap>{0,10}(?:刷新|重新整理|重启|试|验证|测试|查看|检查|告诉我|告知)
        """,
    ),
    "partly": NearbyWords(
        before="""
            (?:未|没|没有|尚未|无法|不能|部分|基本|待|等待|等|才能|即可|可以|来|去|要|将|正在|请)$
        """,
        after="(?:后|之后|以后|前|之前|时|度|率|条件|了?一半|了?部分)",
    ),
    # The offer names particular work, or asks for a result.
    "specific": NearbyWords(
        near="""
            哪(?:个|种|一)|日志|截图|输出|报错信息|结果(?:发|告诉|贴)
            我(?:可以|就|再|来)(?!帮|为|协助|做)
        """,
    ),
}

GRAMMAR = Grammar(_TERMS, _CONTEXTS, TRADITIONAL)
