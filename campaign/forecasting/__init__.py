"""Forecasts are worked out in a process of their own, so that the chat never waits for one."""
