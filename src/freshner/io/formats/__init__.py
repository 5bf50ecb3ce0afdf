"""One module for each format. `io.format_table` lists them."""
