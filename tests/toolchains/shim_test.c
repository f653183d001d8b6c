// The checks of the C shim hold when they should.
#include "gpus/gpus.h"
#include "tests/support/test.h"

TEST(Shim, ChecksHold) {
  const Gpu *gpu = gpu_named("gfx942");
  if (!EXPECT_TRUE(gpu)) return;
  EXPECT_EQ(gpu->wave_size, 64);
  EXPECT_STREQ(gpu->name, "gfx942");
  EXPECT_CONTAINS(gpu->name, "942");
  EXPECT_FALSE(gpu_named("gfx0"));
}

// support.sh runs these, and expects each to fail.
TEST(DISABLED_Shim, True) { EXPECT_TRUE(gpu_named("gfx0")); }
TEST(DISABLED_Shim, False) { EXPECT_FALSE(gpu_named("gfx942")); }
TEST(DISABLED_Shim, Equal) { EXPECT_EQ(-1, 0xffffffff); }
TEST(DISABLED_Shim, Near) { EXPECT_NEAR(__builtin_nan(""), 0, 1); }
TEST(DISABLED_Shim, String) { EXPECT_STREQ("gfx942", "gfx94"); }
TEST(DISABLED_Shim, Contains) { EXPECT_CONTAINS(NULL, ""); }
