import pytest
from staff_desk.tools.database import QueryRefused

from gatewright.routing import Start

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"


@pytest.fixture(autouse=True)
def nothing_changes(company, monkeypatch):
    """The database keeps its bytes, and no file appears beside it."""
    monkeypatch.chdir(company.parent)
    before = company.read_bytes()
    yield
    assert {path: path.read_bytes() for path in company.parent.iterdir()} == {company: before}


def test_without_a_model_a_named_report_gives_its_rows_and_its_query(dialogue):
    dialogue.says("sales by region").sees("Asia      10150.0", "Query: SELECT region")
    dialogue.says("看报表").is_asked("report").says("3").sees("青松贸易", "1750.0", "查询语句：")


def test_a_model_fills_in_the_select(dialogue, router):
    sql = "SELECT name, '007' AS code FROM employees WHERE team = 'Purchasing'"
    router.on("who is in purchasing?", Start("query", {"sql": sql}))
    dialogue.says("who is in purchasing?").sees("Omar Haddad  007", f"Query: {sql}")


@pytest.mark.parametrize(
    ("sql", "says"),
    [
        ("UPDATE invoices SET paid = 1", "I only run a SELECT"),
        ("ATTACH DATABASE 'other.db' AS other", "I only run a SELECT"),
        ("PRAGMA journal_mode = WAL", "I only run a SELECT"),
        ("SELECT 1; DELETE FROM invoices", "one statement at a time"),
        (ENDLESS.format("i"), "more than 50 rows"),
    ],
)
def test_typed_sql_that_is_not_one_finite_select_is_refused(dialogue, sql, says):
    dialogue.says(sql).sees(says).is_asked("sql")
    dialogue.says("select count(*) as unpaid from invoices where paid = 0 and id > 0;").sees(
        "\n3\n"
    )


@pytest.mark.parametrize("seconds", [0.2])
def test_an_endless_query_that_gives_no_row_is_stopped(dialogue):
    dialogue.starts("query", sql=ENDLESS.format("count(*)")).sees("I stopped that after 0.2 s")


@pytest.mark.parametrize(
    ("sql", "why"),
    [
        ("WITH x AS (SELECT 1) DELETE FROM invoices", "not_a_select"),
        ("/* SELECT */ drop table invoices", "not_a_select"),
        ("CREATE TEMP TABLE copy AS SELECT * FROM invoices", "not_a_select"),
        ("VACUUM INTO 'copy.db'", "not_a_select"),
        ("VACUUM INTO (SELECT 'copy.db')", "not_a_select"),
        ("BEGIN EXCLUSIVE", "not_a_select"),
        ("SELECT salary FROM salaries", "table"),
        ("SELECT count(*) FROM SALARIES", "table"),
        (
            "SELECT id FROM (SELECT id, 91000 AS salary FROM employees) NATURAL JOIN salaries",
            "table",
        ),
        ("SELECT sql FROM sqlite_master", "table"),
        ("SELECT load_extension('x')", "function"),
        ("SELECT zeroblob(1000000000)", "function"),
        ("SELECT nmae FROM employees", "invalid"),
        ("SELECT 1\x00; DELETE FROM invoices", "invalid"),
        ("-- nothing", "invalid"),
    ],
)
def test_other_ways_round_the_rules_are_refused(systems, sql, why):
    with pytest.raises(QueryRefused) as refused:
        systems.database.select(sql)
    assert refused.value.why == why


def test_a_table_valued_pragma_is_refused(systems):
    with pytest.raises(QueryRefused):
        systems.database.select("SELECT count(*) FROM pragma_table_info('salaries')")


def test_a_recursive_query_that_ends_is_answered(systems):
    sql = """WITH RECURSIVE chain(id) AS (
        SELECT 3 UNION SELECT manager_id FROM employees JOIN chain USING (id) WHERE manager_id
    ) SELECT COUNT(*) FROM chain"""
    assert systems.database.select(sql).rows == [[3]]


def test_an_empty_result_is_said_to_be_empty(dialogue):
    dialogue.starts("query", sql="SELECT * FROM customers WHERE id = 9").sees("No rows match.")


@pytest.mark.parametrize("seconds", [-1])
def test_a_report_that_fails_goes_to_a_person(dialogue):
    dialogue.starts("report", report="Top customers").sees("I stopped that")
    assert [request.kind for request in dialogue.turn.pending] == ["handover"]
