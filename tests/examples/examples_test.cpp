// The examples that take no input. Each checks itself; the figures here were worked out apart from them.
#include "run_example.h"

#include <gmock/gmock.h>

namespace {

using testing::EndsWith;
using testing::HasSubstr;

struct Example {
  const char* name;
  const char* evidence;
};

std::ostream& operator<<(std::ostream& out, const Example& example) {
  return out << example.name;
}

class Examples : public ExampleTest, public testing::WithParamInterface<Example> {};

TEST_P(Examples, GiveTheRightAnswer) {
  const Outcome outcome = run(GetParam().name);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.errors, "");
  EXPECT_THAT(outcome.output, HasSubstr(GetParam().evidence));
  EXPECT_THAT(outcome.output, EndsWith(": correct\n"));
}

TEST_P(Examples, ListTheDevicesWhenGivenAnUnknownOne) {
  const Outcome outcome = run(GetParam().name, {}, {"CPPAMP_DEFAULT_ACCELERATOR=abacus"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("abacus"));
  EXPECT_THAT(outcome.errors, HasSubstr("simd"));
}

const Example kExamples[] = {
    {"histogram", "\n10  125716 #"},         {"mandelbrot", "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"},
    {"matrix_product", "last element 155:"}, {"matrix_sum", "last element 629999.000001587:"},
    {"reduction", ", 499500000:"},           {"rotate", "samples, 0 differ"},
    {"doubling", "\n  10000000 "},           {"combine", "{6241, 1024}"},
    {"pipeline", "through 3 views"},         {"split_product", "last element 210:"},
};

INSTANTIATE_TEST_SUITE_P(, Examples, testing::ValuesIn(kExamples), testing::PrintToStringParamName());

} // namespace
