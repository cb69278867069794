"""The router that needs no key and no download: it learns from the workflows' own examples."""

from gatewright.routing.embedded.router import EmbeddedRouter

__all__ = ["EmbeddedRouter"]
