#include "project/msbuild/evaluation.h"

#include "project/msbuild/conditions.h"
#include "project/msbuild/document.h"
#include "project/msbuild/wildcards.h"

#include <deque>
#include <optional>
#include <set>
#include <utility>

namespace reamp::project {
namespace {

constexpr size_t kDeepestNesting = 100;
constexpr size_t kMostItems = 100'000;
/// Of all that the evaluation looks up or copies, since each line could double a short text.
constexpr size_t kMostBytes = 256 << 20;

/// What Visual Studio and its toolset define. A folder of theirs gets a place where nothing exists.
constexpr std::string_view kToolset = "/<Visual Studio>/";
constexpr std::string_view kToolsetFolders[] = {
    "VCTargetsPath",     "UserRootDir",     "VCInstallDir",
    "VSInstallDir",      "DevEnvDir",       "WindowsSdkDir",
    "FrameworkSdkDir",   "VC_IncludePath",  "WindowsSDK_IncludePath",
    "MSBuildToolsPath",  "MSBuildBinPath",  "MSBuildExtensionsPath",
    "VCToolsInstallDir", "VCTargetsPath10", "VCTargetsPath11",
    "VCTargetsPath12",   "VCTargetsPath14", "DXSDK_DIR",
    "ProgramFiles"};
constexpr std::pair<const char*, const char*> kDefaultProperties[] = {
    {"OS", "Windows_NT"},
    {"VisualStudioVersion", "14.0"},
    {"MSBuildToolsVersion", "14.0"},
    {"ProjectName", "$(MSBuildProjectName)"},
    {"ProjectDir", "$(MSBuildProjectDirectory)/"},
    {"ProjectPath", "$(MSBuildProjectFullPath)"},
    {"ProjectFileName", "$(MSBuildProjectFile)"},
    {"SolutionDir", "$(ProjectDir)"},
    {"SolutionName", "$(ProjectName)"},
    {"ConfigurationName", "$(Configuration)"},
    {"PlatformName", "$(Platform)"},
    {"PlatformTarget", "$(Platform.Replace('Win32', 'x86'))"},
    {"PlatformShortName", "$(PlatformTarget)"},
    {"PlatformArchitecture", "$(PlatformTarget.Replace('x86', '32').TrimStart('x'))"},
    {"PlatformToolsetVersion", "$(PlatformToolset.TrimStart('v'))"},
    {"TargetName", "$(ProjectName)"},
    {"IntDir", "$(Configuration)/"},
    {"OutDir", "$(SolutionDir)$(Configuration)/"},
    {"TargetDir", "$(OutDir)"}};

std::optional<std::string> partOfPath(const std::filesystem::path& file, const std::string& part) {
  const ByName<std::string> parts = {{"", file.filename()},
                                     {"File", file.filename()},
                                     {"Name", file.stem()},
                                     {"Filename", file.stem()},
                                     {"FullPath", file},
                                     {"Extension", file.extension()},
                                     {"Directory", file.parent_path()}};
  auto found = parts.find(part);
  return found == parts.end() ? std::nullopt : std::optional(escaped(found->second));
}

std::vector<pugi::xml_node> elementsIn(pugi::xml_node parent) {
  std::vector<pugi::xml_node> elements;
  std::copy_if(parent.begin(), parent.end(), std::back_inserter(elements),
               [](pugi::xml_node child) { return child.type() == pugi::node_element; });
  return elements;
}

/// A comment may split it.
std::string contentOf(pugi::xml_node element) {
  std::string text;
  for (pugi::xml_node part : element.children())
    text += part.value();
  return text;
}

/// As in MSBuild, all properties and imports come first, then the item definitions, and then the items.
class Evaluator {
public:
  Evaluator(const std::filesystem::path& file, const ReadOptions& options, Notes& notes)
      : options_(options), notes_(notes), folder_(file.parent_path()) {
    project_.file = file;
    for (char** variable = environ; *variable != nullptr; ++variable)
      if (std::string_view entry = *variable; entry.find('=') != std::string_view::npos)
        environment_[std::string(entry.substr(0, entry.find('=')))] = entry.substr(entry.find('=') + 1);
    for (const auto& [name, value] : options.properties)
      project_.properties[name] = {escaped(value), {file}};
  }

