"""The `Controller` protocol, the registry of built-in controllers, and their implementations."""
