// Hands the tests and checks of test.h to GoogleTest.
#include "tests/support/test.h"
#include <cinttypes>
#include <cmath>
#include <cstdarg>
#include <cstring>
#include <gtest/gtest.h>

namespace {
class CTest : public testing::Test {
public:
  explicit CTest(void (*body)()) : body(body) {}
  void TestBody() override { body(); }

private:
  void (*body)();
};
} // namespace

void test_register(const char *file, int line, const char *suite, const char *name, void (*body)()) {
  testing::RegisterTest(suite, name, nullptr, nullptr, file, line, [body] { return new CTest(body); });
}

bool test_check(const char *file, int line, bool held, const char *format, ...) {
  if (held) return true;
  char message[4096];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  ADD_FAILURE_AT(file, line) << message;
  return false;
}

bool test_equal(const char *file, int line, const char *text, uint64_t got, uint64_t want) {
  return test_check(file, line, got == want, "%s is %" PRId64 " (%#" PRIx64 "), not %" PRId64 " (%#" PRIx64 ")", text,
                    got, got, want, want);
}

bool test_near(const char *file, int line, const char *text, double got, double want, double tolerance) {
  return test_check(file, line, got == want || std::fabs(got - want) <= tolerance, "%s is %.17g, not %.17g", text, got,
                    want);
}

bool test_string(const char *file, int line, const char *text, const char *got, const char *want, bool whole) {
  if (!got) return test_check(file, line, false, "%s is null", text);
  if (whole) return test_check(file, line, strcmp(got, want) == 0, "%s is \"%s\", not \"%s\"", text, got, want);
  return test_check(file, line, strstr(got, want), "%s is \"%s\", which lacks \"%s\"", text, got, want);
}

int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  if (testing::UnitTest::GetInstance()->total_test_count() != 0) return RUN_ALL_TESTS();
  fputs("no TEST was linked in\n", stderr);
  return 1;
}
