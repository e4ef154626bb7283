#pragma once

#include "project/plan/plan.h"

#include <map>

namespace reamp::project {

struct NinjaSettings {
  std::filesystem::path compiler;
  std::filesystem::path folder;               ///< Where Ninja runs.
  std::vector<std::string> options;           ///< The user's own, for each run of the compiler.
  std::vector<std::filesystem::path> outputs; ///< For each product.
};

/// The name of a product's file.
std::string fileNameOf(const Product& product, bool isForWindows);

/// `build.ninja`, `compile_commands.json` and what they need, by their paths in the folder.
std::map<std::filesystem::path, std::string> ninjaFiles(const Plan& plan, const NinjaSettings& settings);

} // namespace reamp::project
