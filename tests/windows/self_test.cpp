// The main function of reamp-self-test.exe. It starts itself once for each device, so that a driver's crash
// costs only that device's part of the report.
#include <amp.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <process.h>
#include <windows.h>

namespace {

const std::filesystem::path kReport = "reamp-self-test.txt";
const std::filesystem::path kRunningTest = "reamp-self-test.tmp";
constexpr int kMostFailuresShown = 10;
constexpr size_t kLongestMessage = 300;

template <class... Parts>
void report(const Parts&... parts) {
  std::ostringstream line;
  (line << ... << parts) << '\n';
  std::cout << line.str() << std::flush;
  if (!(std::ofstream(kReport, std::ios::app) << line.str()))
    throw std::runtime_error("cannot write " + kReport.string() + " in this folder");
}

class Reporter : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override {
    name_ = std::string(test.test_suite_name()) + "." + test.name();
    std::ofstream(kRunningTest) << name_;
  }

  void OnTestPartResult(const testing::TestPartResult& result) override {
    std::string text = std::string(result.summary()).substr(0, kLongestMessage);
    std::replace(text.begin(), text.end(), '\n', ' ');
    if (result.skipped())
      ++skips_[text];
    else if (result.failed() && name_ != std::exchange(lastFailed_, name_) &&
             ++failures_ <= kMostFailuresShown)
      report("  FAILED ", name_, ", line ", result.line_number(), ": ", text);
  }

  void OnTestProgramEnd(const testing::UnitTest& all) override {
    for (const auto& [reason, count] : skips_)
      report("  ", count, " skipped: ", reason);
    report("  ", all.successful_test_count(), " passed, ", all.failed_test_count(), " failed, ",
           all.skipped_test_count(), " skipped");
    std::filesystem::remove(kRunningTest);
  }

  std::string name_, lastFailed_;
  std::map<std::string, int> skips_;
  int failures_ = 0;
};

int testDefaultDevice(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Reporter);
  return RUN_ALL_TESTS();
}

bool testInNewProcess(const reamp_device_info& device) {
  report("\n", device.path, ": ", device.description, ", version ", device.version >> 16, ".",
         device.version & 0xffff);
  std::ofstream(kRunningTest) << "its start";
  std::wstring program(SHRT_MAX, 0);
  GetModuleFileNameW(nullptr, program.data(), SHRT_MAX);
  _putenv_s("CPPAMP_DEFAULT_ACCELERATOR", device.path);
  const intptr_t status = _wspawnl(_P_WAIT, program.c_str(), L"reamp-self-test", L"--one", nullptr);
  std::string unfinished;
  if (std::getline(std::ifstream(kRunningTest), unfinished) || (status != 0 && status != 1))
    report("  CRASHED with status 0x", std::hex, status & 0xffffffff, " in ",
           unfinished.empty() ? "its exit" : unfinished);
  std::filesystem::remove(kRunningTest);
  return status == 0 && unfinished.empty();
}

std::string systemName() {
  const HMODULE kernel = GetModuleHandleW(L"ntdll.dll");
  OSVERSIONINFOW version{};
  version.dwOSVersionInfoSize = sizeof version;
  reinterpret_cast<LONG (*)(OSVERSIONINFOW*)>(
      reinterpret_cast<void*>(GetProcAddress(kernel, "RtlGetVersion")))(&version);
  return (GetProcAddress(kernel, "wine_get_version") ? "Wine as Windows " : "Windows ") +
         std::to_string(version.dwMajorVersion) + "." + std::to_string(version.dwMinorVersion) + "." +
         std::to_string(version.dwBuildNumber);
}

/// It also reports why the other drivers are not usable.
std::vector<reamp_device*> findDevices() {
  constexpr size_t capacity = 64;
  size_t count = 0;
  reamp_driver_problem problems[capacity];
  reamp_driver_problems(problems, capacity, &count);
  for (size_t i = 0; i < std::min(count, capacity); ++i)
    report("No ", problems[i].driver, ": ", problems[i].reason);

  std::vector<reamp_device*> devices(capacity);
  if (reamp_device_list(REAMP_LIST_EVERYTHING, devices.data(), capacity, &count) != REAMP_OK)
    throw std::runtime_error(reamp_last_error());
  devices.resize(std::min(count, capacity));
  std::erase_if(devices, [](reamp_device* device) { return !reamp_device_get_info(device)->runs_kernels; });
  return devices;
}

int testDevices(const std::vector<std::string>& wanted) {
  std::vector<reamp_device*> devices;
  for (const std::string& path : wanted)
    if (reamp_device_find(path.c_str(), &devices.emplace_back()) != REAMP_OK)
      throw std::runtime_error(std::string(reamp_last_error()) + "\nusage: reamp-self-test [DEVICE...]");
  std::filesystem::remove(kReport);
  report("Reamp ", reamp_release(), " on ", systemName());
  if (wanted.empty())
    devices = findDevices();
  bool isSound = true;
  for (reamp_device* device : devices)
    isSound = testInNewProcess(*reamp_device_get_info(device)) && isSound;
  report(isSound ? "\nAll tests passed." : "\nSome tests FAILED.");
  std::cout << "This report is in " << std::filesystem::absolute(kReport).string() << '\n';
  return isSound ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) try {
  return argc == 2 && argv[1] == std::string("--one") ? testDefaultDevice(argc, argv)
                                                      : testDevices({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << "reamp-self-test: " << error.what() << '\n';
  return 2;
}
