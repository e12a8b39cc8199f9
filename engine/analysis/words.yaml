# The words of questions about tables, as lists split at commas. Case, spaces and hyphens do not count.
# A word that is not here, or in the table, makes Copydesk ask. So list under `links` only what changes no figure.

links:
  plain: >-
    a, an, the, was, were, be, been, being, do, does, did, we, our, ours, i, me, my, you, your, they,
    their, there, there's, please, pls, thanks, can, could, would, may i, tell, give, get, got, find, calculate, compute,
    work out, figure out, know, want, need, like to, want to, need to, i'd, see, let's, that, this, 's, just, only, exactly,
    ever, still, so far, table, sheet, spreadsheet, workbook, file, data, dataset, csv, excel, attached, uploaded, according to, chart,
    plot, graph, bar chart, line chart, draw, as, figure, figures, numbers, recorded, listed, place, placed, column, field, work, works,
    working, live, lives, located, based, come, comes, came, go, went, take, takes, took, it take, it takes, it took, where, whose, when it comes to,
    look at, check, summarise, summarize, summary, i mean, i meant, use, ok, okay, so, then, now, also, instead, again,
    的, 了, 吗, 呀, 啊, 吧, 请, 请问, 帮我, 帮忙, 给我, 告诉我, 我, 我们, 想, 想知道, 一下, 下, 看, 看看, 查, 查询, 算, 计算, 统计, 个, 位, 名, 家, 种,
    是多少, 为多少, 是几, 列, 字段, 怎么样, 如何, 情况, 都, 里, 中, 内, 里面, 表, 表格, 表里, 文件, 数据, 这, 这个, 这张, 这份, 得, 过, 出,
    画, 图, 图表, 柱状图, 折线图, 来, 用, 只, 仅, 就, 我是说, 我指的是, 期间, 发生, 产生, 根据, 进行, 把, 达到
  what: what, what's, whats, 是什么, 什么, 是哪些, 是哪个
  gain: make, made, generate, generated, bring in, brings in, brought in, 赚, 收
  is: is, are, of, 是, 为, 属于
  in: in, on, at, for, during, within, into, among, 在, 于
  from: from, 从, 自, 来自
  to: to, through, thru, 到, 至
  with: with, has, have, had, having, 有, 带
  all: all, across, any, whole, entire, 所有, 全部
  and: and, plus, as well as, than, 比, 和, 与, 及, 以及, 跟, 并且, 且, 而且
  or: or, 或, 或者, 还是
  sell: sell, sells, sold, selling, buy, bought, ordered, purchased, 卖, 卖出, 售出, 销售, 买, 购买

# These open or close a message that continues the last question.
following: >-
  what about, how about, same for, same but, the same for, but, of those, of these, of them, among those, among them, those, them,
  呢, 那, 那么, 其中, 换成, 再
agreeing: yes, y, yeah, yep, ok, okay, sure, right, correct, yes please, go ahead, that's right, 是, 是的, 对, 对的, 好, 好的, 可以, 嗯, 没错
ordinals: first, second, third, fourth, fifth, sixth, seventh, eighth

