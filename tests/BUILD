# Tests live in the packages below, and use the macros of defs.bzl.
