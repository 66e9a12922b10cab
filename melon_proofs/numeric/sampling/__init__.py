"""Drawing points that meet a problem's conditions."""
