"""Starts a Vendure to try things on, and gives it products and orders. `make vendure` runs it."""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

from vendure_desk.api import OR_ERROR, AdminApi, Api

SERVER = Path(__file__).parents[1] / "server"
CUSTOMER = "demo@example.com"
PRICES = {"Headphones": 29900, "Reading Lamp": 4500, "Standing Desk": 80000}
_ADDRESS = {
    "streetLine1": "48 Juniper Way",
    "city": "Portland",
    "province": "OR",
    "postalCode": "97205",
    "countryCode": "US",
}


class Sandbox:
    def __init__(self, url: str) -> None:
        self.url = url
        self.admin = AdminApi(url, "superadmin", "superadmin")
        self._variants = {name: self._add_product(name, price) for name, price in PRICES.items()}
        self._shipping = self.admin.call("query { shippingMethods { items { id } } }")["items"][0]

    def place_order(self, email: str, product: str, *, refunds: str = "Settled") -> str:
        """Buy it as a guest, through the shop's own checkout. Returns the order's code.

        `refunds` is what the pretend payment provider will answer to one: see server.js.
        """
        payment = {"method": "card", "metadata": {"refunds": refunds}}
        shop = Api(f"{self.url}/shop-api")
        customer = {"emailAddress": email, "firstName": "Demo", "lastName": "Customer"}
        steps: list[tuple[str, str, object]] = [
            ("addItemToOrder(productVariantId: $it, quantity: 1)", "ID!", self._variants[product]),
            ("setCustomerForOrder(input: $it)", "CreateCustomerInput!", customer),
            ("setOrderShippingAddress(input: $it)", "CreateAddressInput!", _ADDRESS),
            ("setOrderShippingMethod(shippingMethodId: [$it])", "ID!", self._shipping["id"]),
            ("transitionOrderToState(state: $it)", "String!", "ArrangingPayment"),
            ("addPaymentToOrder(input: $it)", "PaymentInput!", payment),
        ]
        with shop.http:
            for call, kind, value in steps:
                query = (
                    f"mutation($it: {kind}) {{ {call} {{ ... on Order {{ code }} {OR_ERROR} }} }}"
                )
                order = shop.call(query, it=value)
        return str(order["code"])

    def _add_product(self, name: str, price: int) -> str:
        named, slug = {"languageCode": "en", "name": name}, name.lower().replace(" ", "-")
        product = self.admin.call(
            "mutation($it: CreateProductInput!) { createProduct(input: $it) { id } }",
            it={"translations": [named | {"slug": slug, "description": ""}]},
        )
        (variant,) = self.admin.call(
            "mutation($it: CreateProductVariantInput!) "
            "{ createProductVariants(input: [$it]) { id } }",
            it={
                "productId": product["id"],
                "sku": slug,
                "price": price,
                "trackInventory": "FALSE",
                "translations": [named],
            },
        )
        return str(variant["id"])


@contextmanager
def running(port: int = 0) -> Iterator[tuple[Sandbox, subprocess.Popen[str]]]:
    """A new Vendure with products and no orders. Port 0 takes any free one."""
    command, pipe = ["node", "server.js", str(port)], subprocess.PIPE
    with subprocess.Popen(command, cwd=SERVER, stdin=pipe, stdout=pipe, text=True) as server:
        try:
            yield Sandbox(_address_of(server)), server
        finally:
            server.kill()


def _address_of(server: subprocess.Popen[str]) -> str:
    for line in server.stdout or ():
        if line.startswith("ready "):
            # Nobody may be left to read its log, and a full pipe would stop it.
            Thread(target=sys.stderr.writelines, args=[server.stdout], daemon=True).start()
            return line.split()[1]
        sys.stderr.write(line)
    raise RuntimeError("Vendure did not start. It needs Node.js 20 or later, and a free --port.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=3000)
    with suppress(KeyboardInterrupt), running(parser.parse_args().port) as (sandbox, server):
        for product in PRICES:
            print(f"{CUSTOMER} has order {sandbox.place_order(CUSTOMER, product)}: {product}")
        print(f"Vendure is at {sandbox.url}. Ctrl-C stops it, and it keeps nothing.", flush=True)
        server.wait()


if __name__ == "__main__":
    main()
