// Texture and surface objects (PTX ISA, 9.7.10 and 9.7.11), through the functions that CUDA C++ uses for them.
#include "plugin/ptx/operation/operands.h"

#define SURFACES "1d|2d|3d|a1d|a2d"
#define TEXTURES SURFACES "|cube|acube"

// As intrinsics/texture numbers shapes: the dimensions, or 4 for a cube.
static const struct {
  unsigned shape, axes;
  bool is_layered;
} GEOMETRIES[] = {{1, 1, false}, {2, 2, false}, {3, 3, false}, {1, 1, true}, {2, 2, true}, {4, 3, false}, {4, 3, true}};

typedef struct {
  Value axes[3], layer;
} Position;

// A layer comes first, and coordinates beyond the last axis are padding.
static bool read_position(Op *op, Type type, Position *position) {
  Unit *u = op->unit;
  unsigned axes = GEOMETRIES[which(op, TEXTURES)].axes, first = GEOMETRIES[which(op, TEXTURES)].is_layered;
  if (lane_count(LLVMTypeOf(op->b)) < first + axes) return refuse(op, "it takes %u coordinates", first + axes);
  position->layer = first ? lane_of(u, op->b, 0) : const_i32(u, 0);
  for (unsigned i = 0; i < 3; i++)
    position->axes[i] = i < axes ? reinterpret(u, lane_of(u, op->b, first + i), type) : LLVMConstNull(type);
  return true;
}

static Value lower_texture(Op *op) {
  Unit *u = op->unit;
  Type texel = LLVMVectorType(u->i32, 4);
  bool is_fetch = !is_float_type(op->match.types[1]);
  Position at;
  if (!read_position(op, is_fetch ? u->i32 : u->f32, &at)) return NULL;
  op->predicate = LLVMConstAllOnes(u->i1); // No texture is sparse, so every texel is resident.
  if (is_fetch) return build_call(u, "__crosswarp_texture_fetch_any", texel, VALUES(op->a, at.axes[0]));
  int channel = which(op, "r|g|b|a");
  if (channel >= 0)
    return build_call(u, "__crosswarp_texture_gather", texel,
                      VALUES(op->a, at.axes[0], at.axes[1], const_i32(u, (unsigned)channel)));
  Value shape = const_i32(u, GEOMETRIES[which(op, TEXTURES)].shape), level = op->c ? op->c : LLVMConstNull(u->f32);
  return build_call(u, "__crosswarp_texture_sample_any", texel,
                    VALUES(op->a, shape, at.axes[0], at.axes[1], at.axes[2], at.layer, level));
}

// With .zero, a place outside the surface has no address.
static Value lower_surface(Op *op) {
  Unit *u = op->unit;
  const Slot *data = op->c ? &op->match.sources[2] : &op->match.result;
  Type type = data->lanes > 1 ? LLVMVectorType(llvm_type(u, op->type), data->lanes) : llvm_type(u, op->type);
  unsigned size = op->type->bits / 8 * data->lanes;
  Position at;
  if (size > 16) return refuse(op, "a surface is accessed at most 128 bits at a time");
  if (!read_position(op, u->i32, &at)) return NULL;
  Value z = has(op, "3d") ? at.axes[2] : at.layer, mode = const_i32(u, (unsigned)which(op, "zero|clamp|trap"));
  Value address = build_call(u, "__crosswarp_surface_address", pointer_type(u, SPACE_GENERIC),
                             VALUES(op->a, at.axes[0], at.axes[1], z, const_i32(u, size), mode));
  Value result = build_variable(u, op->frame->function, type);
  LLVMBuildStore(u->builder, LLVMConstNull(type), result);
  Guard guard = begin_guard(op->frame, LLVMBuildIsNotNull(u->builder, address, ""));
  LLVMBuildStore(u->builder, op->c ? op->c : LLVMBuildLoad2(u->builder, type, address, ""), op->c ? address : result);
  end_guard(op->frame, guard);
  return LLVMBuildLoad2(u->builder, type, result, "");
}

#define TEXEL " v4 u32|s32|f32"
#define DATA " [v2|v4] b8|" BITS " trap|clamp|zero"

static const Form FORMS[] = {
    {"tex [base] 1d" TEXEL " s32", "vector T +pred", "object, coordinates", lower_texture, 0},
    {"tex [base] " TEXTURES TEXEL " f32", "vector T +pred", "object, coordinates", lower_texture, 0},
    {"tex level " TEXTURES TEXEL " f32", "vector T +pred", "object, coordinates, f32", lower_texture, 0},
    {"tld4 r|g|b|a 2d" TEXEL " f32", "vector T +pred", "object, coordinates", lower_texture, 0},
    {"suld b " SURFACES " [ca|cs]" DATA, "wider vector T", "object, coordinates", lower_surface, 0},
    {"sust b " SURFACES " [wb|cs]" DATA, "", "object, coordinates, wider vector T", lower_surface, 0},
};

const Family PTX_TEXTURES = FAMILY("Textures and surfaces", FORMS);
