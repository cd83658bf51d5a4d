"""Sources in, a built library out: MovieLens, omdb.org, the film notes and downloads."""
