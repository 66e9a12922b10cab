"""Working an expression out. Nothing here is trusted: the judge checks each line."""
