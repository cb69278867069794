"""Gatewright inside a LangGraph program: as a graph, or as an agent's tools."""

from gatewright.integrations.langgraph.graph import as_graph
from gatewright.integrations.langgraph.tools import as_tools

__all__ = ["as_graph", "as_tools"]
