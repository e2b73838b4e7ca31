"""Analysis for reviews, hints and the analysis board, and the words for a mistake."""
