"""Textual widgets that draw replies and turn keys into intents. They never change the chat."""
