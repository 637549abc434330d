"""Import of OpenStreetMap files."""
