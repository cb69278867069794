"""What the shop sells, and its own texts."""

import re
import unicodedata
from decimal import Decimal

from gatewright import Context, Option, Text, best_matches, label
from nodes.wording import Line, Phrase, Record, article, bullets, money, named
from tools import Policy, Shop

MAX_LISTED = 15

WHICH_PRODUCT = Text("Which product do you mean?", zh="请问是哪件商品？")
WHICH_TOPIC = Text("Which of these is your question about?", zh="请问您想了解哪方面的规定？")
NO_PRODUCTS = Text("We have nothing on sale just now.", zh="目前没有在售的商品。")
NO_POLICIES = Text(
    "I have no policy to quote. Please ask for a person.", zh="暂时查不到相关规定，请回复“转人工”。"
)
SEARCH_WORDS = Text("What is wanted, if said", zh="想找的商品（如已提到）")
_FOUND = Text("Here is what we have:", zh="为您找到以下商品：")
_EVERYTHING = Text("Here is what we sell:", zh="本店在售的商品如下：")
_TOO_DEAR = Text(
    "There is none for {budget} or less. We have:", zh="没有 {budget} 以内的。在售的有："
)
_AMOUNT = r"(\d{1,3}(?:,\d{3})+|\d{1,9})(?!\d)"
_BUDGET = re.compile(
    rf"(?:under|below|less than|cheaper than|up to|at most|budget (?:is|of)"
    r"|不超过|低于|预算是?) ?\$?"
    rf"{_AMOUNT}(?! ?-?(?:inch|ml|[lg]b?\b|英?寸|毫?升))|{_AMOUNT} ?(?:美元|元|块钱?|刀)?以[内下]",
    re.IGNORECASE,
)


class Listing(Record, frozen=True):
    product_id: str
    name: Phrase
    words: tuple[str, ...]
    in_stock: tuple[Line, ...]


@label("List the products", zh="列出商品")
def list_products(context: Context[Shop]) -> list[Listing]:
    glossary = context.tools.glossary()
    return [
        Listing(
            product_id=product.product_id,
            name=named([product.name], glossary),
            words=glossary.words(product.name),
            in_stock=tuple(
                article(product.name, product.product_id, variant, glossary).line
                for variant in product.variants
                if variant.available
            ),
        )
        for product in context.tools.products()
    ]


def product_option(listing: Listing) -> Option:
    return Option(listing.product_id, _summary(listing), listing.words)


@label("Show what fits", zh="展示相关商品")
def describe_matches(listings: list[Listing], query: str | None) -> Text:
    if not listings:
        return NO_PRODUCTS
    keys = {option.key for option in best_matches(query or "", [*map(product_option, listings)])}
    found = [listing for listing in listings if listing.product_id in keys] or listings
    heading = _FOUND
    if (budget := _budget(query or "")) is not None:
        cheap = [fitting for listing in found if (fitting := _within(listing, budget)).in_stock]
        heading, found = (_FOUND, cheap) if cheap else (_TOO_DEAR(budget=money(budget)), found)
    elif not keys:
        heading = _EVERYTHING
    if heading is _FOUND and len(found) == 1:
        return describe_product(found[0])
    lines = [heading, *bullets(_summary(listing) for listing in found[:MAX_LISTED])]
    if len(found) > MAX_LISTED:
        more = Text(
            "…and {count} more. Ask for one by name.", zh="……另有 {count} 件，可按名称查询。"
        )
        lines.append(more(count=len(found) - MAX_LISTED))
    return Text.join(lines)


@label("Show its variants", zh="展示款式和价格")
def describe_product(listing: Listing) -> Text:
    if not listing.in_stock:
        return Text("{name} is sold out just now.", zh="{name}暂时缺货。")(name=listing.name.text)
    heading = Text("{name}, in stock:", zh="{name}有以下现货：")(name=listing.name.text)
    return Text.join([heading, *bullets(listing.in_stock)])


@label("Read the shop's policies", zh="读取店铺规定")
def list_policies(context: Context[Shop]) -> list[Policy]:
    return list(context.tools.policies())


def policy_option(policy: Policy) -> Option:
    return Option(policy.topic, Phrase(**policy.title).text, policy.keywords)


@label("Quote the policy", zh="引用规定")
def quote_policy(policy: Policy) -> Text:
    return Phrase(**policy.text).text


def _summary(listing: Listing) -> Text:
    if not listing.in_stock:
        return Text("{name}, sold out", zh="{name}，暂时缺货")(name=listing.name.text)
    lowest = money(min(line.price for line in listing.in_stock))
    return Text("{name}, from {price}", zh="{name}，{price} 起")(
        name=listing.name.text, price=lowest
    )


def _budget(query: str) -> Decimal | None:
    found = _BUDGET.search(unicodedata.normalize("NFKC", query))
    return Decimal((found[1] or found[2]).replace(",", "")) if found else None


def _within(listing: Listing, budget: Decimal) -> Listing:
    cheap = tuple(line for line in listing.in_stock if line.price <= budget)
    return listing.model_copy(update={"in_stock": cheap})
