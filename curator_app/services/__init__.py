"""Web clients. Nothing else in the product uses the network."""
