"""The file formats of Empire. `table` lists them, and `recognisers` tells them apart."""
