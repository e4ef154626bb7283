#include "project/plan/compile_options.h"

#include "project/msbuild/document.h"

#include <optional>

namespace reamp::project {
namespace {

/// A value of a setting, the option of cl.exe that means the same, and reamp++'s flags for both.
struct Translation {
  std::string_view setting;
  std::string_view value;
  std::string_view option;
  std::string_view flags;
};

// clang-format off
constexpr Translation kTranslations[] = {
    {"Optimization", "Disabled", "Od", "-O0"},
    {"Optimization", "MinSpace", "O1", "-O2"},
    {"Optimization", "MaxSpeed", "O2", "-O2"},
    {"Optimization", "Full", "Ox", "-O2"},
    {"LanguageStandard", "stdcpp14", "std:c++14", "-std=gnu++14"},
    {"LanguageStandard", "stdcpp17", "std:c++17", "-std=gnu++17"},
    {"LanguageStandard", "stdcpp20", "std:c++20", "-std=gnu++20"},
    {"LanguageStandard", "stdcpp23", "std:c++23preview", "-std=gnu++23"},
    {"LanguageStandard", "stdcpplatest", "std:c++latest", "-std=gnu++23"},
    {"OpenMPSupport", "true", "openmp", "-fopenmp"},
    {"FloatingPointModel", "Precise", "fp:precise", ""},
    {"FloatingPointModel", "Fast", "fp:fast", "-fno-math-errno -ffp-contract=fast"},
    {"FloatingPointModel", "Strict", "fp:strict", ""},
    {"WarningLevel", "TurnOffAllWarnings", "w", "-w"},
    {"RuntimeLibrary", "MultiThreadedDebug", "MTd", "-D_DEBUG"},
    {"RuntimeLibrary", "MultiThreadedDebugDLL", "MDd", "-D_DEBUG"},
    {"", "", "J", "-funsigned-char -D_CHAR_UNSIGNED"},
    {"", "", "utf-8", ""},
#ifdef __x86_64__
    {"EnableEnhancedInstructionSet", "AdvancedVectorExtensions", "arch:AVX", "-mavx"},
    {"EnableEnhancedInstructionSet", "AdvancedVectorExtensions2", "arch:AVX2", "-march=x86-64-v3"},
    {"EnableEnhancedInstructionSet", "AdvancedVectorExtensions512", "arch:AVX512", "-march=x86-64-v4"},
#endif
};
// clang-format on

/// The words of a Windows command line.
std::vector<std::string> commandWords(std::string_view line) {
  std::vector<std::string> words(1);
  bool isQuoted = false;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line.substr(at, 2) == "\\\"")
      words.back() += line[++at];
    else if (line[at] == '"')
      isQuoted = !isQuoted;
    else if (isQuoted || std::isspace(line[at] & 0xff) == 0)
      words.back() += line[at];
    else
      words.emplace_back();
  }
  std::erase(words, "");
  return words;
}

class OptionTranslator {
public:
  OptionTranslator(const Item& source, const Project& project, std::set<std::string>& ignored, Notes& notes)
      : source_(source), settings_(source.metadata), project_(project), folder_(project.file.parent_path()),
        ignored_(ignored), notes_(notes) {}

  CompileOptions translate() {
    const std::string language = settings_.textOf("CompileAs");
    options_.isC = same(language, "CompileAsC") ||
                   (!same(language, "CompileAsCpp") && same(source_.file.extension().string(), ".c"));
    addProjectDefaults();
    for (const auto& [name, setting] : settings_)
      if (!settings_.textOf(name).empty() && !translateSetting(name, setting.place))
        ignored_.insert(name);
    for (const char* name : {"IncludePath", "ExternalIncludePath"})
      if (auto set = project_.properties.find(name); set != project_.properties.end())
        for (const std::string& entry : project_.properties.listOf(name))
          addIncludeFolder(entry, set->second.place);
    translateOptions();
    for (const std::string& name : forcedNames_)
      options_.forcedIncludes.push_back(findHeader(name, folder_).value_or(name));
    if (same(settings_.textOf("PrecompiledHeader"), "Use") && !options_.isC)
      usePrecompiledHeader();
    if (options_.isC)
      std::erase_if(options_.flags, [](const std::string& flag) { return flag.starts_with("-std="); });
    return std::move(options_);
  }

private:
  void addProjectDefaults() {
    const Settings& properties = project_.properties;
    if (std::string characters = properties.textOf("CharacterSet"); same(characters, "Unicode"))
      options_.definitions = {"UNICODE", "_UNICODE"};
    else if (same(characters, "MultiByte"))
      options_.definitions = {"_MBCS"};
    if (same(properties.textOf("ConfigurationType"), "DynamicLibrary"))
      options_.definitions.emplace_back("_WINDLL");
    bool isDebug = properties.isOn("UseDebugLibraries") || same(settings_.textOf("Optimization"), "Disabled");
    if (properties.isOn("UseDebugLibraries") && settings_.textOf("RuntimeLibrary").empty())
      options_.flags.emplace_back("-D_DEBUG");
    if (isDebug)
      options_.flags.emplace_back("-g");
    addFlags(isDebug ? "-O0" : "-O2");
#ifdef __x86_64__
    // Visual C++ takes the intrinsics of any instruction set without an option.
    addFlags("-march=x86-64-v2");
#endif
  }

  void addFlags(std::string_view flags) {
    for (const std::string& flag : entriesOf(flags, " ")) {
      for (std::string_view family : {"-O", "-std=", "-march=", "-D_DEBUG"})
        if (flag.starts_with(family))
          std::erase_if(options_.flags, [&](const std::string& old) { return old.starts_with(family); });
      options_.flags.push_back(flag);
    }
  }

