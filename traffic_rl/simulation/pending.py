"""The routes of vehicles that are waiting to enter the network."""

from functools import cache
from itertools import pairwise

from traffic_rl.simulation.simulator import Simulation


def read_pending_routes(simulation: Simulation) -> dict[str, tuple[str, ...]]:
    """Return the complete route of each vehicle in the insertion queue, by vehicle id. Call it after the last step.

    SUMO routes a trip only when it can insert it. Until then its route lists only its origin, its via
    edges and its destination, so the gaps are filled here with SUMO's router.
    """
    sumo = simulation.sumo
    lanes = simulation.scenario.network.lanes

    @cache
    def expand_route(waypoints: tuple[str, ...], vehicle_type: str) -> tuple[str, ...]:
        edges = list(waypoints[:1])
        for origin, destination in pairwise(waypoints):
            edges += sumo.simulation.findRoute(origin, destination, vehicle_type).edges[1:]
        return tuple(edges)

    routes = {}
    for vehicle_id in sumo.simulation.getPendingVehicles():
        route = tuple(sumo.vehicle.getRoute(vehicle_id))
        if not sumo.vehicle.isRouteValid(vehicle_id):
            route = expand_route(route, sumo.vehicle.getTypeID(vehicle_id))
        routes[vehicle_id] = tuple(edge for edge in route if f"{edge}_0" in lanes)  # Without traffic zone connectors.
    return routes
