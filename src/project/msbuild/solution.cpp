#include "project/msbuild/solution.h"

#include "project/msbuild/document.h"

#include <sstream>
#include <utility>

namespace reamp::project {
namespace {

constexpr std::string_view kFolderType = "{2150E333-8FDC-42A3-9474-1A3956D46DE8}";

constexpr size_t kMostProjects = 5000;

class SolutionReader {
public:
  explicit SolutionReader(const std::filesystem::path& file) : place_{file} {}

  Solution read(const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      ++place_.line;
      readLine(trimmed(line, " \t\r\xef\xbb\xbf"));
    }
    if (!hasHeader_)
      throw ProjectError({place_.file, 1}, "this is not a Visual Studio solution: it is empty");
    if (!openProject_.file.empty() || isInGlobal_)
      throw ProjectError(place_,
                         std::string("the file ends before ") + (isInGlobal_ ? "EndGlobal" : "EndProject"));
    return std::move(solution_);
  }

private:
  void readLine(const std::string& line) {
    if (line.empty() || line.starts_with('#'))
      return;
    if (!std::exchange(hasHeader_, true) && !line.starts_with("Microsoft Visual Studio Solution File"))
      throw ProjectError(place_, "this is not a Visual Studio solution: it begins with other words");
    if (line.starts_with("Project("))
      beginProject(line);
    else if (line == "EndProject")
      endProject();
    else if (line == "Global" || line == "EndGlobal")
      isInGlobal_ = line == "Global";
    else if (line.starts_with("ProjectSection(") || line.starts_with("GlobalSection("))
      section_ = trimmed(line.substr(line.find('('), line.find(')') - line.find('(')), "( ");
    else if (line == "EndProjectSection" || line == "EndGlobalSection")
      section_.clear();
    else if (size_t equals = line.find('='); equals != std::string::npos)
      readEntry(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1)));
    else if (section_.ends_with("ConfigurationPlatforms"))
      throw ProjectError(place_, "expected 'name = value'");
  }

  void beginProject(const std::string& line) {
    std::vector<std::string> fields;
    std::istringstream parts(line);
    for (std::string between, field; std::getline(parts, between, '"') && std::getline(parts, field, '"');)
      fields.push_back(field);
    if (!openProject_.file.empty())
      throw ProjectError(place_, "expected EndProject before this line");
    if (fields.size() != 4 || !line.ends_with('"'))
      throw ProjectError(place_, R"(expected Project("type") = "name", "file", "id")");
    isFolder_ = same(fields[0], kFolderType);
    openProject_ = {fields[1], resolvePath(place_.file.parent_path(), fields[2]), fields[3], place_, {}, {},
                    {}};
  }

  void endProject() {
    SolutionProject project = std::exchange(openProject_, {});
    if (solution_.projects.size() == kMostProjects)
      throw ProjectError(place_, "this solution has more than 5,000 projects");
    if (!isFolder_ && !project.file.empty())
      solution_.projects.push_back(std::move(project));
  }

  void readEntry(const std::string& key, const std::string& value) {
    if (section_ == "ProjectDependencies")
      openProject_.dependencies.push_back(key);
    else if (section_ == "SolutionConfigurationPlatforms")
      solution_.configurations.push_back({key, place_});
    if (section_ != "ProjectConfigurationPlatforms")
      return;
    // {id}.Release|x64.ActiveCfg
    size_t dot = key.find('.');
    const std::string id = key.substr(0, dot);
    for (SolutionProject& project : solution_.projects) {
      for (std::string_view ending : {".ActiveCfg", ".Build.0"}) {
        if (!same(project.id, id) || !key.ends_with(ending) || dot + ending.size() >= key.size())
          continue;
        std::string configuration = key.substr(dot + 1, key.size() - ending.size() - dot - 1);
        project.configurations[configuration] = {value, place_};
        project.isBuilt[configuration] = project.isBuilt[configuration] || ending == ".Build.0";
      }
    }
  }

  Place place_;
  Solution solution_;
  SolutionProject openProject_;
  std::string section_;
  bool hasHeader_ = false;
  bool isFolder_ = false;
  bool isInGlobal_ = false;
};

} // namespace

Solution readSolution(const std::filesystem::path& file, const std::string& codePage) {
  return SolutionReader(file).read(readText(file, {file}, codePage));
}

} // namespace reamp::project
