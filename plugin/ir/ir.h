// What nearly every pass uses.
#pragma once
#include "plugin/ir/attributes.h"
#include "plugin/ir/values.h"
#include "plugin/ir/walks.h"
