// Finds clang, and spells what the plugin's passes for modules ask of its command line.
#pragma once
#include "toolchains/adapters/words.h"

// Starts the name of each section in which a program keeps an object or an archive of relocatable device code.
#define KEPT_INPUT ".crosswarp.input."

// A variable of the environment, unless it is empty.
const char *setting(const char *name, const char *otherwise);
const char *llvm_folder(void);
// Dies if LLVM's folder lacks it.
const char *llvm_program(const char *name);
// Clang with one of the tree's config files, such as "link.cfg", and none of its own.
Words clang_with(const char *prefix, const char *config);

// An option of the plugin's, for the compile alone. The device link would not know it.
Words plugin_option(const char *name, const char *value);
// Makes a compile for the device write what stands in for PTX, and no other file. If it `goes_on`, it also finds the
// errors that loading that would.
Words save_module_flags(const char *path, bool goes_on);
