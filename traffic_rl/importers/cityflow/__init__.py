"""The roadnet and flow files of the CityFlow simulator."""
