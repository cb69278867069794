"""Draw a workflow as SVG, PNG, Graphviz source, Mermaid or text."""
