[
    alias(
        name = name,
        actual = "@crosswarp//toolchains:" + name,
        visibility = ["//visibility:public"],
    )
    for name in [
        "aarch64",
        "archs",
        "cc_host_compile_flags_to_skip",
        "compiler",
        "compiler_is_clang",
        "compiler_is_nvcc",
        "copts",
        "enable",
        "exec_platform",
        "host_copts",
        "is_enabled",
        "is_valid_toolchain_found",
        "rules_are_enabled",
        "runtime",
        "toolchain_type",
        "valid_toolchain_is_configured",
        "version",
    ]
]
