"""The explicit keywords of the public functions."""

import inspect
from dataclasses import fields
from importlib import import_module

import pytest

import traffic_rl
from traffic_rl.env.options import LayoutOptions
from traffic_rl.errors import InputError


def get_api_function(name):
    return getattr(import_module(f"traffic_rl.api.{name}"), name)


def test_every_exported_name_resolves():
    assert traffic_rl.__all__ == list(traffic_rl._PUBLIC_MODULES)
    assert all(callable(getattr(traffic_rl, name)) for name in traffic_rl.__all__)


@pytest.mark.parametrize("name", ["evaluate", "run", "stress", "watch"])
def test_unknown_keyword_raises_input_error_with_suggestion(name):
    with pytest.raises(InputError, match=r"no option 'min_gren'\. Did you mean 'min_green'\? The options are .*begin"):
        get_api_function(name)("junction", min_gren=7)


@pytest.mark.parametrize("name", ["evaluate", "run", "stress", "watch"])
def test_every_layout_option_is_a_keyword(name):
    parameters = inspect.signature(get_api_function(name)).parameters
    assert {field.name for field in fields(LayoutOptions)} <= parameters.keys()
