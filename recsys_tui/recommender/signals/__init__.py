"""The terms of a score. Each gives every film a value, and can attribute it to evidence."""
