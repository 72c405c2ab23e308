"""The store, jobs and exports: where the computing packages meet a saved project."""
