"""GAF, GPAD and GPI files, and GO's rules for what they hold."""
