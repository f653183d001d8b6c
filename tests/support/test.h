// GoogleTest for tests written in C. Each check returns whether it held, so `if (!EXPECT_TRUE(p)) return;` stops a
// test.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
void test_register(const char *file, int line, const char *suite, const char *name, void (*body)(void));
bool test_check(const char *file, int line, bool held, const char *format, ...) __attribute__((format(printf, 4, 5)));
bool test_equal(const char *file, int line, const char *text, uint64_t got, uint64_t want);
bool test_near(const char *file, int line, const char *text, double got, double want, double tolerance);
bool test_string(const char *file, int line, const char *text, const char *got, const char *want, bool whole);
#ifdef __cplusplus
}
#else
#define TEST(suite, name)                                                                                              \
  static void suite##_##name(void);                                                                                    \
  __attribute__((constructor)) static void register_##suite##_##name(void) {                                           \
    test_register(__FILE__, __LINE__, #suite, #name, suite##_##name);                                                  \
  }                                                                                                                    \
  static void suite##_##name(void)

// Takes a printf format and its arguments, for a check in a loop that must say which case failed.
#define EXPECT_THAT(condition, ...) test_check(__FILE__, __LINE__, (condition), __VA_ARGS__)
#define ADD_FAILURE(...) EXPECT_THAT(false, __VA_ARGS__)
#define EXPECT_TRUE(condition) EXPECT_THAT(condition, "%s is false", #condition)
#define EXPECT_FALSE(condition) EXPECT_THAT(!(condition), "%s is true", #condition)
#define EXPECT_EQ(got, want) test_equal(__FILE__, __LINE__, #got, (uint64_t)(got), (uint64_t)(want))
#define EXPECT_NEAR(got, want, tolerance) test_near(__FILE__, __LINE__, #got, got, want, tolerance)
#define EXPECT_STREQ(got, want) test_string(__FILE__, __LINE__, #got, got, want, true)
#define EXPECT_CONTAINS(got, part) test_string(__FILE__, __LINE__, #got, got, part, false)
#endif
