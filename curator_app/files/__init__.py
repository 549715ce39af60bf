"""Where the product's own files live, and how they are read and written."""
