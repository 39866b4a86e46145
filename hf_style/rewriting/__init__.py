"""`Rewriter`, its engines and the file formats that it rewrites."""
