"""Tools for developers. ./dev runs them."""
