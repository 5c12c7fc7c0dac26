"""The patterns are written in simplified characters, and match traditional ones through this."""

# Each word is a simplified character followed by its traditional forms, as the dictionary of OpenCC
# (Apache-2.0) pairs them. A character that is new to the patterns needs its word here.
_FORMS = """
    万萬 与與 两兩 严嚴 个個 临臨 为為爲 么麼 义義 于於 产產 仅僅 从從 们們 优優 会會 传傳 余餘
    倾傾 关關 内內 写寫 冲衝 决決 况況 净淨 准準 减減 几幾 凭憑 击擊 划劃 则則 刚剛 创創 删刪
    别別 制製 办辦 务務 动動 区區 协協 单單 占佔 历歷 参參 发發 变變 台臺 后後 吗嗎 启啟啓 员員
    周週 响響 围圍 图圖 场場 坏壞 声聲 处處 备備 复復複覆 头頭 夺奪 实實 审審 对對 导導 将將
    尔爾 尽盡儘 布佈 帮幫 干乾 并並併 应應 废廢 开開 异異 强強 当當 录錄 彻徹 志誌 态態 总總
    愿願 户戶 执執 扩擴 报報 拟擬 择擇 挂掛 换換 据據 搁擱 数數 无無 旧舊 时時 显顯 暂暫 机機
    权權 条條 来來 构構 标標 样樣 档檔 检檢 欢歡 毕畢 气氣 汇匯彙 没沒 注註 测測 溃潰 滚滾 潜潛
    点點 烦煩 状狀 独獨 环環 现現 盖蓋 码碼 确確 种種 简簡 类類 系係 级級 纯純 线線綫 练練 终終
    经經 结結 绕繞 给給 统統 继繼 绪緒 续續 绿綠 缓緩 编編 联聯 范範 荐薦 获獲 虑慮 补補 装裝
    见見 规規 视視 觉覺 计計 订訂 认認 让讓 训訓 议議 记記 许許 论論 设設 访訪 证證 评評 诉訴
    译譯 试試 话話 该該 误誤 说說説 请請 调調 败敗 贴貼 资資 轮輪 载載 辑輯 输輸 迁遷 过過 运運
    还還 这這 进進 连連 选選 逻邏 遗遺 释釋 里裡裏 鉴鑑 钥鑰 销銷 错錯 键鍵 长長 闭閉 问問 间間
    阅閱閲 队隊 阶階 际際 险險 随隨 隐隱 页頁 项項 顺順 须須 顾顧 预預 题題 额額 风風 馈饋 马馬
    验驗 骤驟 齐齊
"""
TRADITIONAL = {forms[0]: forms[1:] for forms in _FORMS.split()}
