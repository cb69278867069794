"""The order desk for `langgraph dev`, which brings its own checkpointer."""

import workflows
from gatewright.integrations.langgraph import as_graph

graph = as_graph(workflows.assistant(), identify=lambda config: {"user": "demo"})
