"""What the repository rules use to look for tools, and to link their files in."""

def output_of(ctx, *command):
    result = ctx.execute(command)
    if result.return_code != 0:
        fail("crosswarp: `%s` failed:\n%s" % (" ".join([str(word) for word in command]), result.stderr))
    return result.stdout.strip()

def first_with(ctx, folders, file):
    """Returns the first of the folders that holds the file, or None."""
    found = [folder for folder in folders if folder and ctx.path("%s/%s" % (folder, file)).exists]
    return str(ctx.path(found[0]).realpath) if found else None

def under(roots, folders):
    return ["%s/%s" % (root, folder) for root in roots if root for folder in folders]

def prefix_of(ctx, program):
    path = ctx.which(program)
    return str(path.realpath.dirname.dirname) if path else None

def labelled_folders(ctx, label):
    """Returns the folder of a label's package and those in it, since archives often have one folder at the top."""
    package = ctx.path(str(ctx.path(label)).removesuffix("/" + label.name)).realpath
    return [str(package)] + sorted([str(entry) for entry in package.readdir() if entry.is_dir])

def given_folders(ctx, tool, variable):
    """Returns where the user has said that a tool is.

    Args:
        ctx: the context of a rule with the attributes TOOL, for labels, and TOOL_path.
        tool: such as "llvm".
        variable: the environment variable that stands for TOOL_path.

    Returns:
        A list of folders, which is empty if the search is to decide.
    """
    labels, path = getattr(ctx.attr, tool), getattr(ctx.attr, tool + "_path")
    if labels and path:
        fail("crosswarp: give %s or %s_path, not both" % (tool, tool))
    if labels:
        return [folder for label in (labels if type(labels) == "list" else [labels]) for folder in labelled_folders(ctx, label)]
    path = path or ctx.os.environ.get(variable)
    if path and not path.startswith("/"):
        path = "%s/%s" % (ctx.workspace_root, path)
    if path and not ctx.path(path).exists:
        fail("crosswarp: %s_path (or $%s) is %s, which does not exist" % (tool, variable, path))
    return [path] if path else []

def link_in(ctx, folder, names, into):
    for name in names:
        if folder and ctx.path("%s/%s" % (folder, name)).exists:
            ctx.symlink("%s/%s" % (folder, name), "%s/%s" % (into, name))

def header_number(ctx, path, macro):
    lines = [[word for word in line.split(" ") if word] for line in ctx.read(path).splitlines() if macro in line]
    values = [words[2] for words in lines if words[:2] == ["#define", macro]]
    return int(values[0]) if values else fail("crosswarp: %s does not define %s" % (path, macro))

def loaded_from(ctx, prefix, files):
    """Returns the shared libraries under a prefix that some files load, as paths from there."""
    lines = [line for file in files for line in ctx.execute(["ldd", file]).stdout.splitlines()]
    paths = [ctx.path(line.strip().rpartition(" (")[0].partition(" => ")[2]) for line in lines if " => /" in line]
    return {str(path).removeprefix(prefix + "/"): None for path in paths if str(path).startswith(prefix + "/")}.keys()

def write_facts(ctx, facts):
    ctx.file("facts.bzl", "".join(["%s = %r\n" % fact for fact in facts.items()]), executable = False)
