"""Wiring only."""

from gatewright import Text, Value, Workflow
from staff_desk import examples
from staff_desk.nodes import emails, queries, stock
from staff_desk.tools.stock import Item, Level

report = Workflow(
    "report",
    title=Text("Run a report", zh="查看报表"),
    use_when="The user wants a standard report: sales by region, top customers or unpaid invoices.",
    not_when="They add a condition, or ask anything else about the data.",
    examples=examples.REPORT,
    roles=["analyst"],
)
reports = report.step(queries.list_reports)
named = report.choose("report", reports, queries.WHICH_REPORT, option=queries.report_option)
report.reply(queries.show_rows, report.read(queries.run_report, named))


query = Workflow(
    "query",
    title=Text("Query the database", zh="查询数据库"),
    use_when="The user asks about employees, customers or invoices, or gives SQL.",
    not_when="A standard report answers it as it stands.",
    examples=examples.QUERY,
    roles=["analyst"],
)
sql = query.ask("sql", queries.Sql, queries.WHICH_SQL, describe=queries.HOW_TO_WRITE_SQL)
query.reply(queries.show_rows, query.read(queries.run_query, sql))


email = Workflow(
    "send_email",
    title=Text("Send an e-mail", zh="发送邮件"),
    use_when="The user wants an e-mail sent.",
    not_when="They only ask for someone's address.",
    examples=examples.SEND_EMAIL,
    roles=["staff"],
)
sender = email.read(emails.look_up_sender)
to = email.step(emails.check_recipients, email.ask("to", emails.Addresses, emails.TO_WHOM))
subject = email.step(
    emails.check_subject, email.ask("subject", emails.Subject, emails.WHAT_SUBJECT)
)
body = email.step(emails.check_body, email.ask("body", emails.Body, emails.WHAT_TEXT))
draft = email.step(emails.draft_email, sender, to, subject, body)
agreed = email.confirm(draft, show=emails.describe_email, verbs=emails.VERBS)
email.reply(emails.email_sent, email.write(emails.send_email, agreed))


def _level_of(flow: Workflow, item: Value[Item]) -> Value[Level]:
    return flow.read(stock.look_up_level, item)


check = Workflow(
    "check_stock",
    title=Text("Check stock", zh="查询库存"),
    use_when="The user asks how many of one or more items are in stock.",
    not_when="They want to order more.",
    examples=examples.CHECK_STOCK,
    roles=["staff", "buyer"],
)
items = check.choose_many(
    "items", check.read(stock.list_items), stock.WHICH_ITEMS, option=stock.item_option
)
check.reply(stock.show_levels, check.for_each(items, _level_of))


reorder = Workflow(
    "reorder",
    title=Text("Order more stock", zh="采购补货"),
    use_when="The user wants more of an item ordered from the supplier.",
    not_when="They only ask how many are left.",
    examples=examples.REORDER,
    roles=["buyer"],
)
item = reorder.choose(
    "item", reorder.read(stock.list_items), stock.WHICH_ITEM, option=stock.item_option
)
level = reorder.read(stock.look_up_level, item)
quantity = reorder.ask("quantity", stock.Quantity, stock.HOW_MANY)
purchase = reorder.step(stock.draft_purchase, level, quantity)
confirmed = reorder.confirm(purchase, show=stock.describe_purchase, verbs=stock.VERBS)
reorder.reply(stock.order_placed, reorder.write(stock.place_order, confirmed))


WORKFLOWS = [report, query, email, check, reorder]
