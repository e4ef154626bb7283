#include "project/plan/planner.h"

#include "project/msbuild/solution.h"
#include "project/plan/compile_options.h"

#include <fstream>
#include <functional>
#include <optional>

namespace reamp::project {
namespace {

std::string configurationOf(const std::string& name) {
  return name.substr(0, name.find('|'));
}

std::string platformOf(const std::string& name) {
  return name.substr(std::min(name.find('|'), name.size() - 1) + 1);
}

/// `isExact` is false where another platform may stand in.
std::string chooseConfiguration(const std::vector<NamedConfiguration>& known,
                                const std::string& configuration, const std::string& platform, bool isExact,
                                const Place& askedAt) {
  std::vector<std::string> names;
  std::vector<std::string> suitable;
  for (const NamedConfiguration& each : known) {
    names.push_back(each.name);
    if (same(configurationOf(each.name), configuration) &&
        (!isExact || platform.empty() || same(platformOf(each.name), platform)))
      suitable.push_back(each.name);
  }
  if (suitable.empty())
    throw ProjectError(askedAt.line != 0 || known.empty() ? askedAt : known.front().place,
                       "there is no configuration '" + configuration +
                           (platform.empty() ? "" : "|" + platform) + "'; " +
                           (known.empty() ? "the file has none" : "the choices are " + joined(names)));
  for (const std::string& best : {platform, std::string("x64"), std::string("Win32"), std::string("x86")})
    for (const std::string& name : suitable)
      if (same(platformOf(name), best))
        return name;
  return suitable.front();
}

bool hasWindows(const Project& project) {
  auto link = project.definitions.find("Link");
  return isOneOf(project.properties.textOf("ConfigurationType"), {"", "Application"}) &&
         link != project.definitions.end() && same(link->second.textOf("SubSystem"), "Windows");
}

/// Why Reamp cannot build it, or nothing.
std::string obstacleTo(const Project& project, bool isForWindows) {
  const Settings& properties = project.properties;
  auto isSet = [&](const char* name) { return !isOneOf(properties.textOf(name), {"", "false"}); };
  const std::string type = properties.textOf("ConfigurationType");
  if (isSet("CLRSupport"))
    return "is a .NET project";
  if (isSet("AppContainerApplication"))
    return "is a Windows Store project";
  if (!isOneOf(type, {"", "Application", "StaticLibrary", "DynamicLibrary"}))
    return "is a " + type + " project, which only runs commands";
  if (hasWindows(project) && !isForWindows)
    return "is a program with windows";
  return "";
}

void noteWhatNeverRuns(const Project& project, Notes& notes) {
  for (const auto& [type, settings] : project.definitions)
    if (!settings.textOf("Command").empty())
      notes.add(settings.at("Command").place, "the " + type + " is not run");
  for (const auto& [name, place] : project.targets)
    notes.add(place, "the target '" + name + "' is not run");
  for (const Item& item : project.items)
    if (!item.metadata.isOn("ExcludedFromBuild") &&
        !isOneOf(item.type,
                 {"ClCompile", "ClInclude", "None", "Text", "Image", "Xml", "Natvis", "Filter", "BuildMacro",
                  "ProjectConfiguration", "ProjectReference", "ProjectCapability", "Library", "Object"}))
      notes.add(item.place, "ignored the " + item.type + " item '" + item.written + "'");
}

bool isForThisSystem(const std::filesystem::path& file) {
  std::string start(4, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), 4);
  return start == "\177ELF" || (start == "!<ar" && file.extension() == ".a");
}

/// The name under which MinGW has one of Windows' own libraries, or nothing.
std::string windowsLibrary(const std::filesystem::path& file) {
  std::string name = file.stem();
  std::ranges::transform(name, name.begin(), [](char each) { return std::tolower(each & 0xff); });
  return isThere("/usr/" + kWindowsTarget + "/lib/lib" + name + ".a") ? name : "";
}

class Planner {
public:
  Planner(const Request& request, Notes& notes)
      : request_(request), notes_(notes), reading_(request.reading) {
    plan_.file = request.file;
    plan_.isForWindows = request.isForWindows;
  }

