"""What people read and type: texts, consent, and naming an option in words."""
