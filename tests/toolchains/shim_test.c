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