  Plan run() {
    if (same(request_.file.extension().string(), ".sln"))
      addSolution();
    else if (!request_.projects.empty())
      throw ProjectError({request_.file},
                         "--project chooses among the projects of a solution, and this is none");
    else
      addProject(request_.file, {request_.file}, true);
    if (plan_.products.empty())
      throw ProjectError({request_.file},
                         "there is nothing in it that Reamp can build in " + plan_.configuration);
    linkByName();
    return std::move(plan_);
  }

private:
  void addSolution() {
    solution_ = readSolution(request_.file, reading_.codePage);
    plan_.configuration = chooseConfiguration(solution_.configurations, request_.configuration,
                                              request_.platform, true, {request_.file});
    reading_.properties.try_emplace("SolutionDir", request_.file.parent_path().string() + "/");
    reading_.properties.try_emplace("SolutionName", request_.file.stem());
    reading_.properties.try_emplace("SolutionPath", request_.file);
    std::vector<std::string> names;
    names.reserve(solution_.projects.size());
    for (const SolutionProject& project : solution_.projects)
      names.push_back(project.name);
    for (const std::string& name : request_.projects)
      if (std::ranges::none_of(names, std::bind_front(same, name)))
        throw ProjectError({request_.file},
                           "there is no project '" + name + "'; the projects are " + joined(names));
    for (SolutionProject& project : solution_.projects) {
      if (std::ranges::any_of(request_.projects, std::bind_front(same, project.name)))
        addProject(project.file, project.place, true);
      else if (request_.projects.empty() && project.isBuilt[plan_.configuration])
        addProject(project.file, project.place, false);
      else if (request_.projects.empty())
        notes_.add(project.place,
                   "the solution does not build '" + project.name + "' in " + plan_.configuration);
    }
  }

  const SolutionProject* inSolution(const std::filesystem::path& file) const {
    auto found = std::ranges::find(solution_.projects, file, &SolutionProject::file);
    return found == solution_.projects.end() ? nullptr : &*found;
  }

  Project evaluate(const std::filesystem::path& file, const Place& namedAt) {
    NamedConfiguration wanted{plan_.configuration, namedAt};
    if (plan_.configuration.empty())
      wanted.name = request_.configuration + "|" + request_.platform;
    if (const SolutionProject* entry = inSolution(file);
        entry && entry->configurations.contains(plan_.configuration))
      wanted = entry->configurations.at(plan_.configuration);
    ReadOptions options = reading_;
    auto configure = [&](const std::string& name) {
      options.properties["Configuration"] = configurationOf(name);
      options.properties["Platform"] = platformOf(name).empty() ? "x64" : platformOf(name);
    };
    // The list of configurations may itself be imported, so only an evaluation finds it.
    configure(wanted.name);
    options.skipsMissingImports = true;
    Notes unheard;
    std::vector<NamedConfiguration> known;
    for (const Item& item : evaluateProject(file, namedAt, options, unheard).items)
      if (same(item.type, "ProjectConfiguration"))
        known.push_back({item.written, item.place});
    const bool isFirst = plan_.configuration.empty();
    const std::string chosen = known.empty()
                                   ? wanted.name
                                   : chooseConfiguration(known, configurationOf(wanted.name),
                                                         platformOf(wanted.name), isFirst, wanted.place);
    if (isFirst)
      plan_.configuration = trimmed(chosen, "|");
    configure(chosen);
    options.skipsMissingImports = false;
    return evaluateProject(file, namedAt, options, notes_);
  }

  /// A project that cannot be built is an error if the user asked for it by name.
  std::optional<size_t> addProject(const std::filesystem::path& file, const Place& namedAt, bool isDemanded) {
    if (std::ranges::count(open_, file) != 0)
      throw ProjectError(namedAt,
                         "the projects refer to each other in a cycle, through " + file.filename().string());
    if (auto known = added_.find(file); known != added_.end())
      return known->second;
    auto leaveOut = [&](const std::string& obstacle) {
      const std::string text =
          "'" + file.filename().string() + "' " + obstacle + ", which Reamp does not cover";
      if (isDemanded)
        throw ProjectError(namedAt, text);
      notes_.add(namedAt, "left out: " + text);
      return added_[file] = std::nullopt;
    };
    if (same(file.extension().string(), ".vcxitems") && !isDemanded)
      return std::nullopt;
    if (!same(file.extension().string(), ".vcxproj"))
      return leaveOut("is not a .vcxproj of Visual C++ 2010 or later");
    const Project project = evaluate(file, namedAt);
    if (std::string obstacle = obstacleTo(project, plan_.isForWindows); !obstacle.empty())
      return leaveOut(obstacle);
    noteWhatNeverRuns(project, notes_);

    open_.push_back(file);
    Product product = productOf(project);
    open_.pop_back();
    if (product.sources.empty())
      return leaveOut("has no C or C++ sources");
    product.name = uniqueName(project.properties.textOf("TargetName"));
    libraryNames_[project.properties.textOf("TargetName") + ".lib"] = plan_.products.size();
    plan_.products.push_back(std::move(product));
    return added_[file] = plan_.products.size() - 1;
  }

