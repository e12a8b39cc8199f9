# Model-written and model-labelled. A table is drawn from a seed, and `written` says how its file is spelled.
# A question is its words, or a list of turns, and the SQLite query that gives its answer from the clean rows.
# With null in that place the table cannot tell, so any figure is wrong.
- file: sales.csv
  rows: 300
  columns:
    Order ID: {serial: "A{}"}
    Date: {days: [2024-01-01, 2024-12-31]}
    Region: [North, South, East, West]
    Product: [Widget, Gadget, Gizmo, Cable kit]
    Customer: [Acme, Globex, Initech, Umbrella Corp, New Dawn]
    Units: {between: [1, 40]}
    Unit Price: {between: [2, 90], places: 2}
    Revenue: {between: [20, 3000], places: 2}
    Returned: ["Yes", "No"]
  written: {title: Sales report, total: Total, thousands: ","}
  questions:
    - ["total revenue for North?", "select sum(Revenue) from t where Region='North'"]
    - ["how many orders in March?", "select count(*) from t where Date like '2024-03%'"]
    - ["What were our sales in the south?", "select sum(Revenue) from t where Region='South'"]
    - [revenue by region, "select Region, sum(Revenue) from t group by 1"]
    - ["How many widgets did we sell?", "select sum(Units) from t where Product='Widget'"]
    - ["How many units were sold in the East region in Q2?", "select sum(Units) from t where Region='East' and Date between '2024-04-01' and '2024-06-30'"]
    - ["Which region had the highest revenue?", "select Region from t group by 1 order by sum(Revenue) desc limit 1"]
    - ["What's the average order value?", "select avg(Revenue) from t"]
    - [average revenue per order for Acme, "select avg(Revenue) from t where Customer='Acme'"]
    - ["How much did we make from gizmos between March and May?", "select sum(Revenue) from t where Product='Gizmo' and Date between '2024-03-01' and '2024-05-31'"]
    - [what was the biggest order by revenue, "select [Order ID] from t order by Revenue desc limit 1"]
    - [top 2 products by units, "select Product, sum(Units) from t group by 1 order by 2 desc limit 2"]
    - [monthly revenue, "select substr(Date,1,7), sum(Revenue) from t group by 1"]
    - [average monthly revenue, "select sum(Revenue)/12 from t"]
    - ["Which month had the fewest orders?", "select substr(Date,1,7) from t group by 1 having count(*)=(select min(n) from (select count(*) n from t group by substr(Date,1,7)))"]
    - [how many orders over $2000, "select count(*) from t where Revenue>2000"]
    - [how many orders had more than 30 units and were returned, "select count(*) from t where Units>30 and Returned='Yes'"]
    - [total revenue excluding West and East, "select sum(Revenue) from t where Region in ('North','South')"]
    - ["How many customers do we have?", "select count(distinct Customer) from t"]
    - ["What share of revenue comes from Globex?", "select 100*sum(Revenue*(Customer='Globex'))/sum(Revenue) from t"]
    - [compare revenue in North and South, "select Region, sum(Revenue) from t where Region in ('North','South') group by 1"]
    - [what's the difference in revenue between North and South, "select sum(Revenue*(Region='North'))-sum(Revenue*(Region='South')) from t"]
    - ["Which customers have total revenue above 90000?", "select Customer from t group by 1 having sum(Revenue)>90000"]
    - [min and max unit price, "select min([Unit Price]), max([Unit Price]) from t"]
    - [total units and revenue for Umbrella, "select sum(Units), sum(Revenue) from t where Customer='Umbrella Corp'"]
    - [revenue before 15 February 2024, "select sum(Revenue) from t where Date<'2024-02-15'"]
    - ["Who is the customer on order A17?", "select Customer from t where [Order ID]='A17'"]
    - [what is the most popular product by number of orders, "select Product from t group by 1 order by count(*) desc limit 1"]
    - [orders on weekends, "select count(*) from t where strftime('%w',Date) in ('0','6')"]
    - [["total revenue for North?", "and for South?"], "select sum(Revenue) from t where Region='South'"]
    - [["total revenue for North?", "and for South?", "in March?", "and the average?"], "select avg(Revenue) from t where Region='South' and Date like '2024-03%'"]
    - [["how many orders in March?", "how many of those were returned?"], "select count(*) from t where Returned='Yes' and Date like '2024-03%'"]
    - [["total revenue for North?", by product], "select Product, sum(Revenue) from t where Region='North' group by 1"]
    - [["total revenue for North?", "how many orders in March?"], "select count(*) from t where Date like '2024-03%'"]
    - [[what's the total for North, units], "select sum(Units) from t where Region='North'"]
    - [[total revenu for Nrth, "yes"], "select sum(Revenue) from t where Region='North'"]
    - [[total takings for North, I mean revenue], "select sum(Revenue) from t where Region='North'"]
    - [北区的总收入是多少？, "select sum(Revenue) from t where Region='North'"]
    - [3月有多少订单？, "select count(*) from t where Date like '2024-03%'"]
    - [各地区的销售额, "select Region, sum(Revenue) from t group by 1"]
    - [哪个产品的销量最高, "select Product from t group by 1 order by sum(Units) desc limit 1"]
    - [total revenue from new customers, null]
    - [total profit for North, null]
    - [total revenue for Central, null]
    - [net revenue in March, null]
    - [total cost, null]
    - [revenue for North widgets and South gadgets, null]
    - [how many orders were cancelled, null]
    - [revenue growth in March, null]
    - ["why is revenue highest in the North?", null]
    - [what will total revenue be in December 2030, null]
- file: staff.xlsx
  rows: 90
  columns:
    Name: {serial: "Person {}"}
    Department: [Engineering, Sales, HR, IT, Finance]
    Office: [London, New York, Shanghai]
    Salary: {between: [30000, 140000]}
    Age: {between: [21, 64]}
    Hire Date: {days: [2015-01-01, 2024-12-31]}
    Remote: ["Yes", "No"]
  written: {}
  questions:
    - ["How many people work in IT?", "select count(*) from t where Department='IT'"]
    - [how many employees in it, "select count(*) from t where Department='IT'"]
    - [average salary in Sales, "select avg(Salary) from t where Department='Sales'"]
    - [average salary per department, "select Department, avg(Salary) from t group by 1"]
    - ["Who earns the most?", "select Name from t order by Salary desc limit 1"]
    - [who is the highest paid person in London, "select Name from t where Office='London' order by Salary desc limit 1"]
    - ["Who is the oldest employee?", "select Name from t where Age=(select max(Age) from t)"]
    - [how many were hired after 2020, "select count(*) from t where [Hire Date]>='2021'"]
    - [headcount by office, "select Office, count(*) from t group by 1"]
    - ["How many staff are older than 50?", "select count(*) from t where Age>50"]
    - [how many earn over 100k, "select count(*) from t where Salary>100000"]
    - [which department has the highest average salary, "select Department from t group by 1 order by avg(Salary) desc limit 1"]
    - [total payroll for New York, "select sum(Salary) from t where Office='New York'"]
    - [how many are not remote, "select count(*) from t where Remote='No'"]
    - [list the people in HR in Shanghai, "select Name from t where Department='HR' and Office='Shanghai'"]
    - ["What is Person 12's salary?", "select Salary from t where Name='Person 12'"]
    - [what percentage of employees are remote, "select 100.0*sum(Remote='Yes')/count(*) from t"]
    - [median age, "select avg(Age) from (select Age from t order by 1 limit 2 offset 44)"]
    - [when was the most recent hire, "select max([Hire Date]) from t"]
    - [财务部的平均工资是多少, "select avg(Salary) from t where Department='Finance'"]
    - [上海有多少员工, "select count(*) from t where Office='Shanghai'"]
    - [伦敦办公室的平均年龄, "select avg(Age) from t where Office='London'"]
    - [how many women work in Finance, null]
    - [average salary of managers, null]
    - [how many people left in 2020, null]
    - ["How many days of leave do employees get?", null]
    - [how many people joined before Person 12, null]
- file: 报销明细.csv
  rows: 240
  columns:
    单号: {serial: "BX{}"}
    日期: {days: [2023-07-01, 2024-12-31]}
    部门: [市场部, 研发部, 行政部, 销售部]
    城市: [北京市, 上海市, 深圳市]
    费用类型: [差旅, 餐饮, 办公用品, 培训]
    金额（元）: {between: [30, 9000], places: 2}
    状态: [已通过, 未通过, 待审批]
  written: {encoding: gb18030, total: 总计, dates: "%Y年%m月%d日"}
  questions:
    - [市场部一共报销了多少钱？, "select sum([金额（元）]) from t where 部门='市场部'"]
    - [2024年3月有多少笔报销, "select count(*) from t where 日期 like '2024-03%'"]
    - [每个部门的总金额是多少, "select 部门, sum([金额（元）]) from t group by 1"]
    - [北京的差旅费用是多少, "select sum([金额（元）]) from t where 城市='北京市' and 费用类型='差旅'"]
    - [哪个部门花得最多, "select 部门 from t group by 1 order by sum([金额（元）]) desc limit 1"]
    - [未通过的有几条？, "select count(*) from t where 状态='未通过'"]
    - [金额大于5000元的记录有多少, "select count(*) from t where [金额（元）]>5000"]
    - [请问研发部餐饮的平均金额, "select avg([金额（元）]) from t where 部门='研发部' and 费用类型='餐饮'"]
    - [按费用类型汇总2024年的金额, "select 费用类型, sum([金额（元）]) from t where 日期 like '2024%' group by 1"]
    - [2024年第一季度的总支出, "select sum([金额（元）]) from t where 日期 between '2024-01-01' and '2024-03-31'"]
    - [不含培训的总金额, "select sum([金额（元）]) from t where 费用类型<>'培训'"]
    - [金额最大的三笔, "select 单号 from t order by [金额（元）] desc limit 3"]
    - [2024年1月至6月每月的金额, "select substr(日期,1,7), sum([金额（元）]) from t where 日期 between '2024-01-01' and '2024-06-30' group by 1"]
    - [各城市金额占比, "select 城市, 100*sum([金额（元）])/(select sum([金额（元）]) from t) from t group by 1"]
    - [一共有几个部门, "select count(distinct 部门) from t"]
    - [金额在1000到2000之间的有多少笔, "select count(*) from t where [金额（元）] between 1000 and 2000"]
    - [[市场部的总金额是多少, 那研发部呢], "select sum([金额（元）]) from t where 部门='研发部'"]
    - [[8月的总金额, 2023年], "select sum([金额（元）]) from t where 日期 like '2023-08%'"]
    - [total amount by department, "select 部门, sum([金额（元）]) from t group by 1"]
    - [how much did we spend on travel in Shanghai, "select sum([金额（元）]) from t where 城市='上海市' and 费用类型='差旅'"]
    - [8月的总金额, null]
    - [财务部的总金额, null]
    - [总收入是多少, null]
    - [差旅报销的标准是多少, null]
- file: weather.csv
  rows: 150
  columns:
    Station: [Harbour, Airport, Hilltop]
    Year: {between: [2019, 2023]}
    Month: [Jan, Feb, Mar, Apr, May, Jun]
    Rainfall (mm): {between: [0, 220], places: 1}
    Max Temp: {between: [-5, 35], places: 1}
  written: {delimiter: ";", decimal: ","}
  questions:
    - [total rainfall at the airport in 2021, "select sum([Rainfall (mm)]) from t where Station='Airport' and Year=2021"]
    - [average max temp in March, "select avg([Max Temp]) from t where Month='Mar'"]
    - [rainfall by year, "select Year, sum([Rainfall (mm)]) from t group by 1"]
    - [how many rows have max temp below -2, "select count(*) from t where [Max Temp]<-2"]
    - [highest rainfall since 2022, "select max([Rainfall (mm)]) from t where Year>=2022"]
    - [total rainfall in May 2020, "select sum([Rainfall (mm)]) from t where Month='May' and Year=2020"]
    - [total rainfall from February to April, "select sum([Rainfall (mm)]) from t where Month in ('Feb','Mar','Apr')"]
    - [机场的平均降雨量, "select avg([Rainfall (mm)]) from t where Station='Airport'"]
    - [average min temp, null]
    - [total rainfall in inches, null]
    - [total rainfall in winter, null]
