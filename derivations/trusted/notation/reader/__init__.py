"""The reader: tokens become a tree, and the tree becomes a term once every name has a type. Start with `reading`."""
