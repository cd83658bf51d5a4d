"""Put films, picks, tastes and viewers into lines."""
