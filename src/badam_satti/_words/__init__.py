"""What players read: messages, and the catalogues that translate them."""
