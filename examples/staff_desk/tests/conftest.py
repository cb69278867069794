import pytest
import staff_desk
from staff_desk.sample.company import create_company
from staff_desk.sample.mail_sink import MailSink
from staff_desk.sample.stock_server import StockServer
from staff_desk.tools import TABLES, Systems
from staff_desk.tools.database import Database
from staff_desk.tools.mail import Mailer
from staff_desk.tools.stock import StockApi

from gatewright.testing import Dialogue


@pytest.fixture
def company(tmp_path):
    (tmp_path / "company").mkdir()
    return create_company(tmp_path / "company" / "company.db")


@pytest.fixture
def sink():
    with MailSink() as sink:
        yield sink


@pytest.fixture
def supplier():
    with StockServer() as server:
        yield server


@pytest.fixture
def seconds():
    """Each system's time limit. A test that waits for it to pass sets a short one."""
    return 30


@pytest.fixture
def systems(company, sink, supplier, seconds):
    return Systems(
        Database(company, frozenset(TABLES), seconds=seconds),
        Mailer("127.0.0.1", sink.port, seconds),
        StockApi(supplier.url, seconds),
    )


# In place of the plugin's, which loads the project at pytest's root: that may be the order desk.
@pytest.fixture
def assistant(request, systems, clock, tmp_path):
    model = request.getfixturevalue("router") if "router" in request.fixturenames else "embedded"
    settings = {"tools": systems, "db": tmp_path / "state.db", "model": model, "clock": clock}
    with staff_desk.assistant(**settings) as assistant:
        yield assistant


@pytest.fixture
def dialogue(assistant):
    return Dialogue(assistant, roles=["analyst", "staff", "buyer"])