  Project run(const Place& namedAt) {
    importFromAbove("Directory.Build.props");
    import(project_.file, namedAt);
    importFromAbove("Directory.Build.targets");
    for (std::string_view kind : {"ItemDefinitionGroup", "ItemGroup"})
      for (const auto& [document, group] : groups_)
        if (current_ = document; group.name() == kind && applies(group))
          for (pugi::xml_node element : elementsIn(group))
            if (applies(element))
              kind == "ItemGroup" ? readItems(element)
                                  : readMetadata(element, project_.definitions[element.name()]);
    for (const char* name : {"ProjectName", "TargetName"})
      project_.properties.try_emplace(name, Setting{property(name), {project_.file}});
    return std::move(project_);
  }

private:
  std::string property(const std::string& name) {
    const std::string lower = lowered(name);
    for (auto [prefix, file] : {std::pair{std::string_view("msbuildproject"), &std::as_const(project_.file)},
                                {"msbuildthisfile", &current_->file()}})
      if (auto part =
              lower.starts_with(prefix) ? partOfPath(*file, name.substr(prefix.size())) : std::nullopt)
        return *part + (lower == "msbuildthisfiledirectory" ? "/" : "");
    if (auto set = project_.properties.find(name); set != project_.properties.end())
      return set->second.value;
    for (auto [known, value] : kDefaultProperties)
      if (same(name, known))
        return expand(value, scopeAt({}));
    if (auto set = environment_.find(name); set != environment_.end())
      return set->second;
    bool isToolset = std::ranges::any_of(kToolsetFolders, std::bind_front(same, name));
    return isToolset ? std::string(kToolset) : "";
  }

  void spend(size_t bytes, pugi::xml_node node) {
    spent_ += bytes;
    if (spent_ > kMostBytes)
      throw ProjectError(current_->placeOf(node), "the values of this project grow beyond 256 MiB in all");
  }

  void checkItemCount(size_t count, pugi::xml_node node) const {
    if (count > kMostItems)
      throw ProjectError(current_->placeOf(node), "this project has more than 100,000 items");
  }

  LookUp counted(LookUp lookUp, pugi::xml_node node) {
    if (!lookUp)
      return {};
    return [this, lookUp = std::move(lookUp), node](const std::string& name) {
      std::string value = lookUp(name);
      spend(value.size(), node);
      return value;
    };
  }

  Scope scopeAt(pugi::xml_node node, LookUp metadata = {}) {
    return {counted(std::bind_front(&Evaluator::property, this), node), counted(std::move(metadata), node),
            folder_, current_->placeOf(node), notes_};
  }

  bool applies(pugi::xml_node node, LookUp metadata = {}) {
    Scope scope = scopeAt(node, std::move(metadata));
    if (std::string_view(node.name()).starts_with("Import"))
      scope.folder = current_->file().parent_path();
    return holds(node.attribute("Condition").value(), scope);
  }

  std::vector<std::string> entriesIn(pugi::xml_node node, const char* attribute) {
    return entriesOf(expand(node.attribute(attribute).value(), scopeAt(node)));
  }

  void importFromAbove(const std::string& name) {
    if (std::filesystem::path folder = folderHolding(folder_, name); !folder.empty())
      import(resolvePath(folder, name), {project_.file});
  }

  void import(const std::filesystem::path& file, const Place& namedAt) {
    std::error_code ignored;
    auto isSame = [&](const Document* other) {
      return std::filesystem::equivalent(file, other->file(), ignored);
    };
    if (auto first = std::ranges::find_if(importers_, isSame); first != importers_.end()) {
      std::string cycle;
      for (; first != importers_.end(); ++first)
        cycle += (*first)->file().filename().string() + " imports ";
      throw ProjectError(namedAt, "the imports form a cycle: " + cycle + file.filename().string());
    }
    if (!imported_.insert(file).second)
      return;
    importers_.push_back(&documents_.emplace_back(file, namedAt, options_.codePage));
    current_ = importers_.back();
    readChildren(current_->root());
    importers_.pop_back();
    current_ = importers_.empty() ? current_ : importers_.back();
  }

  void readImport(pugi::xml_node element) {
    const Place place = current_->placeOf(element);
    const std::filesystem::path folder = current_->file().parent_path();
    if (!element.attribute("Project"))
      throw ProjectError(place, "<Import> needs the attribute Project");
    for (const std::string& entry : entriesIn(element, "Project")) {
      for (const std::filesystem::path& file : filesNamedBy(entry, folder)) {
        bool isToolset = entry.starts_with(kToolset);
        bool isStandard = lowered(file.filename().string()).starts_with("microsoft.");
        if (isThere(file) || (!isToolset && !isStandard && !options_.skipsMissingImports))
          import(file, place);
        else if (!isStandard)
          notes_.add(place, "ignored Visual Studio's extension '" + file.filename().string() + "'");
      }
    }
  }

  void readChoice(pugi::xml_node choice) {
    for (pugi::xml_node branch : elementsIn(choice))
      if (applies(branch))
        return readChildren(branch);
  }

  void readChildren(pugi::xml_node parent) {
    if (++depth_ > kDeepestNesting)
      throw ProjectError(current_->placeOf(parent), "imports and choices are nested more than 100 deep");
    for (pugi::xml_node element : elementsIn(parent)) {
      std::string_view name = element.name();
      if (name == "ItemGroup" || name == "ItemDefinitionGroup")
        groups_.emplace_back(current_, element);
      else if (name == "Target")
        project_.targets.emplace_back(element.attribute("Name").value(), current_->placeOf(element));
      else if (name == "ProjectExtensions" || name == "UsingTask" || name == "Sdk" || !applies(element))
        continue;
      else if (name == "PropertyGroup")
        readProperties(element);
      else if (name == "ImportGroup")
        readChildren(element);
      else if (name == "Import")
        readImport(element);
      else if (name == "Choose")
        readChoice(element);
      else
        throw ProjectError(current_->placeOf(element),
                           "<" + std::string(name) + "> cannot stand in <" + parent.name() + ">");
    }
    --depth_;
  }

