#include "project/writers/cmake_writer.h"

#include "project/words.h"

#include <array>

namespace reamp::project {
namespace {

using CmakeWords = std::vector<std::string>;

bool isPlainInCmake(char character) {
  return std::isalnum(character & 0xff) != 0 ||
         std::string_view("_./+-=:").find(character) != std::string_view::npos;
}

/// Text that stays itself, also where CMake looks for lists and generator expressions.
std::string cmakeText(std::string_view text, std::string_view before = "") {
  if (before.empty() && !text.empty() && std::ranges::all_of(text, isPlainInCmake))
    return std::string(text);
  std::string quoted = "\"" + std::string(before);
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) == "$<")
      quoted += "$<1:$>";
    else if (text[at] == ';')
      quoted += "\\;";
    else
      quoted += std::string_view("\\\"$").find(text[at]) == std::string_view::npos
                    ? std::string{text[at]}
                    : std::string{'\\', text[at]};
  }
  return quoted + "\"";
}

std::string identifierOf(std::string name) {
  std::ranges::replace_if(
      name, [](char each) { return !isPlainInCmake(each) || each == '/' || each == ':' || each == '='; },
      '_');
  return name;
}

/// The three kinds of setting that both a target and a file can have.
struct CmakeSettings {
  CmakeWords definitions;
  CmakeWords includeFolders;
  CmakeWords options;
};

constexpr std::array kCmakeSettings = {
    std::tuple{&CmakeSettings::definitions, "target_compile_definitions", "COMPILE_DEFINITIONS"},
    std::tuple{&CmakeSettings::includeFolders, "target_include_directories", "INCLUDE_DIRECTORIES"},
    std::tuple{&CmakeSettings::options, "target_compile_options", "COMPILE_OPTIONS"}};

class CmakeWriter {
public:
  CmakeWriter(const Plan& plan, std::filesystem::path folder, const CmakeWords& options)
      : plan_(plan), folder_(std::move(folder)), options_(options) {
    for (const Product& product : plan.products) {
      std::string name = identifierOf(product.name);
      while (std::ranges::count(names_, name) != 0 ||
             isOneOf(name, {"all", "clean", "help", "install", "test"}))
        name += '_';
      names_.push_back(name);
    }
  }

  std::string write() {
    auto hasC = [](const Product& product) {
      return std::ranges::any_of(product.sources, [](const Source& source) { return source.options.isC; });
    };
    text_ = "cmake_minimum_required(VERSION 3.21)\nproject(" + identifierOf(plan_.file.stem()) +
            " LANGUAGES " + (std::ranges::any_of(plan_.products, hasC) ? "C " : "") +
            "CXX)\n\nfind_package(Reamp REQUIRED)\n";
    if (std::ranges::count(plan_.products, ProductKind::SharedLibrary, &Product::kind) != 0)
      text_ += "set(CMAKE_POSITION_INDEPENDENT_CODE ON)\n";
    for (size_t number = 0; number < names_.size(); ++number)
      addProduct(plan_.products[number], names_[number]);
    return std::move(text_);
  }

private:
  void addCommand(const std::string& start, const CmakeWords& words) {
    constexpr size_t longestLine = 100;
    if (words.empty())
      return;
    bool fits = start.size() + joined(words, " ").size() < longestLine;
    text_ += start + (fits ? " " : "\n  ") + joined(words, fits ? " " : "\n  ") + ")\n";
  }

  std::string relative(const std::filesystem::path& path) const { return path.lexically_proximate(folder_); }

  std::string absolute(const std::filesystem::path& path, const std::string& before = "") const {
    return path.is_absolute() ? cmakeText(relative(path), before + "${CMAKE_CURRENT_SOURCE_DIR}/")
                              : cmakeText(before + path.string());
  }

