from gatewright import Text, Workflow
from nodes import catalogue
from nodes.slots import Query
from workflows.examples import examples

flow = Workflow(
    "product_search",
    title=Text("Find a product", zh="查找商品"),
    use_when="The user looks for something to buy, or asks for a recommendation or a price.",
    not_when="They ask about an order, or for one product's variants.",
    examples=examples("product_search"),
)

query = flow.optional("query", Query, label=catalogue.SEARCH_WORDS)
flow.reply(catalogue.describe_matches, flow.read(catalogue.list_products), query)
