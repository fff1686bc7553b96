"""What the methods of calculus share: regions, derivatives, bounds on functions, and the search for a sign."""