  CmakeSettings settingsOf(const CompileOptions& options, bool hasSharedHeader) const {
    CmakeSettings settings;
    for (const std::string& definition : options.definitions) {
      // CMake drops a definition that has parameters or a '#'.
      if (definition.find_first_of("(#") == std::string::npos)
        settings.definitions.push_back(cmakeText(definition));
      else
        settings.options.push_back(cmakeText("-D" + definition));
    }
    for (const std::filesystem::path& folder : options.includeFolders)
      settings.includeFolders.push_back(absolute(folder));
    if (!hasSharedHeader && !options.precompiledHeader.empty())
      settings.options.push_back(absolute(options.precompiledHeader, "--include="));
    for (const std::filesystem::path& forced : options.forcedIncludes)
      settings.options.push_back(absolute(forced, "--include="));
    for (const CmakeWords* flags : {&options.flags, &options_})
      for (const std::string& flag : *flags)
        settings.options.push_back(cmakeText(flag));
    return settings;
  }

  /// What all files have goes to the target, and the rest to each file.
  void addSettings(const Product& product, const std::string& name) {
    const std::filesystem::path header = sharedHeaderOf(product);
    std::vector<CmakeSettings> all;
    all.reserve(product.sources.size());
    for (const Source& source : product.sources)
      all.push_back(settingsOf(source.options, !header.empty()));
    for (auto [member, command, property] : kCmakeSettings) {
      auto allHave = [&, member = member](const std::string& word) {
        return std::ranges::all_of(
            all, [&](const CmakeSettings& each) { return std::ranges::count(each.*member, word) != 0; });
      };
      CmakeWords shared;
      std::ranges::copy_if(all.front().*member, std::back_inserter(shared), allHave);
      addCommand(std::string(command) + "(" + name + " PRIVATE", shared);
      for (size_t number = 0; number < all.size(); ++number) {
        CmakeWords own;
        std::ranges::copy_if(all[number].*member, std::back_inserter(own),
                             [&](const std::string& word) { return std::ranges::count(shared, word) == 0; });
        addCommand("set_property(SOURCE " + cmakeText(relative(product.sources[number].file)) + " PROPERTY " +
                       property,
                   own);
      }
    }
    if (!header.empty())
      addCommand("target_precompile_headers(" + name + " PRIVATE", {cmakeText(relative(header))});
  }

  /// The precompiled header, if every file but the one that creates it has the same settings.
  static std::filesystem::path sharedHeaderOf(const Product& product) {
    for (const Source& source : product.sources)
      if (!source.options.precompiledHeader.empty())
        return std::ranges::all_of(product.sources,
                                   [&](const Source& other) {
                                     return other.options == source.options ||
                                            same(other.file.stem().string(),
                                                 source.options.precompiledHeader.stem().string());
                                   })
                   ? source.options.precompiledHeader
                   : "";
    return {};
  }

  void addProduct(const Product& product, const std::string& name) {
    CmakeWords sources;
    for (const Source& source : product.sources)
      sources.push_back(cmakeText(relative(source.file)));
    text_ += "\n";
    addCommand(product.kind == ProductKind::Program
                   ? "add_executable(" + name
                   : "add_library(" + name +
                         (product.kind == ProductKind::StaticLibrary ? " STATIC" : " SHARED"),
               sources);
    text_ += "reamp_enable(" + name + " MSVC)\n";
    for (size_t number = 0; number < sources.size(); ++number) {
      const Source& source = product.sources[number];
      if (source.file.extension() != (source.options.isC ? ".c" : ".cpp"))
        addCommand("set_property(SOURCE " + sources[number] + " PROPERTY LANGUAGE",
                   {source.options.isC ? "C" : "CXX"});
    }
    addSettings(product, name);
    CmakeWords libraries;
    for (size_t library : product.libraries)
      libraries.push_back(names_[library]);
    for (const std::filesystem::path& file : product.prebuilt)
      libraries.push_back(absolute(file));
    if (product.usesOpenMp)
      libraries.emplace_back("-l:libomp.so.5");
    addCommand("target_link_libraries(" + name + " PRIVATE", libraries);
  }

  const Plan& plan_;
  std::filesystem::path folder_;
  const CmakeWords& options_;
  CmakeWords names_;
  std::string text_;
};

} // namespace

std::string cmakeLists(const Plan& plan, const std::filesystem::path& folder,
                       const std::vector<std::string>& options) {
  return CmakeWriter(plan, folder, options).write();
}

} // namespace reamp::project
