"""The catalogue of claims from the Watermelon Book."""
