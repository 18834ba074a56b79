"""What builds the site and measures the library."""
