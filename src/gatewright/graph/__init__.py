"""Define a workflow and prove it. No I/O and no LangGraph."""
