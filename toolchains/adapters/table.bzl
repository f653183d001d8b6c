"""Writes the table of nvcc's options as C. translate.c has its types."""

load("//toolchains/private:archs.bzl", "LAST_PORTABLE_ARCH")
load("//toolchains/private:nvcc_options.bzl", "CLANG_FLAGS_WITH_VALUE", "CLANG_PREFIXES", "HOST_ONLY_PREFIXES", "LANGUAGE_PREFIXES", "OPTIONS", "RDC_OPTIONS")

def _list(words):
    return "LIST(%s)" % ", ".join([json.encode(word) for word in words] + ["NULL"])

def _meanings(flags):
    """A null value stands for any."""
    rows = [(json.encode(value), words) for value, words in flags.items()] if type(flags) == "dict" else [("NULL", flags)]
    return "(const Meaning[]){%s{NULL, NULL}}" % "".join(["{%s, %s}, " % (value, _list(words)) for value, words in rows])

def _options_table_impl(ctx):
    lists = {
        "CLANG_FLAGS_WITH_VALUE": CLANG_FLAGS_WITH_VALUE,
        "CLANG_PREFIXES": CLANG_PREFIXES,
        "HOST_ONLY_PREFIXES": HOST_ONLY_PREFIXES,
        "LANGUAGE_PREFIXES": LANGUAGE_PREFIXES,
        "RDC_OPTIONS": RDC_OPTIONS,
    }
    lines = ["enum { LAST_PORTABLE_ARCH = %d };" % LAST_PORTABLE_ARCH]
    lines += ["static const List %s = %s;" % (name, _list(words)) for name, words in lists.items()]
    lines += ["static const Option OPTIONS[] = {"] + [
        "  {%s, VALUE_%s, {%s, %s}}," % (_list(option.names), (option.value or "none").upper(), _meanings(option.amd), _meanings(option.nvidia))
        for option in OPTIONS
    ] + ["};", ""]
    ctx.actions.write(ctx.outputs.out, "\n".join(lines))

options_table = rule(_options_table_impl, attrs = {"out": attr.output()})
