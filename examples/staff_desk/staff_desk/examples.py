"""Messages that ask for each workflow, and some for none. The embedded router is fitted on them."""


def _messages(text: str) -> list[str]:
    return [each.strip() for line in text.strip().splitlines() for each in line.split("|")]


REPORT = _messages("""
    run a report | which reports are there | show me the reports | sales by region
    how are sales in each region | give me the regional sales figures | top customers
    who are our biggest customers | list the best customers | show unpaid invoices
    which invoices are still unpaid | who owes us money | I need the sales report
    看报表 | 有哪些报表 | 各地区销售额 | 每个地区卖了多少 | 看一下销售报表 | 大客户排名
    最大的客户是谁 | 未付款的发票 | 哪些发票还没付款 | 谁还欠我们钱 | 给我出一份报表
""")
QUERY = _messages("""
    query the database | run a query | I want to run some SQL | let me write a select
    SELECT * FROM customers | select name, email from employees where team = 'Sales'
    SELECT count(*) FROM invoices WHERE paid = 0 | select sum(amount) from invoices group by paid
    WITH t AS (SELECT id FROM invoices) SELECT max(id) FROM t | run this: select 1
    UPDATE invoices SET paid = 1 | DELETE FROM customers | PRAGMA table_info(invoices)
    pragma user_version = 3 | PRAGMA foreign_keys = OFF | update customers set region = 'Asia'
    ATTACH DATABASE 'a.db' AS a | INSERT INTO customers VALUES (1) | DROP TABLE invoices
    查询数据库 | 执行一条SQL | 我要查数据库 | 帮我跑个查询语句 | 执行 select name from customers
""")
SEND_EMAIL = _messages("""
    send an email | write an e-mail to ann@example.com | email bob@example.com | mail the team
    send a message to li@example.com and kim@example.com | I need to email someone
    can you mail a colleague for me | compose an email | drop a note to sam@example.org
    发邮件 | 帮我发一封邮件 | 给 ann@example.com 发邮件 | 写封邮件给同事 | 邮件通知一下大家
    我要发电子邮件 | 发信给 li@example.com 和 kim@example.com | 给客户写邮件
""")
CHECK_STOCK = _messages("""
    check stock | how many keyboards are left | stock for monitors and cables | stock levels
    do we have any paper in stock | what is in the warehouse | are we running low on toner
    how much toner and paper do we have | inventory of keyboards | are there monitors left
    查库存 | 键盘还有多少 | 显示器和数据线的库存 | 打印纸还有货吗 | 仓库里还剩多少墨盒
    看一下库存 | 墨盒还剩几个 | 盘点一下键盘和显示器 | 库存够不够
""")
REORDER = _messages("""
    reorder | order more stock | order 20 keyboards | buy 5 monitors | restock the toner
    we need to order more paper | place a purchase order | reorder 100 cables | purchase toner
    get more keyboards from the supplier | please order some monitors
    补货 | 采购20个键盘 | 再订5台显示器 | 买一些打印纸 | 给墨盒补货 | 下一个采购单
    订购100根数据线 | 向供应商订货 | 帮我进一批键盘
""")
OUT_OF_SCOPE = _messages("""
    book a meeting room | I want to take a day off | reset my password | what is for lunch
    订一间会议室 | 我要请假 | 重置密码 | 中午吃什么
""")
