// An internal header of the toolkit that programs include for CUDA's qualifiers.
#pragma once
#include <crosswarp/qualifiers.h>
