"""An installed PyTorch as a dependency of `cuda_library`. docs/pytorch.md describes it."""

_ASK = """
import importlib.util, os, runpy, sys, sysconfig
found = importlib.util.find_spec("torch") or sys.exit("it has no package torch")
folder = os.path.dirname(found.origin)
version = runpy.run_path(folder + "/version.py")
vendor = "amd" if version.get("hip") else "nvidia" if version.get("cuda") else sys.exit("its PyTorch is for no GPU")
print(folder, vendor, sysconfig.get_path("include"), sep="\\n")
"""

def _run(ctx, python, arguments, environment = {}):
    done = ctx.execute([python, "-B"] + arguments, environment = environment)
    if done.return_code:
        fail("crosswarp: @%s can't use %s: %s" % (ctx.name, python, done.stderr.strip()))
    return done.stdout

def _torch_repository_impl(ctx):
    python = ctx.attr.python or ctx.getenv("CROSSWARP_PYTHON") or "python3"
    ctx.getenv("PYTHONPATH")  # It may decide which PyTorch is found.
    folder, vendor, python_headers = _run(ctx, python, ["-c", _ASK]).splitlines()
    ctx.watch(folder + "/version.py")
    ctx.symlink(folder + "/include", "include")
    ctx.symlink(folder + "/lib", "lib")
    ctx.symlink(python_headers, "python_include")
    if vendor == "amd":
        package = ctx.path(Label("//:BUILD")).dirname.get_child("python")
        ctx.watch_tree(package)
        _run(ctx, python, ["-m", "crosswarp_torch", folder, "."], {"PYTHONPATH": str(package)})
    ctx.template("BUILD", Label("//toolchains/repos:torch.BUILD"), executable = False, substitutions = {
        "{setting}": str(Label("//:is_" + vendor)),
        "{suffix}": "hip" if vendor == "amd" else "cuda",
        "{vendor}": vendor,
    })

torch_repository = repository_rule(
    _torch_repository_impl,
    attrs = {"python": attr.string(doc = "The interpreter that has PyTorch. Else $CROSSWARP_PYTHON, or python3.")},
    configure = True,
)
