"""What each command does. `table.py` lists them all."""
