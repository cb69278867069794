"""The sample database. `salaries` is there so that there is a table to keep out of."""

import sqlite3
from contextlib import closing
from pathlib import Path

_SCRIPT = """
CREATE TABLE employees (
    id INTEGER PRIMARY KEY, login TEXT UNIQUE, name TEXT, email TEXT, team TEXT, manager_id INTEGER
);
INSERT INTO employees VALUES
    (1, 'ann', 'Ann Berg', 'ann@example.com', 'Management', NULL),
    (2, 'li', '李明', 'li@example.com', 'Sales', 1),
    (3, 'demo', 'Demo User', 'demo@example.com', 'Sales', 2),
    (4, 'omar', 'Omar Haddad', 'omar@example.com', 'Purchasing', 1);

CREATE TABLE salaries (id INTEGER PRIMARY KEY, salary INTEGER);
INSERT INTO salaries VALUES (1, 91000), (2, 72000), (3, 58000), (4, 64000);

CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, region TEXT);
INSERT INTO customers VALUES
    (1, 'Alder Books', 'Europe'), (2, '青松贸易', 'Asia'),
    (3, 'Cedar Clinic', 'Americas'), (4, 'Dune Cycles', 'Europe');

CREATE TABLE invoices (
    id INTEGER PRIMARY KEY, customer_id INTEGER, issued_on TEXT, amount REAL, paid INTEGER
);
INSERT INTO invoices VALUES
    (1001, 1, '2026-07-03', 1200.5, 1), (1002, 2, '2026-07-21', 8400, 1),
    (1003, 3, '2026-08-09', 640.25, 0), (1004, 4, '2026-09-14', 2300, 1),
    (1005, 2, '2026-10-02', 1750, 0), (1006, 1, '2026-10-30', 980, 0);
"""


def create_company(path: Path) -> Path:
    with closing(sqlite3.connect(path)) as db:
        db.executescript(_SCRIPT)
    return path