  Product productOf(const Project& project) {
    Product product;
    const std::string type = project.properties.textOf("ConfigurationType");
    product.kind = same(type, "StaticLibrary")    ? ProductKind::StaticLibrary
                   : same(type, "DynamicLibrary") ? ProductKind::SharedLibrary
                                                  : ProductKind::Program;
    product.hasWindows = hasWindows(project);
    auto need = [&](const std::filesystem::path& file, const Place& place, bool isLinked) {
      if (std::optional<size_t> other = addProject(file, place, false); other && isLinked)
        product.libraries.push_back(*other);
    };
    std::set<std::string> ignored;
    std::set<std::filesystem::path> seen;
    for (const Item& item : project.items) {
      if (same(item.type, "ProjectReference"))
        need(item.file, item.place, !same(item.metadata.textOf("LinkLibraryDependencies"), "false"));
      if (isOneOf(item.type, {"Library", "Object"}))
        namedLibraries_.push_back({project.file, item.file, item.place});
      if (!same(item.type, "ClCompile") || item.metadata.isOn("ExcludedFromBuild") ||
          !seen.insert(item.file).second)
        continue;
      if (std::error_code error; !std::filesystem::is_regular_file(item.file, error))
        throw ProjectError(item.place, "the source file '" + item.written + "' does not exist");
      product.sources.push_back({item.file, compileOptionsFor(item, project, ignored, notes_)});
      product.usesOpenMp =
          product.usesOpenMp || std::ranges::count(product.sources.back().options.flags, "-fopenmp") != 0;
    }
    if (product.usesOpenMp && plan_.isForWindows) {
      notes_.add({project.file}, "OpenMP's loops run on one thread, since MinGW has no library for Clang's");
      for (Source& source : product.sources)
        std::ranges::replace(source.options.flags, std::string("-fopenmp"), "-fopenmp-simd");
    }
    if (const SolutionProject* entry = inSolution(project.file))
      for (const SolutionProject& other : solution_.projects)
        if (std::ranges::any_of(entry->dependencies, std::bind_front(same, other.id)))
          need(other.file, entry->place, true);
    for (const char* tool : {"Link", "Lib"})
      if (auto settings = project.definitions.find(tool); settings != project.definitions.end())
        readLinkSettings(project, settings->second, ignored);
    if (!ignored.empty())
      notes_.add({project.file}, "ignored the settings " + joined(ignored));
    return product;
  }

  void readLinkSettings(const Project& project, const Settings& settings, std::set<std::string>& ignored) {
    for (const auto& [name, setting] : settings) {
      if (same(name, "AdditionalDependencies"))
        for (const std::string& library : settings.listOf(name))
          namedLibraries_.push_back(
              {project.file, resolvePath(project.file.parent_path(), trimmed(library, "\"")), setting.place});
      else if (!same(name, "SubSystem") && !settings.textOf(name).empty())
        ignored.insert(name);
    }
  }

  std::string uniqueName(std::string name) const {
    std::ranges::replace_if(
        name, [](char each) { return each == '/' || each == '\\' || std::iscntrl(each & 0xff) != 0; }, '_');
    name = trimmed(name, ".-@ ");
    auto isTaken = [&](const std::string& candidate) {
      return candidate.empty() || std::ranges::count(plan_.products, candidate, &Product::name) != 0;
    };
    std::string unique = name;
    for (int number = 2; isTaken(unique); ++number)
      unique = name + "_" + std::to_string(number);
    return unique;
  }

  /// A name such as `Solver.lib` means another project's product. Then each product gets all that it needs.
  void linkByName() {
    std::map<std::pair<std::filesystem::path, size_t>, std::vector<std::string>> unknown;
    for (const NamedLibrary& library : namedLibraries_) {
      std::optional<size_t> user = added_[library.user];
      if (!user)
        continue;
      const std::string name = library.file.filename();
      if (auto found = libraryNames_.find(name); found != libraryNames_.end())
        plan_.products[*user].libraries.push_back(found->second);
      else if (std::string own = plan_.isForWindows ? windowsLibrary(library.file) : ""; !own.empty())
        plan_.products[*user].windowsLibraries.push_back(own);
      else if (plan_.isForWindows ? isThere(library.file) : isForThisSystem(library.file))
        plan_.products[*user].prebuilt.push_back(library.file);
      else
        unknown[{library.place.file, library.place.line}].push_back(name);
    }
    for (const auto& [place, names] : unknown)
      notes_.add({place.first, place.second},
                 (plan_.isForWindows ? "did not find the libraries " : "ignored the Windows libraries ") +
                     joined(names));
    for (size_t place = 0; place < plan_.products.size(); ++place) {
      std::vector<size_t> all{place};
      for (size_t next = 0; next < all.size(); ++next)
        for (size_t library : plan_.products[all[next]].libraries)
          if (plan_.products[library].kind != ProductKind::Program && std::ranges::count(all, library) == 0)
            all.push_back(library);
      plan_.products[place].libraries.assign(all.begin() + 1, all.end());
    }
  }

  struct NamedLibrary {
    std::filesystem::path user;
    std::filesystem::path file;
    Place place;
  };

  const Request& request_;
  Notes& notes_;
  ReadOptions reading_;
  Solution solution_;
  Plan plan_;
  std::map<std::filesystem::path, std::optional<size_t>> added_;
  std::vector<std::filesystem::path> open_;
  ByName<size_t> libraryNames_;
  std::vector<NamedLibrary> namedLibraries_;
};

} // namespace

Plan makePlan(const Request& request, Notes& notes) {
  return Planner(request, notes).run();
}

} // namespace reamp::project
