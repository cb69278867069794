"""Run one workflow on LangGraph."""
