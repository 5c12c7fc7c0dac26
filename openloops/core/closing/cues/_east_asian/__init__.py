"""What the tables for Chinese, Japanese and Korean share: their rules, and how to word them."""
