"""Finding tables by mDNS."""
