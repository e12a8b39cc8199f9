# Model-written and model-labelled, before the code that reads questions. The format is at the top of tuning.yaml.
- file: shipments.csv
  rows: 400
  columns:
    Shipment No: {serial: "SH-{}"}
    Ship Date: {days: [2025-01-01, 2025-12-31]}
    Carrier: [DHL, FedEx, UPS, Royal Mail]
    Destination: [Germany, France, Spain, Japan, Brazil]
    Weight (kg): {between: [0.5, 80], places: 1}
    Freight Cost: {between: [5, 400], places: 2}
    Status: [Delivered, In transit, Lost, Returned]
  written: {delimiter: ";", decimal: ",", dates: "%d.%m.%Y", total: Total}
  questions:
    - ["how many shipments went to Japan?", "select count(*) from t where Destination='Japan'"]
    - ["What did we spend on freight with DHL?", "select sum([Freight Cost]) from t where Carrier='DHL'"]
    - [avg weight per carrier, "select Carrier, avg([Weight (kg)]) from t group by 1"]
    - ["Which carrier lost the most shipments?", "select Carrier from t where Status='Lost' group by 1 order by count(*) desc limit 1"]
    - [total freight cost in Q3, "select sum([Freight Cost]) from t where [Ship Date] between '2025-07-01' and '2025-09-30'"]
    - [how many shipments weighed more than 50 kg, "select count(*) from t where [Weight (kg)]>50"]
    - [what's the heaviest shipment, "select max([Weight (kg)]) from t"]
    - [number of shipments by status please, "select Status, count(*) from t group by 1"]
    - ["How many are still in transit?", "select count(*) from t where Status='In transit'"]
    - [freight cost month by month for UPS, "select substr([Ship Date],1,7), sum([Freight Cost]) from t where Carrier='UPS' group by 1"]
    - [how many shipments were not delivered, "select count(*) from t where Status<>'Delivered'"]
    - ["what percent of shipments got lost?", "select 100.0*sum(Status='Lost')/count(*) from t"]
    - [[total freight cost to France, "and Spain?"], "select sum([Freight Cost]) from t where Destination='Spain'"]
    - [发往日本的运费一共多少？, "select sum([Freight Cost]) from t where Destination='Japan'"]
    - [FedEx的平均重量是多少, "select avg([Weight (kg)]) from t where Carrier='FedEx'"]
    - ["Cheapest freight cost to Brazil since October?", "select min([Freight Cost]) from t where Destination='Brazil' and [Ship Date]>='2025-10-01'"]
    - ["how many shipments were late?", null]
    - [total freight cost for express shipments, null]
    - ["how many shipments came from Germany?", null]
    - [total freight cost to Europe, "select sum([Freight Cost]) from t where Destination in ('Germany','France','Spain')"]
- file: donations.xlsx
  rows: 250
  columns:
    Received: {days: [2023-06-01, 2025-05-31]}
    Donor: [Oak Trust, Birch Fund, Cedar Ltd, Elm Society, Maple Club, Pine Group, Willow Bank]
    Campaign: [Winter Appeal, School Meals, Clean Water]
    Method: [Card, Cheque, Bank transfer]
    Amount: {between: [10, 5000], places: 2}
    Recurring: ["Yes", "No"]
  written: {title: Donations received, total: Grand Total}
  questions:
    - ["How much did Clean Water raise?", "select sum(Amount) from t where Campaign='Clean Water'"]
    - [total donations in 2024, "select sum(Amount) from t where Received like '2024%'"]
    - [who's our biggest donor, "select Donor from t group by 1 order by sum(Amount) desc limit 1"]
    - [top 3 donors by amount, "select Donor, sum(Amount) from t group by 1 order by 2 desc limit 3"]
    - [how many donations were recurring, "select count(*) from t where Recurring='Yes'"]
    - ["What's the average donation by card?", "select avg(Amount) from t where Method='Card'"]
    - ["How many different donors gave to School Meals?", "select count(distinct Donor) from t where Campaign='School Meals'"]
    - [largest single donation, "select max(Amount) from t"]
    - ["how many donations of £1,000 or more?", "select count(*) from t where Amount>=1000"]
    - [break down the amount by campaign and method, "select Campaign, Method, sum(Amount) from t group by 1,2"]
    - [total amount in March, null]
    - [[total amount in March, "2025"], "select sum(Amount) from t where Received like '2025-03%'"]
    - [amount received between 1 Jan 2024 and 15 Feb 2024, "select sum(Amount) from t where Received between '2024-01-01' and '2024-02-15'"]
    - [total amount apart from cheques, "select sum(Amount) from t where Method<>'Cheque'"]
    - ["When did Oak Trust last donate?", "select max(Received) from t where Donor='Oak Trust'"]
    - [2024年的总金额是多少, "select sum(Amount) from t where Received like '2024%'"]
    - [[average amount per campaign in 2024, what about 2023], "select Campaign, avg(Amount) from t where Received like '2023%' group by 1"]
    - [total amount from first-time donors, null]
    - [how much more did we get in 2024 than in 2023, "select sum(Amount*(Received like '2024%'))-sum(Amount*(Received like '2023%')) from t"]
    - [total amount after fees, null]
- file: 门店流水.csv
  rows: 360
  columns:
    日期: {days: [2025-01-01, 2025-06-30]}
    门店: [朝阳店, 海淀店, 浦东店, 天河店]
    品类: [饮料, 零食, 生鲜, 日用品]
    支付方式: [微信, 支付宝, 现金]
    件数: {between: [1, 30]}
    实收金额: {between: [8, 2600], places: 2}
  written: {encoding: gb18030, title: 门店流水明细, total: 合计, dates: "%Y/%m/%d", thousands: ","}
  questions:
    - [海淀店一共收了多少钱？, "select sum(实收金额) from t where 门店='海淀店'"]
    - [三月份有多少笔交易, "select count(*) from t where 日期 like '2025-03%'"]
    - [各门店的实收金额, "select 门店, sum(实收金额) from t group by 1"]
    - [哪个品类卖出的件数最多？, "select 品类 from t group by 1 order by sum(件数) desc limit 1"]
    - [用现金支付的有几笔, "select count(*) from t where 支付方式='现金'"]
    - [生鲜平均每笔多少金额, "select avg(实收金额) from t where 品类='生鲜'"]
    - [帮我看下第二季度浦东店的销售额, "select sum(实收金额) from t where 门店='浦东店' and 日期>='2025-04-01'"]
    - [金额超过两千的有多少条, "select count(*) from t where 实收金额>2000"]
    - [按月统计饮料的件数, "select substr(日期,1,7), sum(件数) from t where 品类='饮料' group by 1"]
    - [除了微信以外的总金额是多少, "select sum(实收金额) from t where 支付方式<>'微信'"]
    - [单笔最高金额是多少？, "select max(实收金额) from t"]
    - [[朝阳店的总件数是多少, 天河店呢？], "select sum(件数) from t where 门店='天河店'"]
    - [支付宝的金额占比是多少, "select 100*sum(实收金额*(支付方式='支付宝'))/sum(实收金额) from t"]
    - [2月到4月零食卖了多少件, "select sum(件数) from t where 品类='零食' and 日期 between '2025-02-01' and '2025-04-30'"]
    - [金额最低的两个门店是哪些, "select 门店 from t group by 1 order by sum(实收金额) limit 2"]
    - [朝阳和海淀的金额分别是多少, "select 门店, sum(实收金额) from t where 门店 in ('朝阳店','海淀店') group by 1"]
    - ["what is the total amount in May?", "select sum(实收金额) from t where 日期 like '2025-05%'"]
    - [会员的总金额是多少, null]
    - [南山店的总金额, null]
    - [各门店的利润是多少, null]
- file: students.csv
  rows: 120
  columns:
    Student: {serial: "Pupil {}"}
    Class: [7A, 7B, 8A, 8B]
    Gender: [Female, Male]
    Age: {between: [11, 14]}
    Maths: {between: [20, 100]}
    English: {between: [20, 100]}
    Attendance: {between: [60, 100], places: 1, suffix: "%"}
  written: {encoding: utf-16, delimiter: "\t"}
  questions:
    - [average maths score in 7B, "select avg(Maths) from t where Class='7B'"]
    - ["how many girls are in 8A?", "select count(*) from t where Class='8A' and Gender='Female'"]
    - ["Which class does best in English on average?", "select Class from t group by 1 order by avg(English) desc limit 1"]
    - [how many students have attendance below 75%, "select count(*) from t where Attendance<75"]
    - [lowest English mark, "select min(English) from t"]
    - [what did Pupil 17 get in maths, "select Maths from t where Student='Pupil 17'"]
    - [mean attendance by gender, "select Gender, avg(Attendance) from t group by 1"]
    - ["How many 12 year olds are there?", "select count(*) from t where Age=12"]
    - [how many students scored at least 80 in both maths and English, "select count(*) from t where Maths>=80 and English>=80"]
    - [how many students have maths over 90 or English over 90, "select count(*) from t where Maths>90 or English>90"]
    - [students per class, "select Class, count(*) from t group by 1"]
    - [how many students are above average in maths, "select count(*) from t where Maths>(select avg(Maths) from t)"]
    - [每个班级的平均年龄, "select Class, avg(Age) from t group by 1"]
    - [女生有多少人, "select count(*) from t where Gender='Female'"]
    - [数学最高分是多少, "select max(Maths) from t"]
    - [how many students have Maths between 40 and 60, "select count(*) from t where Maths between 40 and 60"]
    - ["what's the average score?", null]
    - ["how many students failed maths?", null]
    - [average science score, null]
    - [[average English for 8A, "and maths?"], "select avg(Maths) from t where Class='8A'"]
- file: 设备维修记录.xlsx
  rows: 200
  columns:
    工单号: {serial: "WX{}"}
    报修日期: {days: [2024-01-01, 2024-12-31]}
    车间: [一车间, 二车间, 三车间]
    故障类型: [电气, 机械, 液压, 软件]
    停机时长(小时): {between: [0.5, 48], places: 1}
    维修费用: {between: [100, 20000]}
    是否外包: [是, 否]
  written: {}
  questions:
    - [一车间总共停机了多少小时, "select sum([停机时长(小时)]) from t where 车间='一车间'"]
    - [液压故障有多少次？, "select count(*) from t where 故障类型='液压'"]
    - [哪种故障最常见, "select 故障类型 from t group by 1 order by count(*) desc limit 1"]
    - [上半年维修花了多少钱, "select sum(维修费用) from t where 报修日期<'2024-07-01'"]
    - [外包的工单有多少, "select count(*) from t where 是否外包='是'"]
    - [没有外包的平均维修费用, "select avg(维修费用) from t where 是否外包='否'"]
    - [每个车间的平均停机时长, "select 车间, avg([停机时长(小时)]) from t group by 1"]
    - [费用在1万以上的工单有几个, "select count(*) from t where 维修费用>=10000"]
    - [哪个月的维修费用最高, "select substr(报修日期,1,7) from t group by 1 order by sum(维修费用) desc limit 1"]
    - [WX25的维修费用是多少, "select 维修费用 from t where 工单号='WX25'"]
    - [10月以后电气故障的费用合计, "select sum(维修费用) from t where 故障类型='电气' and 报修日期>='2024-11-01'"]
    - [[二车间有多少工单, 其中软件的呢], "select count(*) from t where 车间='二车间' and 故障类型='软件'"]
    - [维修费用最高的前五个工单, "select 工单号 from t order by 维修费用 desc limit 5"]
    - [停机不到2小时的有多少单, "select count(*) from t where [停机时长(小时)]<2"]
    - [夜班的维修费用是多少, null]
    - [维修费用同比增长了多少, null]
- file: subscriptions.csv
  rows: 300
  columns:
    account_id: {serial: "{}"}
    plan: [Free, Starter, Pro, Enterprise]
    country: [US, UK, India, Canada]
    seats: {between: [1, 200]}
    mrr_usd: {between: [0, 9000], places: 2, prefix: "$"}
    signup_date: {days: [2024-01-01, 2024-12-31]}
    renewal_date: {days: [2025-01-01, 2025-12-31]}
    churned: ["TRUE", "FALSE"]
  written: {thousands: ",", dates: "%b %d, %Y", gaps: true}
  questions:
    - [total MRR for the Pro plan, "select sum(mrr_usd) from t where plan='Pro'"]
    - ["how many accounts in the US?", "select count(*) from t where country='US'"]
    - [how many accounts signed up in February, "select count(*) from t where signup_date like '2024-02%'"]
    - [how many accounts have churned, "select count(*) from t where churned='TRUE'"]
    - [seats by plan, "select plan, sum(seats) from t group by 1"]
    - ["Which country brings in the most MRR?", "select country from t group by 1 order by sum(mrr_usd) desc limit 1"]
    - [can you tell me the average number of seats on Enterprise accounts, "select avg(seats) from t where plan='Enterprise'"]
    - [mrr of non-churned accounts in India, "select sum(mrr_usd) from t where country='India' and churned='FALSE'"]
    - [how many accounts with 100+ seats, "select count(*) from t where seats>=100"]
    - [Pro vs Starter total mrr, "select plan, sum(mrr_usd) from t where plan in ('Pro','Starter') group by 1"]
    - [renewals per quarter, "select count(*) from t group by (substr(renewal_date,6,2)+2)/3"]
    - [how many seats does account 42 have, "select seats from t where account_id='42'"]
    - [how many accounts in June, null]
    - [total mrr for paying customers, "select sum(mrr_usd) from t where mrr_usd>0"]
    - [second highest mrr, "select mrr_usd from t order by 1 desc limit 1 offset 1"]
    - [average mrr per seat, "select sum(mrr_usd)/sum(seats) from t"]
    - [加拿大有多少个账户, "select count(*) from t where country='Canada'"]
    - [total mrr in euros, null]
