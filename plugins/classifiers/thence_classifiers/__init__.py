"""What is fitted: weighters and classifiers."""
