// Where the words of a tile are in a wave, and the code that takes them from one layout to another.
//
// A word has a position, which is a number made of the fields below. In every layout, each bit of the position is one
// bit of the lane's number or one bit of the word's slot in its lane. So a layout is two short lists of bits.
#pragma once
#include "plugin/matrix/tiles.h"

// LINE is the row of A or of a sum, or the column of B. ALONG is the word along k, or the column of a sum.
enum { LINE = 1, LINE_BITS = 4, ALONG = LINE << LINE_BITS, SECOND_WARP = ALONG << 4 };
enum { MAX_LANE_BITS = 6, MAX_LANES = 1 << MAX_LANE_BITS, MAX_SLOT_BITS = 4, MAX_SLOTS = 1 << MAX_SLOT_BITS };

typedef struct {
  uint16_t lane[MAX_LANE_BITS]; // 0 where lanes hold copies.
  uint16_t slot[MAX_SLOT_BITS]; // Ends at the first 0.
} Layout;

// What one lane holds. A word that no one will look at is NULL.
typedef struct {
  Value at[MAX_SLOTS];
} Words;

unsigned slot_count(const Layout *layout);
unsigned position_at(const Layout *layout, unsigned lane, unsigned slot);
unsigned lane_holding(const Layout *layout, unsigned position);
unsigned slot_holding(const Layout *layout, unsigned position);

// NVIDIA's layouts, as tiles.h describes them.
Layout cuda_factor_layout(const Unit *unit, bool is_double, unsigned depth_blocks);
Layout cuda_sum_layout(const Unit *unit, Element sum);

// A number for each lane of a wave.
typedef struct {
  int32_t at[MAX_LANES];
} LaneTable;

// Whether each bit of the lane's number adds its own amount, or flips its own bits. Only such a table can be built.
bool is_regular(const Unit *unit, const LaneTable *table);
Value build_table(Unit *unit, const LaneTable *table);
// The same less the number of lane 0, which the caller adds. The table must be one of sums.
bool is_additive(const Unit *unit, const LaneTable *table);
Value build_table_part(Unit *unit, const LaneTable *table);

// What `value` is in the lanes that the table names, which must be running. It is a number or a pointer.
Value build_lane_read(Unit *unit, Value value, const LaneTable *sources);

// All the lanes that hold the tile in either layout must be running.
Words build_layout_change(Unit *unit, const Layout *from, const Layout *to, Words words);
