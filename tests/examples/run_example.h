#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

struct Outcome {
  int status = -1; ///< The exit status, or 128 plus the signal that ended the program.
  std::string output;
  std::string errors;
};

std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, const std::string& bytes);

/// Found relative to the test program, so that both can move together.
std::filesystem::path examplesFolder();

/// Runs examples in a temporary folder, on the device that the environment names.
class ExampleTest : public testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  /// `settings` are NAME=VALUE, added to the environment.
  Outcome run(const std::string& example, const std::vector<std::string>& arguments = {},
              const std::vector<std::string>& settings = {}) const;

  std::filesystem::path file(const std::string& name) const { return folder_ / name; }

private:
  std::filesystem::path folder_;
};
