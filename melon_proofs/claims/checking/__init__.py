"""Setting a claim's statements against the judge and its witnesses."""
