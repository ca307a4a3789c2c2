"""Scores symsift against labelled profiles. data/corpus/README.md describes the labels and the measures."""
