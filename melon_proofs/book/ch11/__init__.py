"""Chapter 11: feature selection and sparse learning."""
