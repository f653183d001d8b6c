// The families of the table, and what is refused with a reason. A row always wins.
#include "plugin/ptx/families.h"

extern const Family PTX_INTEGERS, PTX_BITS, PTX_VIDEO, PTX_FLOATS, PTX_COMPARISONS, PTX_CONVERSIONS, PTX_MEMORY,
    PTX_TEXTURES, PTX_WARP, PTX_MATRICES, PTX_BARRIERS, PTX_CONTROL;

const Family *const PTX_FAMILIES[] = {
    &PTX_INTEGERS,    &PTX_BITS,    &PTX_VIDEO,    &PTX_FLOATS, &PTX_COMPARISONS,
    &PTX_CONVERSIONS, &PTX_MEMORY,  &PTX_TEXTURES, &PTX_WARP,   &PTX_MATRICES,
    &PTX_BARRIERS,    &PTX_CONTROL, NULL,
};

#define NEWER "it needs sm_90 or later, and has no translation for AMD GPUs; guard it with __CUDA_ARCH__ >= 900"

const Unsupported PTX_UNSUPPORTED[] = {
    {".block_scale|.kind::f8f6f4|.kind::mxf8f6f4|.kind::mxf4|.kind::mxf4nvf4", NEWER},
    {"wgmma|tcgen05|stmatrix|tensormap|setmaxnreg|multimem|mapa|getctarank|griddepcontrol|clusterlaunchcontrol", NEWER},
    {".cluster|.shared::cluster|.bulk|.expect_tx|.complete_tx|.mbarrier_init|.oob|.rs|.f32x2|.b128|.v8", NEWER},
    {".tensormap|.e2m1x2|.e2m3x2|.e3m2x2|.ue8m0x2", NEWER},
    {".proxy", "AMD GPUs have no proxies; use a plain fence"},
    {"tex|tld4|txq|istypep|suld|sust|sured|suq",
     "this use of a texture or surface is not supported in PTX; use the functions of CUDA C++"},
    {"call|.param", "calls and parameters are not supported in PTX; make the call in C++"},
    {"pmevent", "AMD GPUs have no such counters; remove it"},
    {NULL, NULL},
};
