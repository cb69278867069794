"""The backend. It checks next to nothing, so that it hides no lost guard."""

STAFF = {"ann": ("sales", True), "bob": ("sales", False), "cy": ("legal", True)}
CEILING = 95


class Books:
    def __init__(self):
        self.done = []

    def person(self, name):
        return STAFF[name]

    def salary(self, name):
        self.done.append(f"read the salary of {name}")
        return 50_000

    def record(self, action, *details):
        """Enter it in the ledger."""
        if action == "pay" and details[1] == CEILING:
            raise ValueError("That amount is kept for audits.")
        self.done.append(" ".join(map(str, (action, *details))))
