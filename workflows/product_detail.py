from gatewright import Text, Workflow
from nodes import catalogue
from workflows.examples import examples

flow = Workflow(
    "product_detail",
    title=Text("Product details", zh="商品详情"),
    use_when="The user asks which sizes, colours or other variants one product comes in.",
    not_when="They are browsing, or ask about an order.",
    examples=examples("product_detail"),
)

product = flow.choose(
    "product",
    flow.read(catalogue.list_products),
    catalogue.WHICH_PRODUCT,
    option=catalogue.product_option,
    none=catalogue.NO_PRODUCTS,
    limit=catalogue.MAX_LISTED,
    describe="The product by id or in words, e.g. desk lamp.",
)
flow.reply(catalogue.describe_product, product)
