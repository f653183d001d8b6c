"""Rules for the command-line settings."""

SettingInfo = provider("The value of a setting.", fields = ["value"])

def _choice_flag_impl(ctx):
    if ctx.build_setting_value not in ctx.attr.values:
        fail("crosswarp: --%s is '%s', not one of %s" % (ctx.label, ctx.build_setting_value, ", ".join(ctx.attr.values)))
    return [SettingInfo(value = ctx.build_setting_value)]

def _flag_impl(ctx):
    return [SettingInfo(value = ctx.build_setting_value)]

choice_flag = rule(_choice_flag_impl, attrs = {"values": attr.string_list()}, build_setting = config.string(flag = True))
list_flag = rule(_flag_impl, build_setting = config.string_list(flag = True))
