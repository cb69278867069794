"""Staff requests as cards in a team chat: all that Slack and Feishu have in common."""
