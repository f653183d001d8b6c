"""The headers of the python3 on PATH."""

def _python_headers_impl(ctx):
    found = ctx.execute(["python3", "-c", "import sysconfig; print(sysconfig.get_path('include'))"])
    ctx.symlink(found.stdout.strip(), "include")
    ctx.file("BUILD", "\n".join([
        'load("@rules_cc//cc:defs.bzl", "cc_library")',
        'cc_library(name = "python_headers", hdrs = glob(["include/**/*.h"]), includes = ["include"], visibility = ["//visibility:public"])',
    ]))

python_headers = repository_rule(_python_headers_impl, configure = True)
