// What to build, in the terms of reamp++. All paths are absolute, and no text is quoted or escaped.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reamp::project {

inline const std::string kWindowsTarget = "x86_64-w64-mingw32";

struct CompileOptions {
  std::vector<std::string> definitions; ///< `NAME` or `NAME=value`.
  std::vector<std::filesystem::path> includeFolders;
  std::vector<std::filesystem::path> forcedIncludes;
  std::vector<std::string> flags;
  std::filesystem::path precompiledHeader; ///< It comes before the file's own text.
  bool isC = false;

  bool operator==(const CompileOptions&) const = default;
};

struct Source {
  std::filesystem::path file;
  CompileOptions options;
};

enum class ProductKind { Program, StaticLibrary, SharedLibrary };

struct Product {
  std::string name; ///< Unique in the plan, and safe as the name of a file.
  ProductKind kind = ProductKind::Program;
  std::vector<Source> sources;
  std::vector<size_t> libraries; ///< Places in the plan, those that its libraries need included.
  std::vector<std::filesystem::path>
      prebuilt; ///< Libraries and objects for this system that the project names.
  std::vector<std::string> windowsLibraries; ///< As the linker's -l takes them.
  bool usesOpenMp = false;
  bool hasWindows = false; ///< And so no console.
};

struct Plan {
  std::filesystem::path file;
  std::string configuration; ///< Such as `Release|x64`.
  bool isForWindows = false;
  std::vector<Product> products;
};

} // namespace reamp::project
