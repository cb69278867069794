"""Stand-ins for the company's systems, on loopback, with made-up data."""
