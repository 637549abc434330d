"""What is simulated: SUMO configurations, the road network, the catalogue and the generators."""
