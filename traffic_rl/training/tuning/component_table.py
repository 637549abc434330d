"""The rewards, observations, modules and RLlib settings that an experiment's trials can use."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace

from traffic_rl.training.components import UserComponents, load_user_components
from traffic_rl.training.tuning.experiment import Experiment
from traffic_rl.training.tuning.space import COMPONENT_KEYS, SettingValue, SettingValues, build_rllib_overrides

type _ComponentNames = tuple[str | None, ...]
"""The value of each of `COMPONENT_KEYS`, or None for the built-in one."""


class ComponentTable:
    """Loads the user's code on the driver, so that trials on other machines need not read its files.

    Raises:
        InputError: A file, a module or a name in `experiment` does not exist, or the user's code raises an exception.
    """

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        all_names = map(_get_component_names, self._iter_code_combinations())
        self._components = {names: _load_components(names) for names in all_names}

    def get_components(self, values: Mapping[str, SettingValue]) -> UserComponents:
        """Return the components of a trial, whose fixed and searched settings are `values`."""
        return replace(self._components[_get_component_names(values)], rllib=build_rllib_overrides(values))

    def list_variants(self) -> list[UserComponents]:
        """Return the components to validate: each combination of code, with each value and bound of each RLlib key."""
        space = self._experiment.space
        first_values = {name: dimension.values[0] for name, dimension in space.items()}
        changes = [{name: value} for name, dimension in space.items() for value in dimension.values[1:]]
        rllib_changes = [change for change in changes if build_rllib_overrides(change)]
        return [
            self.get_components(first_values | values | change)
            for values in self._iter_code_combinations()
            for change in ({}, *rllib_changes)
        ]

    def describe_code(self) -> dict[str, dict[str, str | None]]:
        """Return the source and the hash of each component, by its role and name, for the provenance."""
        return {
            f"{role} {names[COMPONENT_KEYS.index(role)]}": description
            for names, components in self._components.items()
            for role, description in components.describe_code().items()
        }

    def _iter_code_combinations(self) -> Iterator[SettingValues]:
        """Yield the fixed settings with each combination of the searched `COMPONENT_KEYS`."""
        space = self._experiment.space
        keys = [key for key in COMPONENT_KEYS if key in space]
        for combination in itertools.product(*(space[key].values for key in keys)):
            yield self._experiment.fixed | dict(zip(keys, combination, strict=True))


def _get_component_names(values: Mapping[str, SettingValue]) -> _ComponentNames:
    return tuple(str(values[key]) if key in values else None for key in COMPONENT_KEYS)


def _load_components(names: _ComponentNames) -> UserComponents:
    reward, observation, module = names
    return load_user_components(reward, observation, module)
