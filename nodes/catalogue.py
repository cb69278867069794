"""What the shop sells, and its own texts."""

from decimal import Decimal

from gatewright import Context, Option, Refusal, Text, best_matches, label
from nodes.refusals import refusable
from nodes.wording import Line, Phrase, Record, article, bullets, money, named
from tools import Policy, Shop

MAX_LISTED = 15

WHICH_PRODUCT = Text("Which product do you mean?", zh="请问是哪件商品？")
WHICH_TOPIC = Text("Which of these is your question about?", zh="请问您想了解哪方面的规定？")
SEARCH_WORDS = Text("What is wanted, if said", zh="想找的商品（如已提到）")


class Listing(Record, frozen=True):
    product_id: str
    name: Phrase
    words: tuple[str, ...]
    lowest_price: Decimal | None


@label("List the products", zh="列出商品")
def list_products(context: Context[Shop]) -> list[Listing]:
    glossary = context.tools.glossary()
    return [
        Listing(
            product_id=product.product_id,
            name=named([product.name], glossary),
            words=glossary.words(product.name),
            lowest_price=min((v.price for v in product.variants if v.available), default=None),
        )
        for product in context.tools.products()
    ]


def product_option(listing: Listing) -> Option:
    if listing.lowest_price is None:
        shown = Text("{name}, sold out", zh="{name}，暂时缺货")
    else:
        shown = Text("{name}, from {price}", zh="{name}，{price} 起")(
            price=money(listing.lowest_price)
        )
    return Option(listing.product_id, shown(name=listing.name.text), listing.words)


@label("Show what fits", zh="展示相关商品")
def describe_matches(listings: list[Listing], query: str | None) -> Text:
    everything = [product_option(listing) for listing in listings]
    matches = best_matches(query or "", everything)
    heading = Text("Here is what we have:", zh="为您找到以下商品：")
    if query and not matches:
        heading = Text(
            "I can't tell which of our products you mean. We sell:",
            zh="不确定您指的是哪件商品。我们在售的有：",
        )
    found = matches or everything
    lines = [heading, *(Text("- {one}")(one=option.label) for option in found[:MAX_LISTED])]
    if len(found) > MAX_LISTED:
        lines.append(
            Text("…and {count} more.", zh="……另有 {count} 件。")(count=len(found) - MAX_LISTED)
        )
    return Text.join(lines)


@label("Look up the product", zh="查询商品")
@refusable
def look_up_product(context: Context[Shop], listing: Listing) -> list[Line] | Refusal:
    product, glossary = context.tools.product(listing.product_id), context.tools.glossary()
    in_stock = (variant for variant in product.variants if variant.available)
    return [article(product.name, product.product_id, one, glossary).line for one in in_stock]


@label("Show its variants", zh="展示款式和价格")
def describe_product(listing: Listing, in_stock: list[Line]) -> Text:
    if not in_stock:
        return Text("{name} is sold out just now.", zh="{name}暂时缺货。")(name=listing.name.text)
    heading = Text("{name}, in stock:", zh="{name}有以下现货：")(name=listing.name.text)
    return Text.join([heading, *bullets(in_stock)])


@label("Read the shop's policies", zh="读取店铺规定")
def list_policies(context: Context[Shop]) -> list[Policy]:
    return list(context.tools.policies())


def policy_option(policy: Policy) -> Option:
    return Option(policy.topic, Phrase(**policy.title).text, policy.keywords)


@label("Quote the policy", zh="引用规定")
def quote_policy(policy: Policy) -> Text:
    return Phrase(**policy.text).text