# kind, or kind and value, or kind, value and the column concept that the word implies
cues:
  op sum: total, totals, totalled, sum, summed, sum up, add up, adds up, altogether, 总, 总共, 一共, 共, 总计, 合计, 共计, 累计, 总和, 之和, 汇总, 求和, 加起来
  op avg: average, averages, avg, mean, on average, 平均, 均, 均值, 平均值, 平均数
  op median: median, 中位数, 中值
  together: combined, together, overall, in total, in all, 总体, 整体, 合起来
  many: >-
    how many, number of, count, counts, no. of, how often, how many times, 多少, 几, 数量, 数, 个数, 数目, 总数, 笔数, 条数, 次数, 行数, 单数, 计数
  much: how much, 多少钱, 多少元, 多少块
  distinct: different, distinct, unique, 不同, 不重复
  rank desc: highest, largest, biggest, greatest, maximum, max, peak, 最高, 最大, 最大值, 最高值, 峰值
  rank asc: lowest, smallest, minimum, min, 最低, 最小, 最小值, 最低值
  top desc: top, best, leading, 前, 排名前, 最好, 排名第一
  top asc: bottom, worst, 倒数, 最差
  most desc: most, 最多
  most asc: least, fewest, 最少
  common desc: most common, most frequent, most often, commonest, most popular, busiest, 最忙, 最繁忙, 最常见, 最频繁, 最常用
  common asc: least common, rarest, least frequent, quietest, least busy, 最闲, 最清闲, 最少见
  rank desc age: oldest, eldest, 最年长
  rank asc age: youngest, 最年轻
  rank desc price: most expensive, priciest, costliest, 最贵
  rank asc price: cheapest, least expensive, 最便宜
  rank desc weight: heaviest, 最重
  rank asc weight: lightest, 最轻
  rank desc duration: longest, slowest, 最长, 最久, 最慢
  rank asc duration: shortest, fastest, quickest, 最短, 最快
  rank desc date: latest, last, most recent, newest, 最近, 最新, 最晚
  rank asc date: earliest, first, 最早
  sort desc: rank, ranked, ranking, sort, sorted, descending, highest to lowest, 排名, 排序, 排行, 从高到低, 降序
  sort asc: ascending, lowest to highest, 从低到高, 升序
  single: single, individual, 单个, 单笔, 单次
  which: which, 哪, 哪个, 哪些, 哪一个, 哪种, 哪类
  who: who, who's, whom, 谁
  when: when, what date, 什么时候, 何时
  list: list, show, display, 列出, 显示, 列举, 找出
  by: by, each, every, grouped by, group by, split by, broken down by, 各, 各个, 按, 按照, 每个, 每种, 每类, 每位, 每家, 分
  per: per, 每
  apart: >-
    compare, compared, compared to, compared with, comparison, vs, versus, respectively, separately, breakdown, break down, split,
    distribution, 分别, 对比, 比较, 相比, 分布, 分组, 各是, 各有
  share: share, percent, percentage, proportion, fraction, "%", 占, 占比, 比例, 比重, 百分比, 百分之几, 百分之多少
  difference: difference, gap, minus, how much more, how many more, 多多少, 高多少, 差, 相差, 差额, 差距, 差值
  test >: over, above, more than, greater than, higher than, larger than, bigger than, exceeding, exceed, exceeds, exceeded, >, 超过, 大于, 高于, 多于, 超出
  test >=: at least, no less than, not less than, no fewer than, >=, ≥, 至少, 不少于, 不低于, 不小于, 大于等于
  test <: under, below, less than, fewer than, lower than, smaller than, <, 小于, 低于, 少于, 不到, 不足
  test <=: at most, no more than, not more than, up to, <=, ≤, 不超过, 不高于, 不大于, 小于等于, 至多
  test in: equal to, equals, =, 等于
  test > age: older than
  test < age: younger than
  test > duration: longer than
  test < duration: shorter than, faster than, quicker than
  tail >=: or more, or above, or higher, or over, or older, and above, and over, and up, +, 以上, 及以上
  tail <=: or less, or fewer, or below, or lower, or under, or younger, and below, and under, 以下, 及以下, 以内
  between: between, 之间, 介于
  time >: after, later than, 晚于
  time >=: since, starting, starting from
  time <: before, prior to, earlier than, 早于
  time <=: until, till, up to, up until, by the end of, 截至, 截止, 截止到
  time_tail >: 之后, 以后, 后
  time_tail >=: onwards, onward, or later, 以来, 起, 开始, 至今
  time_tail <: 之前, 以前, 前
  not: >-
    not, non, excluding, exclude, except, except for, other than, apart from, outside, without, isn't, aren't, wasn't, weren't,
    haven't, hasn't, didn't, don't, no, not including, "!=", 不, 不是, 非, 未, 没, 没有, 无, 除, 除了, 不含, 不包括, 不算, 排除, 去掉, 不等于
  not_tail: 以外, 之外, 除外, 外
  blank: blank, empty, missing, null, 为空, 空, 空白, 缺失, 缺少
  contains: contain, contains, containing, mention, mentions, mentioning, 包含, 含有, 提到, 提及
  grain year: year, years, 年, 年份, 年度
  grain quarter: quarter, quarters, 季度
  grain month: month, months, 月, 月份
  grain week: week, weeks, 周
  grain day: day, days, 天, 日
  grain weekday: weekday, day of the week, day of week, 星期几, 周几
  periodic year: yearly, annual, annually, year by year, 逐年, 历年
  periodic quarter: quarterly
  periodic month: monthly, month by month, over time, trend, 逐月, 月度, 趋势, 走势
  periodic week: weekly
  periodic day: daily, day by day, 逐日
  currency $: $, usd, dollar, dollars, 美元
  currency €: €, eur, euro, euros, 欧元
  currency £: £, gbp, pounds, 英镑
  currency ¥: ¥, rmb, cny, yuan, 元, 块, 人民币

# What a row may be called. `rows` fits any table; the others need a sign in the table's name or columns.
rows: row, record, entry, line, result, one, 行, 条, 记录, 笔, 项, 次, 单
things:
  sale: order, sale, transaction, purchase, deal, 订单, 交易, 销售, 流水
  expense: expense, claim, payment, transaction, spending, 报销, 支出, 费用, 交易, 开支
  person: person, people, headcount, 人, 人数, 人员
  employee: employee, staff, worker, staff member, 员工, 职工, 雇员
  student: student, pupil, 学生
  ticket: ticket, issue, case, 工单, 问题
  product: product, item, 产品, 商品
  account: account, 账户, 账号
  transaction: transaction, 交易
  invoice: invoice, 发票

