// The main function of every device test. A test that quietly ran on another device would prove nothing.
#include <amp.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <string>

namespace {

class RequestedDevice : public testing::Environment {
  void SetUp() override {
    const char* requested = std::getenv("CPPAMP_DEFAULT_ACCELERATOR");
    if (requested == nullptr)
      return;
    const std::wstring path(requested, requested + std::strlen(requested));
    ASSERT_EQ(concurrency::accelerator().get_device_path(), concurrency::accelerator(path).get_device_path());
  }
};

} // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::AddGlobalTestEnvironment(new RequestedDevice);
  return RUN_ALL_TESTS();
}
