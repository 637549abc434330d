"""The treatment of each SUMO option. The first group with a matching pattern applies."""

from enum import Enum, auto
from fnmatch import fnmatchcase


class Treatment(Enum):
    SETTING = auto()
    """Passed to SUMO unchanged."""
    INPUT = auto()
    """Files that SUMO reads: resolved, hashed and sent to cluster nodes."""
    OUTPUT = auto()
    """Files that SUMO writes: redirected into the output directory."""
    OVERRULED = auto()
    """Dropped."""
    REFUSED = auto()
    """A boolean option that must be false."""


_GROUPS = (
    # The mesoscopic model has no vehicle positions or stop line queues.
    (Treatment.REFUSED, "mesosim"),
    # The seed, and the reproducibility of an episode.
    (Treatment.OVERRULED, "seed random threads device.rerouting.threads"),
    # Remote control and termination.
    (Treatment.OVERRULED, "remote-port num-clients keep-after-arrival max-num-teleports help version"),
    # The names, formats and units of the outputs that the metrics are read from.
    (
        Treatment.OVERRULED,
        "output-prefix output-suffix output.format human-readable-time precision write-metadata "
        "emissions.volumetric-fuel tripinfo-output tripinfo-output.write-unfinished tripinfo-output.write-undeparted "
        "vehroute-output.dua vehroute-output.skip-ptlines vehroute-output.intended-depart vehroute-output.incomplete",
    ),
    # Which vehicles appear in those outputs.
    (Treatment.OVERRULED, "device.tripinfo.* device.vehroute.*"),
    # Logging, which the warnings are read from, and schema validation, which needs the network.
    (
        Treatment.OVERRULED,
        "verbose print-options no-warnings aggregate-warnings language log.* duration-log.* no-step-log step-log.* "
        "xml-validation*",
    ),
    (
        Treatment.INPUT,
        "net-file route-files additional-files weight-files load-state *.input-file astar.* phemlight-path "
        "device.fcd-replay.files",
    ),
    (
        Treatment.OUTPUT,
        "*-output *.output netstate-dump log message-log error-log save-state.prefix save-state.files device.ssm.file "
        "device.toc.file pedestrian.jupedsim.wkt pedestrian.jupedsim.py",
    ),
    # The content of the outputs that the model configures.
    (Treatment.SETTING, "*-output.* netstate-dump.* save-state.* output.* precision.geo write-license"),
    # Time and loading.
    (Treatment.SETTING, "begin end step-length route-steps load-state.* weight-attribute junction-taz thread-rngs"),
    # Demand and insertion.
    (
        Treatment.SETTING,
        "scale scale-suffix max-num-vehicles max-num-persons max-depart-delay *-insert insertion-checks "
        "random-depart-offset extrapolate-departpos ignore-route-errors mapmatch.* use-stop-* ride.*",
    ),
    # Driving, junctions, signals and pedestrians.
    (
        Treatment.SETTING,
        "step-method.* lateral-resolution no-internal-links ignore-junction-blocker ignore-accidents collision.* "
        "intermodal-collision.* time-to-teleport* time-to-impatience waiting-time-memory startup-wait-threshold "
        "lanechange.* tls.* railsignal* slope-centered default.* overhead-wire.* emergencydecel.* parking.* "
        "pedestrian.* meso-*",
    ),
    # Routing and devices.
    (
        Treatment.SETTING,
        "routing-algorithm weights.* persontrip.* railway.* replay-rerouting phemlight-* device.* person-device.*",
    ),
)


def get_treatment(option: str) -> Treatment | None:
    """Return the treatment of the option with the main name `option`, or None if no group covers it."""
    for treatment, patterns in _GROUPS:
        if any(fnmatchcase(option, pattern) for pattern in patterns.split()):
            return treatment
    return None
