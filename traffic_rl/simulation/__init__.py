"""The only code that imports libsumo: a running simulation, and one reader for each SUMO output."""
