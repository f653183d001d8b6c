// The bitcode library inside the plugin.
#pragma once

extern const char library_start[], library_end[];
