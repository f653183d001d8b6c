__version__, cuda, hip, rocm = "2.12.0+rocm7.2", None, "7.2.1", "7.2.0"
