"""Export, import or reset the shop in the SQLite file that SHOP_DB names (default shop.db)."""

import argparse
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tools.shop import ShopDataError, SqliteShop, read_folder


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.shop", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("export", help="print users, orders and products as one JSON object")
    importing = commands.add_parser("import", help="add or replace records, all or none")
    importing.add_argument("folder", type=Path, help="holds users.json, orders.json, products.json")
    commands.add_parser("reset", help="delete everything and restore the demo data")
    arguments = parser.parse_args()

    with closing(SqliteShop()) as shop:
        try:
            if arguments.command == "export":
                print(json.dumps(shop.export(), indent=2))
            elif arguments.command == "import":
                data = read_folder(arguments.folder)
                shop.load(data)
                counts = ", ".join(f"{len(records)} {kind}" for kind, records in data.items())
                print(f"Imported {counts} into {shop.path}.")
            else:
                shop.reset()
                print(f"Restored the demo data in {shop.path}.")
        except ShopDataError as error:
            sys.exit(f"{error} Nothing was changed.")
        except sqlite3.Error as error:
            sys.exit(f"Cannot use the shop at {shop.path}: {error}. Check SHOP_DB.")


if __name__ == "__main__":
    main()
