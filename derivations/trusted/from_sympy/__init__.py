"""Reading a claim that is written in SymPy."""
