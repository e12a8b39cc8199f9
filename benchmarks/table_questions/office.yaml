# Model-written and model-labelled, without sight of the code that reads questions. The format is at the top of tuning.yaml.
- file: supplier invoices.xlsx
  rows: 350
  columns:
    Invoice: {serial: "INV-{}"}
    Received: {days: [2025-01-01, 2025-12-31]}
    Supplier: [Brightline, Corvus Print, Delta Catering, Hartwell, Kestrel IT]
    Cost centre: [Marketing, Facilities, Legal, Research]
    Amount (GBP): {between: [20, 9000], places: 2}
    Days to approve: {between: [1, 40]}
    Status: [Paid, Approved, Disputed, Overdue]
  written: {title: Supplier invoices 2025, total: Total}
  questions:
    - ["How many invoices are overdue?", "select count(*) from t where Status='Overdue'"]
    - ["How much did Hartwell bill us in the first quarter?", "select sum([Amount (GBP)]) from t where Supplier='Hartwell' and Received<'2025-04'"]
    - ["What's the total amount in dispute?", "select sum([Amount (GBP)]) from t where Status='Disputed'"]
    - ["Which supplier sends us the most invoices?", "select Supplier from t group by 1 order by count(*) desc limit 1"]
    - ["How long does it take to approve an invoice on average?", "select avg([Days to approve]) from t"]
    - ["how many invoices took over 30 days to approve", "select count(*) from t where [Days to approve]>30"]
    - ["What was the largest invoice from Kestrel IT?", "select max([Amount (GBP)]) from t where Supplier='Kestrel IT'"]
    - ["spend by cost centre please", "select [Cost centre], sum([Amount (GBP)]) from t group by 1"]
    - ["How many invoices did we receive in September?", "select count(*) from t where Received like '2025-09%'"]
    - ["Which month was the quietest?", "select substr(Received,1,7) from t group by 1 having count(*)=(select count(*) from t group by substr(Received,1,7) order by 1 limit 1)"]
    - ["Has INV-112 been paid?", "select Status from t where Invoice='INV-112'"]
    - ["What share of invoices are disputed?", "select 100.0*sum(Status='Disputed')/count(*) from t"]
    - ["Which cost centre is slowest to approve, on average?", "select [Cost centre] from t group by 1 order by avg([Days to approve]) desc limit 1"]
    - ["how much has Legal spent since July", "select sum([Amount (GBP)]) from t where [Cost centre]='Legal' and Received>='2025-07'"]
    - ["Number of Marketing invoices above £5,000", "select count(*) from t where [Cost centre]='Marketing' and [Amount (GBP)]>5000"]
    - ["top 3 suppliers by amount", "select Supplier, sum([Amount (GBP)]) from t group by 1 order by 2 desc limit 3"]
    - ["What's the average invoice from Delta Catering?", "select avg([Amount (GBP)]) from t where Supplier='Delta Catering'"]
    - ["shortest approval time for Brightline", "select min([Days to approve]) from t where Supplier='Brightline'"]
    - ["Can you add up the overdue invoices for Facilities?", "select sum([Amount (GBP)]) from t where Status='Overdue' and [Cost centre]='Facilities'"]
    - ["how many different suppliers do we use?", "select count(distinct Supplier) from t"]
    - ["How many invoices were paid in March?", null]
    - ["How much VAT did we pay Hartwell?", null]
    - ["Which invoices are due next week?", null]
    - ["How many invoices did we approve in Q2?", null]
- file: 培训记录.csv
  rows: 280
  columns:
    记录编号: {serial: "PX{}"}
    报名日期: {days: [2025-01-01, 2025-12-31]}
    部门: [销售部, 研发部, 财务部, 客服部]
    课程: [安全生产, 项目管理, 商务英语, 数据分析]
    学时: {between: [2, 40]}
    费用: {between: [200, 6000]}
    成绩: {between: [45, 100]}
    状态: [已结业, 学习中, 已退课]
  written: {title: 2025年员工培训记录, total: 合计, encoding: gb18030}
  questions:
    - ["研发部培训一共花了多少钱？", "select sum(费用) from t where 部门='研发部'"]
    - ["商务英语的平均成绩是多少", "select avg(成绩) from t where 课程='商务英语'"]
    - ["哪门课报名的人最多？", "select 课程 from t group by 1 order by count(*) desc limit 1"]
    - ["成绩低于60分的有多少人", "select count(*) from t where 成绩<60"]
    - ["各部门的总学时", "select 部门, sum(学时) from t group by 1"]
    - ["下半年的培训费用是多少？", "select sum(费用) from t where 报名日期>='2025-07'"]
    - ["五月份有多少人报名？", "select count(*) from t where 报名日期 like '2025-05%'"]
    - ["哪个月最忙？", "select substr(报名日期,1,7) from t group by 1 having count(*)=(select count(*) from t group by substr(报名日期,1,7) order by 1 desc limit 1)"]
    - ["客服部的最高成绩", "select max(成绩) from t where 部门='客服部'"]
    - ["已退课的占多少比例？", "select 100.0*sum(状态='已退课')/count(*) from t"]
    - ["PX37的成绩是多少", "select 成绩 from t where 记录编号='PX37'"]
    - ["财务部还有几个人在学习中", "select count(*) from t where 部门='财务部' and 状态='学习中'"]
    - ["帮我算一下项目管理的费用合计", "select sum(费用) from t where 课程='项目管理'"]
    - ["哪个部门的平均费用最低", "select 部门 from t group by 1 order by avg(费用) limit 1"]
    - ["六月份有多少人已结业？", null]
    - ["哪位讲师的评分最高？", null]