# Names for one kind of column. Its figures add up (`adds`), are money, or are levels that make no total.
concepts:
  revenue adds money: revenue, sales, turnover, income, 收入, 销售额, 营收, 营业额, 营业收入, 销售收入, 销售金额
  cost adds money: >-
    cost, expense, spend, spent, spending, expenditure, debit, 成本, 费用, 支出, 开支, 花费, 花, 花销
  profit adds money: profit, 利润, 盈利
  amount adds money: amount, money, value, worth, total, 金额, 总额, 钱, 总价
  budget adds money: budget, 预算
  tax adds money: tax, 税, 税额
  fee adds money: fee, charge, 手续费
  refund adds money: refund, 退款
  bonus adds money: bonus, 奖金
  credit adds money: credit, deposit, 入账
  balance level money: balance, 余额
  price level money: price, 价格, 单价, 售价
  salary level money: salary, pay, wage, earn, earnings, paid, payroll, 工资, 薪资, 薪水, 薪酬
  quantity adds: quantity, qty, units, pieces, volume, units sold, 数量, 销量, 件数, 销售量, 件
  stock adds: stock, inventory, in stock, on hand, 库存, 库存量
  count adds: count, visits, 次数
  headcount adds: headcount, 人数
  population adds: population, 人口
  rainfall adds: rainfall, rain, precipitation, 降雨量, 降水量
  hours adds: hours, 小时, 工时
  duration: duration, 时长, 耗时
  weight: weight, weigh, 重量
  distance: distance, 距离, 里程
  age level: age, aged, old, how old, 多大, years old, 年龄, 岁, 年齢
  score level: score, mark, 分数, 成绩, 得分
  rating level: rating, rated, stars, 评分
  rate level: rate, ratio, percent, pct, margin, average, avg, 率
  discount level: discount, 折扣
  temperature level: temperature, temp, 温度, 气温
  year: year, 年份, 年度, 年
  month: month, 月份, 月
  quarter: quarter, 季度
  date: date, 日期
  region: region, area, territory, zone, 地区, 区域, 大区, 区
  country: country, nation, 国家
  city: city, town, 城市
  province: province, 省份, 省
  store: store, shop, branch, outlet, 门店, 店铺, 店
  office: office, 办公室, 办公地点
  department: department, dept, division, 部门, 部
  team: team, 团队, 球队
  product: product, item, goods, 产品, 商品
  category: category, type, kind, 类别, 类型, 品类, 分类, 种类
  brand: brand, 品牌
  channel: channel, 渠道
  customer: customer, client, buyer, 客户, 顾客
  supplier: supplier, vendor, 供应商
  seller: salesperson, rep, sales rep, seller, salesman, 销售员, 业务员
  name: name, 姓名, 名称, 名字, 名前
  status: status, 状态
  priority: priority, 优先级
  gender: gender, sex, 性别
  class: class, 班级, 班
  project: project, 项目
  title: title, 标题
  origin: origin, source, from, 出发地, 始发地, 来源
  destination: destination, dest, to, 目的地

# Names for a column that says how long something took, and the nouns of verbs such as that of "Hours to resolve".
how_long: time, duration, how long, 时长, 耗时, 用时, 多久, 多长时间
acts: {resolve: resolution, deliver: delivery, respond: response, pay: payment, close: closure, arrive: arrival}
# A status that names an event, besides those that end in -ed or begin with 已.
events: paid, sent, sold, won, lost, done, shut, withdrawn, 完成, 关闭, 取消, 解决, 结案, 退货, 发货, 签收, 付款, 批准, 通过, 驳回, 离职

# Words at the end of a column's name that people leave out.
endings: id, no, number, code, name, amount, count, total, value, type, sold, usd, eur, gbp, cny, 编号, 号, 名称, 金额, 类型, 方式, 数
"yes": yes, y, "true", 是
"no": no, n, "false", 否

# Names for one value.
values:
  - north, northern, 北, 北区, 北部, 北方
  - south, southern, 南, 南区, 南部, 南方
  - east, eastern, 东, 东区, 东部
  - west, western, 西, 西区, 西部
  - central, 中部
  - female, f, woman, women, 女, 女性
  - male, m, man, men, 男, 男性
  - us, usa, united states, 美国
  - uk, united kingdom, britain, 英国
  - china, 中国
  - japan, 日本
  - germany, 德国
  - france, 法国
  - india, 印度
  - beijing, 北京
  - shanghai, 上海
  - shenzhen, 深圳
  - guangzhou, 广州
  - london, 伦敦
  - new york, nyc, 纽约
  - tokyo, 东京
  - finance, 财务
  - engineering, 工程
  - marketing, 市场
  - sales, 销售
  - hr, human resources, 人事, 人力资源
  - r&d, 研发
  - travel, 差旅
  - meals, 餐饮
  - training, 培训
  - online, 线上
  - cash, 现金
  - cancelled, canceled, 已取消, 取消
  - completed, complete, 已完成, 完成
  - approved, 已批准, 已通过
