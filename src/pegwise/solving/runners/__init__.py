"""Where the pieces of a proof run: on threads, or on a Dask cluster."""
