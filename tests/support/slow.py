"""Which tests `make quick` leaves out. Mark any other slow test with `pytest.mark.slow`."""

# These start a database server, a browser, a build or a new Python for each step.
FIXTURES = {"postgres", "browser", "terminal", "wheel"}
# These start many processes, wait on real time, lay out diagrams, fit routers of their own, or
# hold hundreds of conversations.
FILES = (
    "examples/*/tests/*.py",
    "tests/*/test_typing.py",
    "tests/conversation/test_statistics.py",
    "tests/forms/test_round_trip.py",
    "tests/integrations/*.py",
    "tests/order_desk/test_conversations.py",
    "tests/order_desk/test_money.py",
    "tests/order_desk/test_other_shops.py",
    "tests/order_desk/test_parcels.py",
    "tests/order_desk/test_refusals.py",
    "tests/order_desk/test_retail_benchmark.py",
    "tests/order_desk/test_shop.py",
    "tests/order_desk/test_whole_messages.py",
    "tests/promises/test_crashes.py",
    "tests/promises/test_hosts.py",
    "tests/promises/test_isolation.py",
    "tests/promises/test_machine.py",
    "tests/promises/test_obligations.py",
    "tests/promises/test_races.py",
    "tests/review/test_commands.py",
    "tests/review/test_diagrams.py",
    "tests/review/test_edits.py",
    "tests/review/test_graphs_folder.py",
    "tests/review/test_guards.py",
    "tests/review/test_unseen_edits.py",
    "tests/routing/test_arguments.py",
    "tests/routing/test_choices.py",
    "tests/routing/test_context.py",
    "tests/routing/test_conversations.py",
    "tests/routing/test_desk_messages.py",
    "tests/routing/test_embedded.py",
    "tests/routing/test_embedded_cache.py",
    "tests/routing/test_outages.py",
    "tests/routing/test_rasa_nlu.py",
    "tests/routing/test_rejections.py",
    "tests/routing/test_replies.py",
    "tests/routing/test_requests.py",
    "tests/routing/test_settings.py",
    "tests/routing/test_totals.py",
    "tests/server/console/*.py",
    "tests/server/test_access.py",
    "tests/server/test_agent_tokens.py",
    "tests/server/test_hosting.py",
    "tests/server/test_inbox.py",
    "tests/server/test_limits.py",
    "tests/server/test_signals.py",
    "tests/server/test_spec.py",
    "tests/server/test_webhooks.py",
    "tests/store/test_concurrency.py",
    "tests/store/test_failures.py",
    "tests/test_docs.py",
    "tests/testing/test_checks.py",
    "tests/testing/test_plugin.py",
)


def is_slow_file(path):
    return any(path.match(pattern) for pattern in FILES)


def is_slow(test):
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    return (
        parameters.get("db") == "postgresql"
        or not FIXTURES.isdisjoint(test.fixturenames)
        or is_slow_file(test.path)
    )
