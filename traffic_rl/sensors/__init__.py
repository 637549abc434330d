"""Detection models and faults: everything that a controller may know of the traffic."""
