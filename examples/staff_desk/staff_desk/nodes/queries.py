"""Named reports, and a SELECT that the user or the model writes."""

import re
from dataclasses import dataclass
from typing import Annotated

from tabulate import tabulate

from gatewright import AskAgain, Context, Option, Refusal, SlotHints, Text, label
from staff_desk.tools import TABLES, Systems
from staff_desk.tools.database import QueryRefused, Rows, Why

WHICH_REPORT = Text("Which report?", zh="要看哪张报表？")
WHICH_SQL = Text("Which SELECT shall I run?", zh="要执行哪条 SELECT 语句？")
_SCHEMA = "; ".join(f"{table}({columns})" for table, columns in TABLES.items())
HOW_TO_WRITE_SQL = f"One SQLite SELECT, which you write from the user's question. Tables: {_SCHEMA}"

_REFUSALS: dict[Why, Text] = {
    "not_a_select": Text(
        "I only run a SELECT. Nothing was changed.", zh="只能执行 SELECT，未做任何更改。"
    ),
    "table": Text("A query may read only these: {schema}", zh="只能查询这些表：{schema}"),
    "function": Text("The function {detail} is not allowed.", zh="不允许使用函数 {detail}。"),
    "too_many_rows": Text(
        "That gives more than {detail} rows. Add a condition or a LIMIT.",
        zh="结果超过 {detail} 行，请加上条件或 LIMIT。",
    ),
    "too_slow": Text("I stopped that after {detail} s.", zh="查询超过 {detail} 秒，已中止。"),
    "invalid": Text("The database refused that: {detail}", zh="数据库无法执行：{detail}"),
}
# Statements that will be refused are found too, so that the user hears why at once.
_STATEMENT = re.compile(
    r"(?<![a-z])(select\s|with\s+(recursive\s+)?\w+\s*(\(.*?\)\s*)?as\s*\(|update\s+\w+\s+set\s"
    r"|(insert|replace)\s+into\s|delete\s+from\s|(drop|create|alter)\s+table\s|attach\s|pragma\s).*",
    re.IGNORECASE | re.DOTALL,
)


def find_sql(text: str) -> str | None:
    found = _STATEMENT.search(text)
    return found[0].strip().removesuffix("```").strip() if found else None


Sql = Annotated[str, SlotHints(find=find_sql)]


@dataclass(frozen=True)
class Report:
    name: str
    name_zh: str
    sql: str


@label("List the reports", zh="列出报表")
def list_reports() -> list[Report]:
    joined = "FROM invoices JOIN customers ON customers.id = customer_id"
    total = f"round(sum(amount), 2) AS sales {joined}"
    return [
        Report(
            "Sales by region", "各地区销售额", f"SELECT region, {total} GROUP BY 1 ORDER BY 2 DESC"
        ),
        Report(
            "Top customers",
            "大客户排名",
            f"SELECT name, {total} GROUP BY 1 ORDER BY 2 DESC LIMIT 3",
        ),
        Report(
            "Unpaid invoices",
            "未付款发票",
            f"SELECT invoices.id, name, issued_on, amount {joined} WHERE NOT paid ORDER BY 3",
        ),
    ]


def report_option(report: Report) -> Option:
    return Option(report.name, Text(report.name, zh=report.name_zh), (report.name, report.name_zh))


@label("Run the report", zh="运行报表")
def run_report(context: Context[Systems], report: Report) -> Rows | Refusal:
    try:
        return context.tools.database.select(report.sql)
    except QueryRefused as refused:
        # The SQL is ours, so the user has nothing to correct.
        return Refusal(refused.why, _explain(refused), "hand_over")


@label("Run it, read-only", zh="只读执行查询")
def run_query(context: Context[Systems], sql: str) -> Rows | Refusal:
    try:
        return context.tools.database.select(sql)
    except QueryRefused as refused:
        return Refusal(refused.why, _explain(refused), AskAgain("sql"))


@label("Show the rows and the query", zh="显示结果和查询语句")
def show_rows(found: Rows) -> Text:
    # As stored: left to itself, tabulate would round numbers and strip an id's zeros.
    cells = [["NULL" if cell is None else str(cell) for cell in row] for row in found.rows]
    table = tabulate(cells, found.columns, disable_numparse=True) if cells else None
    query = Text("Query: {sql}", zh="查询语句：{sql}")(sql=found.sql)
    return Text.join([table or Text("No rows match.", zh="没有符合条件的记录。"), query])


def _explain(refused: QueryRefused) -> Text:
    return _REFUSALS[refused.why](detail=refused.detail, schema=_SCHEMA)
