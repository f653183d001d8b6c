"""Rules for the command-line settings."""

load(":archs.bzl", "check_gpu", "parse_archs")

SettingInfo = provider("The value of a setting.", fields = ["value"])

def _flag_impl(ctx):
    return [SettingInfo(value = ctx.build_setting_value)]

def _choice_flag_impl(ctx):
    if ctx.build_setting_value not in ctx.attr.values:
        fail("crosswarp: --%s is '%s', not one of %s" % (ctx.label, ctx.build_setting_value, ", ".join(ctx.attr.values)))
    return _flag_impl(ctx)

def _repeated_flag_impl(ctx):
    return [SettingInfo(value = [value for value in ctx.build_setting_value if value])]

def _gpus_flag_impl(ctx):
    for name in ctx.build_setting_value:
        check_gpu(name, "--%s" % ctx.label)
    return [SettingInfo(value = {name: None for name in ctx.build_setting_value}.keys())]

def _archs_flag_impl(ctx):
    return [SettingInfo(value = parse_archs(ctx.build_setting_value, "--%s" % ctx.label))]

archs_flag = rule(_archs_flag_impl, build_setting = config.string(flag = True))
bool_flag = rule(_flag_impl, build_setting = config.bool(flag = True))
choice_flag = rule(_choice_flag_impl, attrs = {"values": attr.string_list()}, build_setting = config.string(flag = True))
gpus_flag = rule(_gpus_flag_impl, build_setting = config.string_list(flag = True))
repeated_flag = rule(_repeated_flag_impl, build_setting = config.string(flag = True, allow_multiple = True))
string_flag = rule(_flag_impl, build_setting = config.string(flag = True))

def either_setting(name, first, second):
    """A setting that holds where one of two others does."""
    native.alias(name = name, actual = select({first: first, "//conditions:default": second}))

def both_settings(name, first, second):
    native.alias(name = name, actual = select({first: second, "//conditions:default": first}))

# One GPU of each wave size.
DEFAULT_GPUS = ["gfx942", "gfx1100"]
