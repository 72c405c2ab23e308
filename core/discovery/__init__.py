"""From vectors to a map, an epsilon curve, clusters, categories and their summaries."""
