exports_files(glob([
    "*.ld",
    "*.sh",
]))
