exports_files(glob([
    "*.c",
    "*.ld",
    "*.sh",
]))