  void readProperties(pugi::xml_node group) {
    for (pugi::xml_node element : elementsIn(group)) {
      if (options_.properties.contains(element.name()) || !applies(element))
        continue;
      Setting setting{expand(contentOf(element), scopeAt(element)), current_->placeOf(element)};
      project_.properties[element.name()] = std::move(setting);
    }
  }

  void readMetadata(pugi::xml_node owner, Settings& settings, const std::filesystem::path& file = {}) {
    LookUp metadata = [&](const std::string& name) {
      auto set = settings.find(name);
      return set != settings.end() ? set->second.value : partOfPath(file, name).value_or("");
    };
    auto set = [&](const char* name, const std::string& text, pugi::xml_node node) {
      spend(sizeof(Setting) + text.size(), node);
      Setting setting{expand(text, scopeAt(node, metadata)), current_->placeOf(node)};
      settings[name] = std::move(setting);
    };
    for (pugi::xml_attribute attribute : owner.attributes())
      if (!isOneOf(attribute.name(), {"Include", "Exclude", "Remove", "Update", "Condition", "Label"}))
        set(attribute.name(), attribute.value(), owner);
    for (pugi::xml_node element : elementsIn(owner))
      if (applies(element, metadata))
        set(element.name(), contentOf(element), element);
  }

  /// `@(Type)` stands for the items of that type so far.
  std::vector<std::pair<std::string, std::filesystem::path>> filesIn(pugi::xml_node element,
                                                                     const char* attribute) {
    std::vector<std::pair<std::string, std::filesystem::path>> files;
    for (const std::string& entry : entriesIn(element, attribute)) {
      if (!entry.starts_with("@("))
        for (std::filesystem::path& file : filesNamedBy(entry, folder_))
          files.emplace_back(unescaped(entry), std::move(file));
      else if (entry.find("->") != std::string::npos)
        notes_.add(current_->placeOf(element), "ignored the transformation '" + entry + "'");
      else
        for (const Item& item : project_.items)
          if (same("@(" + item.type + ")", entry))
            files.emplace_back(item.written, item.file);
      checkItemCount(files.size(), element);
      spend(entry.starts_with("@(") ? project_.items.size() * sizeof(Item) / 4 : sizeof(Item), element);
    }
    return files;
  }

  void readItems(pugi::xml_node element) {
    auto setOf = [&](const char* attribute) {
      std::set<std::filesystem::path> paths;
      for (auto& [written, file] : filesIn(element, attribute))
        paths.insert(file);
      return paths;
    };
    const std::string type = element.name();
    const auto excluded = setOf("Exclude");
    for (auto& [written, file] : filesIn(element, "Include")) {
      if (excluded.contains(file))
        continue;
      checkItemCount(project_.items.size() + 1, element);
      for (const auto& [name, setting] : project_.definitions[type])
        spend(sizeof setting + setting.value.size(), element);
      project_.items.push_back({type, written, file, project_.definitions[type], current_->placeOf(element)});
      readMetadata(element, project_.items.back().metadata, file);
    }
    if (const auto updated = setOf("Update"); !updated.empty())
      for (Item& item : project_.items)
        if (same(item.type, type) && updated.contains(item.file))
          readMetadata(element, item.metadata, item.file);
    if (const auto removed = setOf("Remove"); !removed.empty())
      std::erase_if(project_.items,
                    [&](const Item& item) { return same(item.type, type) && removed.contains(item.file); });
  }

  const ReadOptions& options_;
  Notes& notes_;
  std::filesystem::path folder_;
  ByName<std::string> environment_;
  Project project_;
  std::deque<Document> documents_;
  std::set<std::filesystem::path> imported_;
  std::vector<const Document*> importers_;
  const Document* current_ = nullptr;
  std::vector<std::pair<const Document*, pugi::xml_node>> groups_;
  size_t depth_ = 0;
  size_t spent_ = 0;
};

} // namespace

std::string Settings::textOf(const std::string& name) const {
  auto set = find(name);
  return set == end() ? "" : unescaped(trimmed(set->second.value));
}

std::vector<std::string> Settings::listOf(const std::string& name) const {
  auto set = find(name);
  std::vector<std::string> entries = entriesOf(set == end() ? "" : set->second.value, ";\n");
  std::erase_if(entries, [](const std::string& entry) { return entry.find(kToolset) != std::string::npos; });
  std::ranges::transform(entries, entries.begin(), unescaped);
  return entries;
}

Project evaluateProject(const std::filesystem::path& file, const Place& namedAt, const ReadOptions& options,
                        Notes& notes) {
  return Evaluator(file, options, notes).run(namedAt);
}

} // namespace reamp::project