  void addIncludeFolder(const std::string& entry, const Place& place) {
    std::filesystem::path folder = resolvePath(folder_, trimmed(entry, "\" "));
    if (!isThere(folder))
      notes_.add(place, "ignored the include folder '" + entry + "', which does not exist");
    else if (std::ranges::count(options_.includeFolders, folder) == 0)
      options_.includeFolders.push_back(folder);
  }

  void addDefinition(std::string definition) {
    if (definition.size() > 1 && definition.front() == '"' && definition.back() == '"')
      definition = definition.substr(1, definition.size() - 2);
    for (size_t at = definition.find("\\\""); at != std::string::npos; at = definition.find("\\\"", at + 1))
      definition.erase(at, 1);
    if (std::ranges::count(options_.definitions, definition) == 0)
      options_.definitions.push_back(std::move(definition));
  }

  bool translateSetting(const std::string& name, const Place& place) {
    for (const std::string& entry : settings_.listOf(name)) {
      if (same(name, "PreprocessorDefinitions"))
        addDefinition(entry);
      else if (same(name, "UndefinePreprocessorDefinitions"))
        options_.flags.push_back("-U" + entry);
      else if (same(name, "AdditionalIncludeDirectories"))
        addIncludeFolder(entry, place);
      else if (same(name, "ForcedIncludeFiles"))
        forcedNames_.push_back(entry);
    }
    for (const Translation& row : kTranslations) {
      if (same(row.setting, name) && same(row.value, settings_.textOf(name))) {
        addFlags(row.flags);
        return true;
      }
    }
    return isOneOf(name, {"PreprocessorDefinitions", "UndefinePreprocessorDefinitions",
                          "AdditionalIncludeDirectories", "ForcedIncludeFiles", "AdditionalOptions",
                          "CompileAs", "PrecompiledHeader", "PrecompiledHeaderFile", "ExcludedFromBuild",
                          "RuntimeLibrary", "OpenMPSupport"});
  }

  /// Only what is known reaches reamp++, since an option of its own could start a program.
  void translateOptions() {
    const std::vector<std::string> words = commandWords(settings_.textOf("AdditionalOptions"));
    for (size_t i = 0; i < words.size(); ++i) {
      const bool isOption = words[i].starts_with('/') || words[i].starts_with('-');
      const std::string option = isOption ? words[i].substr(1) : "?";
      auto valueAfter = [&](size_t length) {
        return option.size() > length || i + 1 == words.size() ? option.substr(length) : words[++i];
      };
      if (const auto* row = std::ranges::find(kTranslations, option, &Translation::option);
          row != std::end(kTranslations))
        addFlags(row->flags);
      else if (option.starts_with("FI"))
        forcedNames_.push_back(valueAfter(2));
      else if (option.starts_with('D'))
        addDefinition(valueAfter(1));
      else if (option.starts_with('U') && option.size() + words.size() - i > 2)
        options_.flags.push_back("-U" + valueAfter(1));
      else if (option.starts_with('I'))
        addIncludeFolder(valueAfter(1), settings_.at("AdditionalOptions").place);
      else if (option.starts_with("source-charset:"))
        options_.flags.push_back("-finput-charset=" + trimmed(option.substr(option.find(':')), ":."));
      else
        ignored_.insert(words[i]);
    }
    std::erase(options_.definitions, "");
  }

  std::optional<std::filesystem::path> findHeader(const std::string& name,
                                                  const std::filesystem::path& first) const {
    std::vector<std::filesystem::path> folders{first};
    std::ranges::copy(options_.includeFolders, std::back_inserter(folders));
    for (const std::filesystem::path& folder : folders)
      if (std::filesystem::path header = resolvePath(folder, name); isThere(header))
        return header;
    return std::nullopt;
  }

  /// Visual C++ finds the header from the file that creates it, and skips the line that includes it
  /// elsewhere.
  void usePrecompiledHeader() {
    const std::string given = settings_.textOf("PrecompiledHeaderFile");
    const std::string name = given.empty() ? "stdafx.h" : given;
    auto creator = std::ranges::find_if(project_.items, [&](const Item& item) {
      return same(item.metadata.textOf("PrecompiledHeader"), "Create") &&
             same(item.metadata.textOf("PrecompiledHeaderFile"), given);
    });
    const std::filesystem::path folder =
        creator == project_.items.end() ? folder_ : creator->file.parent_path();
    std::optional<std::filesystem::path> header = findHeader(name, folder);
    if (!header)
      return;
    if (findHeader(name, source_.file.parent_path()) != header)
      options_.includeFolders.push_back(folder);
    // Without a guard it would be read twice.
    const std::string text = readText(*header, source_.place, "");
    if (text.find("pragma once") != std::string::npos ||
        lowered(text).find("ifndef " + lowered(header->stem().string())) != std::string::npos)
      options_.precompiledHeader = *header;
  }

  const Item& source_;
  const Settings& settings_;
  const Project& project_;
  std::filesystem::path folder_;
  std::set<std::string>& ignored_;
  Notes& notes_;
  CompileOptions options_;
  std::vector<std::string> forcedNames_;
};

} // namespace

CompileOptions compileOptionsFor(const Item& source, const Project& project, std::set<std::string>& ignored,
                                 Notes& notes) {
  return OptionTranslator(source, project, ignored, notes).translate();
}

} // namespace reamp::project
