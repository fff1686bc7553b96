"""The number of models, nets, Lemma B.2 and the scalar steps in the proof of Theorem B.1."""
