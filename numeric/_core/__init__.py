"""What every topic shares: input, families of models, linear algebra and progress."""
