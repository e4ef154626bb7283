// The main function of every device test. A test that quietly ran on another device would prove nothing.
#include <amp.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <string>

namespace {

std::wstring variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? std::wstring(value, value + std::strlen(value)) : L"";
}

class RequestedDevice : public testing::Environment {
  void SetUp() override {
    const std::wstring path = variable("CPPAMP_DEFAULT_ACCELERATOR");
    if (path.empty())
      return;
    const concurrency::accelerator device;
    ASSERT_EQ(device.get_device_path(), concurrency::accelerator(path).get_device_path());
    if (path != L"simd")
      return;
    ASSERT_PRED_FORMAT2(testing::IsSubstring, variable("REAMP_SIMD_LEVEL"), device.get_description());
    if (variable("REAMP_SEPARATE_MEMORY") == L"1")
      ASSERT_PRED_FORMAT2(testing::IsSubstring, L"separate memory", device.get_description());
  }
};

} // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::AddGlobalTestEnvironment(new RequestedDevice);
  return RUN_ALL_TESTS();
}
